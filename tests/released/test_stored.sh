#!/bin/bash
# The commands open whole what 0.1.0 stored.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh
cp -r tests/released/0.1.0 "$scratch/old"
old=$scratch/old
backup=$old/stick/Quench/backup-001

# The shipped settings, as they came and with every key in force.
"$QUENCH" check "$old/quench.ini" >/dev/null
sed -E 's/^#([a-z_]+ =)/\1/' "$old/quench.ini" >"$scratch/every-key.ini"
[[ $(grep -c '^[a-z_]* =' "$scratch/every-key.ini") -gt 80 ]] || fail "the keys are not in force"
"$QUENCH" check "$scratch/every-key.ini" >/dev/null

# expect_settings FILE LINE...
expect_settings() {
    local line
    "$QUENCH" check "$1" >"$scratch/checked"
    for line in "${@:2}"; do
        grep -qxF -- "$line" "$scratch/checked" || fail "$1 does not give '$line'"
    done
}

expect_settings "$backup/card/quench.ini" 'exhibit.title = Museo della Scienza' 'exhibit.scene = jar' \
    'exhibit.sponsor = Con il sostegno degli Amici' 'exhibit.languages = it, en' \
    "exhibit.logo = $backup/card/logo.png" "exhibit.translations = $backup/card/translations" \
    'attract.idle_seconds = 45' 'scene.jar.max_temperature = 1.1' 'hours.time_zone = Europe/Rome' \
    'hours.tue-sun = 09:30-18:00' 'hours.mon = closed' 'hours.25 dec = closed'
expect_settings "$old/state/setup.ini" 'display.rotation = 90' 'knob.reverse = yes' \
    'knob.steps_per_turn = 30' 'touch.calibration = 0.9 0 0.05 0 0.9 0.05'

# expect_report ARGUMENT...: each cell of 0.1.0's own report is in today's, which may have more.
expect_report() {
    local columns
    "$QUENCH" report "$@" >"$scratch/today.csv"
    sed '1s/^\xef\xbb\xbf//' "$backup/usage.csv" | tr -d '\r' >"$scratch/then.csv"
    columns=$(head -n 1 "$scratch/then.csv")
    sqlite3 -header -separator , :memory: ".import --csv $scratch/today.csv today" \
        "SELECT $columns FROM today" | diff "$scratch/then.csv" - || fail "report $* differs from 0.1.0's"
}

expect_report --state "$old/state" --set 'exhibit.title=Museo della Scienza'
# A backup brings its own title, however its folder is named.
ln -s "$backup" "$scratch/link"
expect_report --state "$backup"
(cd "$scratch" && expect_report --state link/)
"$QUENCH" report --state "$backup" --set exhibit.title=Other | grep -c '^Other,' >/dev/null ||
    fail "the backup's title wins over the command line's"
