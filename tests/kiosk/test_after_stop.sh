#!/bin/bash
# When failures lead to a reboot, and that reboots cannot come quickly.
source tests/support/test.sh
export RUNTIME_DIRECTORY=$scratch/run STATE_DIRECTORY=$scratch/state
mkdir "$STATE_DIRECTORY"

boot() {
    rm -rf "$RUNTIME_DIRECTORY"
    mkdir "$RUNTIME_DIRECTORY"
}

# stops TIMES UPTIME RESULT [EXIT_STATUS]: true if a reboot is then asked for.
stops() {
    echo "$2.42 1.00" >"$scratch/uptime"
    for _ in $(seq "$1"); do
        SERVICE_RESULT=$3 EXIT_STATUS=${4:-1} systemd/after-stop.sh "$scratch/uptime" >/dev/null ||
            fail "the script failed"
    done
    [[ -e $RUNTIME_DIRECTORY/reboot ]]
}

boot
! stops 10 99999 success || fail "clean stops led to a reboot"
[[ ! -e $RUNTIME_DIRECTORY/crashed ]] || fail "a clean stop was taken for a crash"
! stops 20 99999 signal KILL || fail "kills led to a reboot"
! stops 4 99999 watchdog ABRT || fail "four failures led to a reboot"

for wait in 600 1200 2400 4800 9600 19200 38400 38400; do
    boot
    ! stops 6 $((wait - 1)) exit-code || fail "a reboot before $wait s"
    stops 1 $wait exit-code || fail "no reboot at $wait s"
done

boot
head -c 64 /dev/zero >"$STATE_DIRECTORY/reboots"
stops 5 600 signal SEGV || fail "a damaged count stopped the reboot"

boot
STATE_DIRECTORY=$scratch/missing
! stops 6 38399 watchdog || fail "a reboot that could not be counted came early"
stops 1 38400 watchdog || fail "no reboot without a disk"
