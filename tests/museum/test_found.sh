#!/bin/bash
# The images' data.sh with the real e2fsck, on an ext4 in a file, and then the exhibit on what it left.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh
PATH=$PATH:/usr/sbin

# Mounting needs root, so this mount copies the files out instead.
mkdir "$scratch/bin"
cat >"$scratch/bin/mount" <<'SH'
#!/bin/sh
[ "$1" = --bind ] || debugfs -R "rdump / $6" "$5" 2>/dev/null
SH
ln -s /bin/true "$scratch/bin/modprobe"
ln -s /bin/true "$scratch/bin/chown"
chmod +x "$scratch/bin/mount"

printf '0 clock 2028-03-02T12:00\n0.5 knob 5\n0.7 knob 5\n1 state\n' >"$scratch/script"
play() {
    "$QUENCH" replay "$scratch/script" --set simulation.engine=cpu --set simulation.atoms=300 \
        --size 320x180 --rate 10 --state "$1" >"$scratch/play.log" 2>&1 || fail "$(cat "$scratch/play.log")"
}

good=$scratch/good
tests/museum/fill-store.sh "$good/state" 40
play "$good/state"
printf "# Saved by Quench's on-screen set-up, format 1.\nknob.reverse = yes\n" >"$good/state/setup.ini"
mkdir "$good/cache"
head -c 20000 "$QUENCH" >"$good/cache/shaders"
"$QUENCH" report --state "$good/state" --to 2027 >"$scratch/good.csv" 2>/dev/null
disk=$scratch/disk data=$scratch/data state=$scratch/data/state

make_disk() {
    rm -f "$disk"
    mkfs.ext4 -q -b 4096 -d "$good" "$disk" 32M >/dev/null
}

boot() {
    rm -rf "$data"
    mkdir "$data"
    PATH=$scratch/bin:$PATH image-build/image/root/usr/libexec/quench/data.sh "$disk" "$data" \
        >"$scratch/data.log" 2>&1 || fail "$(cat "$scratch/data.log")"
    play "$state"
}

# after DEBUGFS-COMMAND
after() {
    make_disk
    debugfs -w -R "$1" "$disk" 2>/dev/null
    boot
}

expect_loss() {
    expect_json "$state/health.json" "any(.findings[]; .code == \"loss\" and (.message | contains(\"$1\")))"
}

for damage in 'zap_block -f / 0' 'zap_block -f /state 0' 'clri /state' 'clri /'; do
    after "$damage"
    cmp "$good/state/setup.ini" "$state/setup.ini" || fail "$damage: the set-up did not come back"
    "$QUENCH" report --state "$state" --to 2027 2>/dev/null | cmp - "$scratch/good.csv" ||
        fail "$damage: the counts did not come back"
    [[ $(sqlite3 "$state/usage.db" "SELECT sum(value) FROM counts WHERE name = 'sessions' AND date = 20280302") == 2 ]] ||
        fail "$damage: the latest counts are wrong"
    expect_loss "the set-up was brought back"
    expect_loss "usage counts were brought back"
done

grep -qx 'quench_unseen_losses 2' "$state/quench.prom" || fail "the metrics lack the losses"
"$QUENCH" status --state "$state" --seen | grep "brought back" >/dev/null || fail "--seen did not print the losses"
play "$state"
expect_json "$state/health.json" '.unseen_losses == 0'

after 'clri /state/setup.ini'
expect_loss "the set-up is lost"
after 'clri /state/usage.db'
expect_loss "counting began anew"
after stats >/dev/null
expect_json "$state/health.json" '.unseen_losses == 0'

head -c 32M /dev/zero | tr '\0' x >"$disk"
boot
expect_loss "the usage counts and the set-up are lost"
head -c 32M /dev/zero >"$disk"
boot
expect_json "$state/health.json" '.unseen_losses == 0'
