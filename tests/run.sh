#!/bin/bash
# Usage: run.sh BUILD TEST...   Runs each test on lavapipe with Vulkan validation, and counts.
set -u
build=$1
shift

export QUENCH=$PWD/$build/quench
VK_ICD_FILENAMES=$(find /usr/share/vulkan/icd.d -name 'lvp_icd*.json' | head -n 1)
export VK_ICD_FILENAMES
export NODEVICE_SELECT=1
export LSAN_OPTIONS=suppressions=$PWD/tests/support/leaks.supp:print_suppressions=0
export G_SLICE=always-malloc G_DEBUG=fatal-criticals
export QUENCH_VALIDATE=1
unset DISPLAY WAYLAND_DISPLAY

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
touch "$results/failed"

# Each test's output comes in one piece, when it has ended.
run_one() {
    local test=$1 program=$1 started=$SECONDS log=$results/$BASHPID
    [[ $test == *.c ]] && program=$build/${test%.c}
    echo "== $test" >"$log"
    timeout "${TEST_SECONDS:-900}" "$program" >>"$log" 2>&1 </dev/null ||
        echo "FAILED: $test" >>"$results/failed"
    echo "== $test took $((SECONDS - started)) s" >>"$log"
    flock "$results" cat "$log"
}

for test in "$@"; do
    [[ $(jobs -rp | wc -l) -lt $(nproc) ]] || wait -n
    run_one "$test" &
done
wait
cat "$results/failed"
failed=$(wc -l <"$results/failed")
echo "$(($# - failed)) passed, $failed failed"
[[ $failed -eq 0 ]]
