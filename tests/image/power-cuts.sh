#!/bin/bash
# Usage: power-cuts.sh FILE.img.gz FOLDER COUNT [SEED]
# Kills the x86-64 image's machine COUNT times. The start after one cut is the next trial, on the same
# card, and one in eleven runs through to the exhibit. The card is slowed to 40 writes a second.
# shellcheck disable=SC2119 # start_pc_with_shell needs no arguments
source tests/image/card.sh
image=$1 count=$3
RANDOM=${4:-1}
disk_options=,throttling.iops-write=40
calibration='touch.calibration = 0.9 0 0.05 0 0.9 0.05'
has_setup=no

# wait_up_to MILLISECONDS
wait_up_to() {
    waited=$(((RANDOM * 32768 + RANDOM) % $1))
    sleep "${waited}e-3"
}

# compute_up_to MILLISECONDS: likewise, by machine_time.
compute_up_to() {
    waited=$(((RANDOM * 32768 + RANDOM) % $1))
    within $patience has_computed
}

has_computed() {
    (($(machine_time) >= waited))
}

resume_until_written() {
    touch "$scratch/since"
    resume_start
    within $patience test "$card" -nt "$scratch/since"
}

expect_exhibit() {
    await_atoms
    picture_after=$(machine_time)
    guest 'mountpoint -q /var/lib/quench' || fail "the data partition is not in use"
    status '.language == "de" and .settings_problems == []'
    if [[ $has_setup == yes ]]; then
        guest "grep -qx '$calibration' /var/lib/quench/setup.ini" || fail "the set-up is lost"
    else
        guest "echo '$calibration' >/var/lib/quench/setup.ini && sync"
    fi
    has_setup=yes
}

# In firmware, boot loader, kernel or early systemd. Early is likelier, as when a breaker chatters.
cut_booting() {
    start_pc_with_shell
    compute_up_to $((held_after * (10 + RANDOM % 91) / 100))
}

# At any moment from there to the picture.
cut_starting() {
    resume_start
    compute_up_to "$picture_after"
}

# While the journal is replayed and the file system checked and mounted.
cut_repairing() {
    resume_until_written
    wait_up_to 1500
}

# While the first start makes the file system.
cut_making() {
    head -c "$(partition 2 size)" /dev/zero | write_partition 2
    has_setup=no
    resume_until_written
    wait_up_to 2500
}

# cut_pressing ENTRY: with Enter pressed again and again, each time writing.
cut_pressing() {
    resume_start
    expect_exhibit
    open_entry "$1"
    for ((presses = 0; presses < 6; presses++)); do press ret; done
    within $patience press_until_written
    wait_up_to 300
}

press_until_written() {
    touch "$scratch/since"
    press ret
    [[ $card -nt $scratch/since ]]
}

cut_saving_setup() {
    cut_pressing $rotate_entry
}

# With no stick, that page only brings the counts up to date.
cut_saving_counts() {
    cut_pressing $save_entry
}

expect_whole() {
    local state=$scratch/state
    [[ $(fingerprint) == "$flashed" ]] || fail "more than the data partition was written"
    [[ $has_setup == yes ]] || return 0
    read_state
    [[ $(grep -vxE '# Saved by.*|display.rotation = (0|90|180|270)' "$state/setup.ini") == "$calibration" ]] ||
        fail "the set-up is not whole: $(cat "$state/setup.ini")"
    [[ ! -e $state/usage.db || $(sqlite3 "$state/usage.db" 'PRAGMA integrity_check') == ok ]] ||
        fail "the counts are damaged"
    ! compgen -G "$state/*damaged*" || fail "the exhibit found the counts damaged"
}

check_power_cuts() {
    local cut kind round=(saving_setup repairing repairing booting repairing starting repairing
        repairing booting repairing repairing saving_counts repairing repairing booting repairing
        repairing making making making making making)
    flash "$image"
    type_settings '[exhibit]' 'languages = de'
    flashed=$(fingerprint)
    hold_start
    for ((cut = 0; cut < count; cut++)); do
        kind=${round[cut % ${#round[@]}]}
        "cut_$kind"
        vm_stop
        expect_whole
        echo "   cut $((cut + 1)), $waited ms into ${kind/_/ }: whole"
    done
    start_pc_with_shell
    guest_await_shell
    expect_exhibit
}

run_checks "$2" power_cuts
