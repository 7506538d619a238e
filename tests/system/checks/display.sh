# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# The screen.

# atoms_on [CARD]
atoms_on() {
    vm_screen "$scratch/screen.ppm" "${1:-small}"
    shows_atoms "$scratch/screen.ppm"
}

differs_from() {
    atoms_on small && ! cmp -s "$1" "$scratch/screen.ppm"
}

is_black() {
    vm_screen "$scratch/screen.ppm" small
    [[ $(convert "$scratch/screen.ppm" -format '%[max]' info:) == 0 ]]
}

check_picture() {
    within "$patience" atoms_on
    cp "$scratch/screen.ppm" "$folder/picture.ppm"
    within "$patience" differs_from "$folder/picture.ppm"
    status '.mode == "attract" and .steps > 0 and .recoveries == 0'
    [[ $(guest 'quench status') == *'Mode: attract'* ]] || fail "quench status misses the service"
    status '.display | test("400x300, copied frames")'
}

check_monitors() {
    local pid
    pid=$(guest main_pid)
    guest 'cable off'
    status '.display | length == 0'
    guest 'cable detect'
    status '.display | length > 0'
    within "$patience" atoms_on
    [[ $(guest main_pid) == "$pid" ]] || fail "unplugging the screen ended the process"

    # It starts with no screen, outlasts the watchdog, and then gets a 4K one on another card.
    guest 'cable off && systemctl restart quench'
    pid=$(guest main_pid)
    sleep $(($(guest 'systemctl show -P WatchdogUSec quench' | tr -d s) + 2))
    guest 'card 11 bind'
    within "$patience" atoms_on large
    in_time 10 "a picture on the new screen"
    [[ $(identify -format %wx%h "$scratch/screen.ppm") == 1920x1080 ]] || fail "not 1080p on 4K"
    status '.display | test("card 1, 1920x1080")'
    guest 'card 11 unbind && cable detect'
    status '(.display | test("400x300")) and .recoveries == 0'
    within "$patience" atoms_on
    [[ $(guest main_pid) == "$pid" ]] || fail "waiting for a screen ended the process"
}

check_closing_time() {
    local pid hours
    pid=$(guest main_pid)
    # Open for one minute, six hours ago.
    hours="'[attract]' 'idle_seconds = 5' 'wake_minutes = 0.5' '[hours]' 'trust_clock = yes' \
        'mon-sun = $(date -ud '6 hours ago' +%H:00-%H:01)'"
    guest "settings $hours"
    status '.mode == "closed" and (.display | test("asleep"))'
    guest 'grep -qx disabled /sys/class/drm/card*-*/enabled' || fail "the screen has a signal"
    plug dial REL_DIAL BTN_0
    guest "send dial 'REL_DIAL 3'"
    status '.mode != "closed" and (.display | test("copied"))'
    within "$patience" atoms_on
    guest "settings $hours '[display]' 'sleep = no'"
    status '.mode == "closed" and (.display | test("black"))'
    within "$patience" is_black
    guest 'settings && unplug dial'
    within "$patience" atoms_on
    [[ $(guest main_pid) == "$pid" ]] || fail "closing ended the process"
}

# with_fake_gpu [VARIABLE=VALUE]: starts the service again on fake_gpu.c.
with_fake_gpu() {
    guest "extend_service 'Environment=LD_PRELOAD=/opt/fake_gpu.so SDL_VULKAN_LIBRARY=/opt/fake_gpu.so ${1:-}'"
    guest 'systemctl restart quench'
}

without_fake_gpu() {
    guest 'sed -i /fake_gpu/d /run/systemd/system/quench.service.d/test.conf'
    guest 'systemctl daemon-reload && settings && systemctl restart quench'
    within "$patience" atoms_on
}

# fake_gpu_said PATTERN: to the process that runs now.
fake_gpu_said() {
    guest "journalctl -o cat _PID=\$(main_pid) | grep -q 'fake GPU: $1'"
}

open_cards() {
    # shellcheck disable=SC2016 # the guest expands it
    guest 'find /proc/$(main_pid)/fd -lname "/dev/dri/card*" | wc -l'
}

# Adds 640x480 at 75 Hz to the screen's EDID, which the kernel then lists before the one at 60 Hz.
offer_faster_mode() {
    local bytes
    read -ra bytes <<<"$(guest 'od -An -v -tu1 -w1024 /sys/class/drm/card0-*/edid')"
    bytes[35]=$((bytes[35] + 4)) bytes[127]=$(((bytes[127] + 252) % 256))
    guest "printf '$(printf '\\%o' "${bytes[@]}")' >/run/edid"
    guest 'cp /run/edid /sys/kernel/debug/dri/0/Virtual-*/edid_override'
}

check_swapchain() {
    local pid cards
    with_fake_gpu
    pid=$(guest main_pid)
    status '.display | test("400x300, Vulkan swapchain")'
    fake_gpu_said 'SDL made a surface of 400x300' || fail "SDL made no surface"
    within "$patience" fake_gpu_said 'two flips were late'
    cards=$(open_cards)

    offer_faster_mode
    guest 'cable off'
    status '.display | length == 0'
    guest "settings '[display]' 'width = 640' 'height = 480' && cable detect"
    status '.display | test("640x480, Vulkan swapchain")'
    fake_gpu_said 'Quench made a surface of 640x480 at 60 Hz' || fail "the mode is not 60 Hz"
    [[ $(open_cards) == "$cards" ]] || fail "building again left the card open"
    guest 'echo -n reset | tee /sys/kernel/debug/dri/0/Virtual-*/edid_override >/dev/null'

    # While the card is open elsewhere, the kernel's console does not light the screen after sleep.
    guest 'exec {bystander}</dev/dri/card0'
    guest "settings '[attract]' 'idle_seconds = 5' '[hours]' 'trust_clock = yes' \
        'mon-sun = $(date -ud '6 hours ago' +%H:00-%H:01)'"
    status '.display | test("asleep")'
    guest settings
    status '(.display | test("400x300, Vulkan swapchain")) and .recoveries == 0'
    guest 'exec {bystander}<&-'
    [[ $(guest main_pid) == "$pid" ]] || fail "the process ended"
    guest 'systemctl stop quench'
    [[ $(guest 'systemctl show -P Result quench') == success ]] || fail "it did not stop cleanly"
    without_fake_gpu
}

check_forgetful_driver() {
    with_fake_gpu FAKE_GPU_ABSENT=1
    status '(.display | test("copied frames")) and .recoveries == 0'
    within "$patience" atoms_on
    [[ $(open_cards) == 1 ]] || fail "the driver's descriptor is still open"
    without_fake_gpu
}
