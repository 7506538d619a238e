#!/bin/bash
# Usage: check-neon.sh KERNELS_OBJECT   Prints the arm64 pair loop, and fails unless all of its
# arithmetic is on four lanes and it calls nothing.
set -euo pipefail

# The loop is the backward branch that closes round the one division in `step`.
loop=$(aarch64-linux-gnu-objdump -d --no-show-raw-insn --disassemble=step "$1" | awk '
    { line[NR] = $0; at[$1] = NR }
    $2 == "fdiv" { division = NR }
    division && $2 ~ /^b\./ && at[$3 ":"] && at[$3 ":"] < division {
        for (i = at[$3 ":"]; i <= NR; i++) print line[i]
        division = 0
    }')
echo "$loop"
if grep -qP '\tfdiv\tv\d+\.4s' <<<"$loop" && grep -qP '\tfml[as]\tv\d+\.4s' <<<"$loop" &&
    ! grep -qP '\t(f\w+|[su]cvtf)\t[sd]\d|\tblr?\t' <<<"$loop"; then
    echo "The pair loop is NEON: $(wc -l <<<"$loop") instructions for four pairs."
else
    echo "The pair loop is not NEON." >&2
    exit 1
fi
