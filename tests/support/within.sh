# shellcheck shell=bash
# within SECONDS COMMAND...: tries until it succeeds, and leaves the seconds taken in $took.
within() {
    local limit=$1 started=${EPOCHREALTIME/[.,]/} elapsed
    shift
    until "$@"; do
        ((${EPOCHREALTIME/[.,]/} - started < limit * 1000000)) || fail "not within $limit s: $*"
        sleep 0.1
    done
    elapsed=$((${EPOCHREALTIME/[.,]/} - started))
    # shellcheck disable=SC2034 # for the caller
    took=$((elapsed / 1000000)).$((elapsed / 100000 % 10))
}
