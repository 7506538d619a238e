#!/bin/bash
# quench report on made-up counts, and its page in a real browser.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh

tests/museum/fill-store.sh "$scratch" 3653
report() {
    "$QUENCH" report --state "$scratch" "$@"
}

# SQLite reads the CSV and sums the store by itself.
same_sessions() {
    local from_csv from_store
    report "${@:2}" >"$scratch/rows.csv"
    from_csv=$(sqlite3 :memory: ".import --csv $scratch/rows.csv r" 'SELECT count(*), sum(sessions) FROM r')
    from_store=$(sqlite3 "$scratch/usage.db" "SELECT count(*), sum(value) FROM counts WHERE name = 'sessions' AND $1")
    [[ $from_csv == "$from_store" ]] || fail "${*:2}: the CSV has $from_csv, the store $from_store"
}
same_sessions true
same_sessions 'date BETWEEN 20280201 AND 20280229' --from 2028-02 --to 2028-2
same_sessions 'trusted AND date <= 20271231' --to 2027

for title in '=1+1' '+1' '-1' '@SUM(A1)' '=A1,"x"'; do
    report --to 2027-01-01 --set "exhibit.title=$title" >"$scratch/rows.csv" 2>/dev/null
    cell=$(sqlite3 :memory: ".import --csv $scratch/rows.csv r" 'SELECT exhibit FROM r')
    [[ $cell == "'$title" ]] || fail "the title $title became the cell $cell"
done

expect_failure 2 "not a date" report --from 03/04/2027
expect_failure 2 "not a date" report --to 2027-02-30
expect_failure 2 "before --from" report --from 2028 --to 2027
expect_failure 1 "No such file" "$QUENCH" report --state "$scratch/nowhere"
expect_failure 1 "Not a directory" report --out "$scratch/usage.db/below"
report --html --from 2050 2>/dev/null | grep 'Nothing was counted' >/dev/null || fail "an empty period is not named"

title='<b>Atoms</b> & "heat" <script>document.body.remove()</script>'
report --out "$scratch/out" --set "exhibit.title=$title"
# No name resolves, so the browser reaches nothing but the file.
HOME=$scratch chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage \
    --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
    --user-data-dir="$scratch/browser" --no-pdf-header-footer --print-to-pdf="$scratch/page.pdf" \
    "file://$scratch/out/usage.html" >"$scratch/browser.log" 2>&1 || fail "$(cat "$scratch/browser.log")"
[[ $(pdfinfo "$scratch/page.pdf") =~ Pages:\ +1$'\n' ]] || fail "the report does not print on one page"
printed=$(pdftotext -layout "$scratch/page.pdf" - | tr -s ' \n' ' ')
for words in '<b>Atoms</b> & "heat"' '<i>' '1 January 2027 to 31 December 2036' 'Sessions each year' \
    'could not be trusted: 3.' '58%' 'not a count of visitors'; do
    [[ $printed == *"$words"* ]] || fail "the printed page lacks '$words': $printed"
done
bars=$(pdftoppm -r 40 "$scratch/page.pdf" | convert - -fuzz 8% -fill black +opaque '#1f6f9f' \
    -fill white -opaque '#1f6f9f' -format '%[fx:round(100 * mean)]' info:)
[[ $bars -ge 4 ]] || fail "bars cover only $bars% of the printed page"
! grep -Eq '(src|href)=|url\(|@import' "$scratch/out/usage.html" || fail "the page fetches something"
