#!/bin/bash
# Usage: check-links.sh PAGE.md...   Names each link to a file or a #heading that is not there.
# Addresses on the web are not followed.
set -euo pipefail
export LC_ALL=C.UTF-8

html() {
    cmark-gfm --unsafe --extension table "$1"
}

# As GitHub makes them: lower case, no punctuation, hyphens for spaces, and -1, -2 on repeats.
anchors() {
    html "$1" | sed -nE '/^<h[1-6]>/ { s/<[^>]*>|&[a-z]+;//g; s/[^[:alnum:] _-]//g; y/ /-/; s/.*/\L&/p }' |
        awk '{ print $0 (seen[$0]++ ? "-" seen[$0] - 1 : "") }'
}

links() {
    html "$1" | { grep -oP '<(a|img)\b[^>]* (href|src)="\K(?![a-z]+:)[^"]*' || true; }
}

status=0
for page in "$@"; do
    found=$(links "$page")
    while read -r link; do
        decoded=$(printf '%b' "${link//%/\\x}")
        file=${decoded%%#*}
        target=$page
        [[ -z $file ]] || target=$(dirname "$page")/$file
        if [[ ! -e $target ]]; then
            echo "$page: $link: there is no such file" >&2
            status=1
        elif [[ $decoded == *#* && $target == *.md ]] &&
            ! anchors "$target" | grep -xF -- "${decoded#*#}" >/dev/null; then
            echo "$page: $link: there is no such heading" >&2
            status=1
        fi
    done <<<"$found"
done
exit $status
