#!/bin/sh
# Usage: after-stop.sh [UPTIME_FILE]   systemd runs it, unprivileged, whenever the exhibit has ended.
# It counts the failures in a row and, when restarting has not helped, asks for a reboot.
# The exhibit deletes both counts once it has been healthy for a while.
set -u
failures_file=$RUNTIME_DIRECTORY/failures
reboots_file=$STATE_DIRECTORY/reboots
max_failures=5
first_wait=600
max_doublings=6

count_in() {
    grep -s -m 1 -x '[1-9][0-9]\{0,8\}' "$1" || echo 0
}

[ "$SERVICE_RESULT" != success ] || exit 0
: >"$RUNTIME_DIRECTORY/crashed"
# Somebody's `kill -9` says nothing about the hardware.
[ "$SERVICE_RESULT ${EXIT_STATUS:-}" != "signal KILL" ] || exit 0

failures=$(($(count_in "$failures_file") + 1))
echo "$failures" >"$failures_file"
[ "$failures" -ge "$max_failures" ] || exit 0

# The wait is in uptime, which needs no clock. It doubles with each reboot that has not helped, and
# is at its longest if this reboot cannot be written down.
uptime=$(cut -d . -f 1 "${1:-/proc/uptime}")
reboots=$(count_in "$reboots_file")
[ "$reboots" -le "$max_doublings" ] || reboots=$max_doublings
[ "$uptime" -ge $((first_wait << reboots)) ] || exit 0
if ! { echo $((reboots + 1)) >"$reboots_file.new" && sync "$reboots_file.new" &&
    mv "$reboots_file.new" "$reboots_file"; } 2>/dev/null; then
    [ "$uptime" -ge $((first_wait << max_doublings)) ] || exit 0
fi
echo "quench: rebooting after $failures failures in a row"
: >"$RUNTIME_DIRECTORY/reboot"
