#!/bin/bash
# Usage: need-packages.sh PACKAGE...   Installs those that are missing, and says so first.
set -euo pipefail

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. Quench needs the like of: $*" >&2
    exit 0
fi

# Two targets may ask at once, and apt serves one at a time.
exec 9<"$0"
flock 9

missing=()
for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing+=("$package")
done
[[ ${#missing[@]} -gt 0 ]] || exit 0

echo "Installing missing packages: ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
[[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
