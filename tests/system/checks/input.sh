# shellcheck shell=bash disable=SC2154 # run.sh sets the variables
# Knobs, touch screens and the set-up.

touch_codes='INPUT_PROP_DIRECT BTN_TOUCH ABS_X ABS_Y ABS_MT_SLOT ABS_MT_TRACKING_ID'
touch_codes+=' ABS_MT_POSITION_X ABS_MT_POSITION_Y'
keyboard_codes=$(echo KEY_{ESC,ENTER,UP,DOWN,F1,F2,Q,C,LEFTCTRL,LEFTALT,DELETE,SYSRQ,B,POWER})

# plug NAME CODE...: and waits until the exhibit has it, once.
plug() {
    guest "plug $*"
    status "[.inputs[] | select(.name == \"$1\")] | length == 1"
}

unplug() {
    guest "unplug $1"
    status "all(.inputs[]; .name != \"$1\")"
}

# With these settings the target temperature is 0.1, and 0.01 more for each detent from the cold end.
count_detents() {
    guest "settings '[knob]' 'detents = 100' '[scene.crystals]' 'min_temperature = 0.1' \
        'max_temperature = 1.1' 'focus_width = 100' '[attract]' 'idle_seconds = 3600' $*"
}

stands_at() {
    status ".mode == \"visitor\" and (.target_temperature - 0.1 - $1 / 100 | fabs) < 0.002"
}

check_dial() {
    count_detents
    plug dial REL_DIAL BTN_0
    guest "send dial 'REL_DIAL -200' 'REL_DIAL 7'"
    stands_at 7
    unplug dial
}

# Each kind adds its own number of detents, so one that is lost or counted twice shows.
check_knobs() {
    check_dial
    guest 'plug wheel REL_WHEEL; plug hwheel REL_HWHEEL; plug bare REL_X
        plug volume KEY_VOLUMEUP KEY_VOLUMEDOWN KEY_MUTE; plug spinner REL_X REL_Y BTN_LEFT
        plug combo REL_DIAL REL_HWHEEL KEY_VOLUMEUP; plug pot ABS_X ABS_Y BTN_TRIGGER'
    status '[.inputs[] | select(.knob).name] | contains(["wheel", "hwheel", "bare", "volume",
        "spinner", "combo", "pot"])'
    guest "send wheel 'REL_WHEEL 1'{,,}"
    stands_at 10
    guest "send hwheel 'REL_HWHEEL 2'{,}"
    stands_at 14
    guest "send bare 'REL_X -5'"
    stands_at 9
    guest 'keys volume KEY_VOLUMEUP{,,,,,,,}'
    stands_at 17
    guest 'keys volume KEY_VOLUMEDOWN{,}'
    stands_at 15
    guest "send spinner 'REL_X 10'{,,,,,,,,,}"
    stands_at 19
    guest "send combo 'REL_DIAL 2' 'REL_HWHEEL 1'; keys combo KEY_VOLUMEUP"
    stands_at 23
    guest "send pot 'ABS_X 500' 'ABS_X 800' 'ABS_Y 100'"
    stands_at 80
    # shellcheck disable=SC2016 # the guest expands it
    guest 'for name in "${!devices[@]}"; do unplug "$name"; done'
}

check_gpio() {
    check_dial
    count_detents "'[gpio]' 'encoder = yes'"
    guest gpio_plug
    status 'any(.inputs[]; .name == "GPIO encoder")'
    local clockwise='17:down 27:down 17:up 27:up' back='27:down 17:down 27:up 17:up'
    local bouncy='17:down 17:up 17:down 27:down 27:up 27:down 17:up 17:down 17:up 27:up'
    guest "gpio_set $clockwise $bouncy $bouncy 17:down 17:up 27:down 27:up $clockwise"
    stands_at 11
    guest "gpio_set $back $back"
    stands_at 9
    # A fast spin: twelve detents between two frames.
    guest "kill -STOP \$(main_pid); for _ in {1..12}; do gpio_set $clockwise; done
        kill -CONT \$(main_pid)"
    stands_at 21
    guest 'gpio_set 22:down 22:down 22:up'
    status '.scene != "crystals" or .target_temperature < 0.15'
    guest 'settings && systemctl restart quench'
}

# open_entry INDEX: of the set-up's menu.
open_entry() {
    guest "keys keys KEY_F1; for ((i = 0; i < $1; i++)); do keys keys KEY_DOWN; done"
    guest 'keys keys KEY_ENTER'
    status '.mode == "setup"'
}

close_setup() {
    guest 'keys keys KEY_F1'
    status '.mode != "setup"'
}

# is_lit X Y: something is drawn at that place of the 400x300 screen, given in thousandths.
is_lit() {
    vm_screen "$scratch/screen.ppm" small
    [[ $(convert "$scratch/screen.ppm" -crop "6x6+$(($1 * 4 / 10 - 3))+$(($2 * 3 / 10 - 3))" \
        -format '%[fx:maxima.r > 0.3]' info:) == 1 ]]
}

is_unlit() {
    ! is_lit "$@"
}

# lands_at X Y TOUCH LIFT: the input test marks that place of the screen between the two commands.
lands_at() {
    within "$patience" is_unlit "$1" "$2"
    guest "$3"
    within "$patience" is_lit "$1" "$2"
    guest "$4"
    within "$patience" is_unlit "$1" "$2"
}

