#!/bin/bash
# `make install` into a staging folder.
source tests/support/test.sh
root="$scratch/staged root"

install_there() {
    MAKEFLAGS='' make -s -o all install BUILD="$(dirname "$QUENCH")" DESTDIR="$root" PREFIX=/opt/quench
}

install_there
(cd / && "$root/opt/quench/bin/quench" check "$root/etc/quench/quench.ini" >/dev/null)
units=$root/opt/quench/lib/systemd/system
for unit in "$units"/quench{,-console}.service; do
    grep -o '/opt/quench/[^ ]*' "$unit" | while read -r file; do
        [[ -e $root$file ]] || fail "$unit names $file, which is not installed"
    done
    systemd-analyze security --offline=true --threshold=25 "$unit" | tail -n 1
done
grep -qx 'ExecStart=/opt/quench/bin/quench run' "$units/quench.service" ||
    fail "the unit ignores PREFIX"

echo '# ours' >"$root/etc/quench/quench.ini"
install_there
[[ $(<"$root/etc/quench/quench.ini") == '# ours' ]] || fail "the museum's settings were replaced"
