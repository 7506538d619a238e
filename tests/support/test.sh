# shellcheck shell=bash
# Sourced by the shell tests: stops at the first failure, and gives a scratch folder.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAIL: line $LINENO: $BASH_COMMAND" >&2' ERR

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# expect_failure STATUS TEXT COMMAND...: it exits with STATUS and says TEXT on standard error.
expect_failure() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$@" >"$scratch/stdout" 2>"$scratch/stderr" || status=$?
    [[ $status -eq $wanted ]] || fail "$* exited with $status, not $wanted: $(cat "$scratch/stderr")"
    grep -qF -- "$text" "$scratch/stderr" || fail "$* did not say '$text': $(cat "$scratch/stderr")"
}

# expect_json FILE FILTER: the jq filter is true of the file.
expect_json() {
    jq -e "$2" "$1" >/dev/null || fail "$2 does not hold for $(cat "$1")"
}
