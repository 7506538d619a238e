#!/bin/bash
# `make install` into a staging folder.
source tests/support/test.sh
root="$scratch/staged root"

install_there() {
    MAKEFLAGS='' make -s -o all install BUILD="$(dirname "$QUENCH")" DESTDIR="$root" PREFIX=/opt/quench
}

install_there
(cd / && "$root/opt/quench/bin/quench" check "$root/etc/quench/quench.ini" >/dev/null)
unit=$root/opt/quench/lib/systemd/system/quench.service
grep -o '/opt/quench/[^ ]*' "$unit" | while read -r file; do
    [[ -e $root$file ]] || fail "the unit names $file, which is not installed"
done
grep -qx 'ExecStart=/opt/quench/bin/quench run' "$unit" || fail "the unit ignores PREFIX"
systemd-analyze security --offline=true --threshold=25 "$unit" | tail -n 1

echo '# ours' >"$root/etc/quench/quench.ini"
install_there
[[ $(<"$root/etc/quench/quench.ini") == '# ours' ]] || fail "the museum's settings were replaced"
