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
export UBSAN_OPTIONS=print_stacktrace=1
export G_SLICE=always-malloc G_DEBUG=fatal-criticals
export QUENCH_VALIDATE=1
unset DISPLAY WAYLAND_DISPLAY

failed=()
for test in "$@"; do
    program=$test
    [[ $test == *.c ]] && program=$build/${test%.c}
    started=$SECONDS
    echo "== $test"
    timeout "${TEST_SECONDS:-900}" "$program" || failed+=("$test")
    echo "== $test took $((SECONDS - started)) s"
done
for test in "${failed[@]}"; do
    echo "FAILED: $test"
done
echo "$(($# - ${#failed[@]})) passed, ${#failed[@]} failed"
[[ ${#failed[@]} -eq 0 ]]