check_touch_rotations() {
    plug keys "$keyboard_codes"
    plug panel "$touch_codes"
    # Where the picture's top left is, and so the first target of the calibration.
    local rotation corner=([0]='100 100' [90]='900 100' [180]='900 900' [270]='100 900')
    for rotation in 0 90 180 270; do
        guest "settings '[display]' 'rotation = $rotation'"
        open_entry 3
        lands_at 380 430 'finger panel 0 380 430' 'lift panel 0'
        lands_at 640 600 'finger panel 0 500 900; finger panel 1 640 600' 'lift panel 1; lift panel 0'
        # shellcheck disable=SC2086 # two numbers
        within "$patience" is_unlit ${corner[rotation]}
        guest 'keys keys KEY_ESC KEY_UP KEY_UP KEY_ENTER'
        # shellcheck disable=SC2086
        within "$patience" is_lit ${corner[rotation]}
        close_setup
    done
    guest 'settings; unplug keys; unplug panel'
}

# A panel that poses as a mouse.
check_touch_panel() {
    guest "plug tablet ABS_X ABS_Y BTN_LEFT"
    plug keys "$keyboard_codes"
    status 'any(.inputs[]; .name == "tablet" and .touch)'
    open_entry 3
    lands_at 380 430 "send tablet 'ABS_X 380 ABS_Y 430' 'BTN_LEFT 1'" "send tablet 'BTN_LEFT 0'"
    close_setup
    guest 'unplug keys; unplug tablet'
}

forget_setup() {
    guest 'rm /var/lib/quench/setup.ini && settings'
}

# The panel's axes are swapped and one is mirrored: screen (x, y) reads as (1000 - y, x).
check_calibration() {
    plug keys "$keyboard_codes"
    plug panel "$touch_codes"
    open_entry 1
    guest "for place in '900 100' '900 900' '100 900' '100 100'; do
        finger panel 0 \$place; lift panel 0; done"
    within "$patience" guest 'grep -sq calibration /var/lib/quench/setup.ini'
    guest 'systemctl restart quench'
    status 'any(.inputs[]; .name == "panel") and .mode == "attract"'
    open_entry 3
    lands_at 380 430 'finger panel 0 570 380' 'lift panel 0'
    close_setup
    forget_setup
    guest 'unplug keys; unplug panel'
}

# A dial that is wired backwards and sends 96 steps a turn.
check_learning() {
    count_detents
    plug keys "$keyboard_codes"
    plug dial REL_DIAL BTN_0
    open_entry 2
    guest "send dial 'REL_DIAL -48'{,}; sleep 3; keys keys KEY_ENTER"
    within "$patience" guest 'grep -sq "steps_per_turn = 96" /var/lib/quench/setup.ini'
    close_setup
    guest "send dial 'REL_DIAL 800' 'REL_DIAL -40'"
    stands_at 10
    forget_setup
    guest 'unplug keys; unplug dial'
}

check_unplug_mid_drag() {
    plug keys "$keyboard_codes"
    plug panel "$touch_codes"
    open_entry 3
    lands_at 380 430 'finger panel 0 500 500; finger panel 0 380 430' 'unplug panel'
    close_setup

    guest "settings '[attract]' 'idle_seconds = 5'"
    for _ in 1 2; do
        status '.mode == "attract"'
        plug panel "$touch_codes"
        guest 'finger panel 0 400 400; finger panel 0 450 450'
        status '.mode == "visitor"'
        unplug panel
    done
    status '.mode == "attract"'
    guest settings
    unplug keys
}

# Left to the console, these keys would switch terminals, reboot or power off.
try_to_get_out() {
    guest "keys keys KEY_ESC KEY_Q KEY_POWER
        send keys 'KEY_LEFTCTRL 1'; keys keys KEY_C
        send keys 'KEY_LEFTALT 1'; keys keys KEY_F2 KEY_DELETE
        send keys 'KEY_SYSRQ 1'; keys keys KEY_B
        send keys 'KEY_SYSRQ 0' 'KEY_LEFTALT 0' 'KEY_LEFTCTRL 0'; sleep 1"
    [[ $(guest 'cat /sys/class/tty/tty0/active') == tty1 ]] || fail "the terminal was switched"
    [[ $(guest 'systemctl is-system-running') != stopping ]] || fail "the guest is shutting down"
}

# switch_terminal NUMBER
switch_terminal() {
    guest "send keys 'KEY_LEFTALT 1'; keys keys KEY_F$1; send keys 'KEY_LEFTALT 0'
        grep -qx tty$1 /sys/class/tty/tty0/active"
}

check_no_way_out() {
    local pid
    pid=$(guest main_pid)
    # libinput refuses a device with only one of the two axes.
    plug odd "$keyboard_codes" ABS_MT_POSITION_X
    unplug odd
    plug keys "$keyboard_codes"
    try_to_get_out
    guest 'keys keys KEY_F1'
    status '.mode == "setup"'
    close_setup
    unplug keys
    [[ $(guest main_pid) == "$pid" ]] || fail "a key ended the exhibit"

    # A keyboard that arrives while no process is there to take it.
    guest "extend_service RestartSec=600; kill -KILL $pid; plug keys $keyboard_codes"
    guest 'sleep 2; udevadm settle'
    try_to_get_out

    guest 'extend_service RestartSec=1; systemctl stop quench'
    within "$patience" guest '! test -e /run/quench-console'
    guest '! grep -qx 0 /proc/sys/kernel/sysrq' || fail "SysRq stayed off"
    within "$patience" switch_terminal 2
    within "$patience" switch_terminal 1
    guest 'unplug keys; sleep 2; systemctl start quench'
    within "$patience" atoms_on
}
