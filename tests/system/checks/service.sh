# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The service and the package.

check_confinement() {
    guest 'systemd-analyze verify quench.service' || fail "the unit is faulty"
    guest 'systemd-analyze security --threshold=25 quench' | tail -n 1 || fail "too exposed"
    [[ $(guest "ps -o user= -p $(guest main_pid)") == quench ]] || fail "not its own user"
    local megabytes
    megabytes=$(($(guest "grep VmHWM /proc/$(guest main_pid)/status" | tr -dc 0-9) / 1024))
    echo "   most resident: $megabytes MB"
    ((megabytes < 250)) || fail "too much memory"
}

check_reload() {
    local pid
    pid=$(guest main_pid)
    guest "settings '[exhibit]' 'languages = es'"
    status '.language == "es"'
    guest "settings '[exhibit]' 'languages = en' 'sceen = jar'"
    status '.language == "es" and .settings_problems[0].line == 6'
    guest settings
    status '.language == "en" and .settings_problems == []'
    [[ $(guest main_pid) == "$pid" ]] || fail "a reload ended the process"
}

check_full_disk() {
    guest 'systemctl stop quench && mount -t tmpfs -o size=4k,uid=quench,gid=quench full /var/lib/quench'
    guest 'head -c 4096 /dev/zero >/var/lib/quench/filler && systemctl start quench'
    plug keys "$keyboard_codes"
    open_entry 0
    within "$patience" guest 'journalctl -u quench -n 10 | grep -q "cannot save the set-up"'
    close_setup
    within "$patience" atoms_on
    guest 'unplug keys; systemctl stop quench && umount /var/lib/quench && systemctl start quench'
}

check_stop() {
    within "$patience" guest 'systemctl stop quench'
    in_time 1 "stopping"
    [[ $(guest 'systemctl show -P Result quench') == success ]] || fail "it had to be killed"
    guest 'systemctl start quench'
}

# comes_back_after SIGNAL
comes_back_after() {
    local pid
    pid=$(guest main_pid)
    guest "kill -$1 $pid"
    within $((2 * patience)) guest "restarted_since $pid"
    atoms_on || fail "the service is ready, but there is no picture"
}

check_watchdog() {
    comes_back_after STOP
    in_time 15 "a picture after the process was stopped"
    guest 'journalctl -u quench | grep -q "Watchdog timeout"' || fail "it was not the watchdog"
    status '.recoveries == 1'
}

check_kills() {
    for _ in {1..20}; do
        comes_back_after KILL
    done
    in_time 5 "a picture after the twentieth kill"
}

# Five crashes in a row reboot, but only a computer that has been up for a while.
check_reboot() {
    local boot_id
    boot_id=$(guest 'cat /proc/sys/kernel/random/boot_id')
    guest 'echo 4 >/run/quench/failures; echo 6 >/var/lib/quench/reboots
        chown quench /run/quench/failures /var/lib/quench/reboots'
    comes_back_after ABRT
    [[ $(guest 'cat /run/quench/failures') == 5 ]] || fail "the crash was not counted"

    guest 'rm /var/lib/quench/reboots; echo 700.0 >/run/uptime
        extend_service BindReadOnlyPaths=/run/uptime:/proc/uptime
        systemctl restart quench; echo 4 >/run/quench/failures'
    guest "kill -ABRT $(guest main_pid)"
    boot
    [[ $(guest 'cat /proc/sys/kernel/random/boot_id') != "$boot_id" ]] || fail "no reboot"
    [[ $(guest 'cat /var/lib/quench/reboots') == 1 ]] || fail "the reboot was not counted"
    within $((2 * patience)) atoms_on
}

check_removal() {
    guest 'dpkg --purge quench >/dev/null'
    guest '! pgrep -x quench && ! ls -d /{etc,var/lib}/quench /etc/systemd/system/*.wants/quench* 2>/dev/null | grep .' ||
        fail "something is left"
}
