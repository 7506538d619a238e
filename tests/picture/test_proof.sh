#!/bin/bash
# The sign-off command, on the shipped languages and on a museum's own mistakes.
source tests/support/test.sh

proof() {
    "$QUENCH" proof --set simulation.atoms=300 "$@"
}

expect_line() {
    grep -qF -- "$1" "$scratch/stdout" || fail "no '$1' in: $(cat "$scratch/stdout")"
}

for file in config/po/*.po; do
    msgfmt --check-format --check-domain --output-file=/dev/null "$file"
    msgcmp "$file" config/po/en.po
    grep -q 'Model-written: it needs a native reader' "$file" || fail "$file does not say who wrote it"
done

proof --all --size 800x480 >"$scratch/stdout"
expect_line 'screens: 140, languages: 7, faults: 0'
proof --all --size 480x800 --set exhibit.second_language=de --set knob.present=no >"$scratch/stdout"
expect_line 'faults: 0'

mkdir "$scratch/po"
cat >"$scratch/po/it.po" <<PO
msgid "Jar"
msgstr "Un barattolo di vetro dal nome molto lungo"
msgid "Gas"
msgstr "$(printf '\364\217\277\275')"
PO
convert -size 3000x1000 xc:'#00ff00' "$scratch/logo.png"
printf '%s\n' '[exhibit]' 'languages = it' 'translations = po' 'logo = logo.png' >"$scratch/quench.ini"
status=0
proof --config "$scratch/quench.ini" --size 400x240 --out "$scratch/out" >"$scratch/stdout" || status=$?
[[ $status -eq 1 ]] || fail "faults gave the status $status"
expect_line 'it: overflow: Un barattolo'
expect_line 'it: missing glyphs:'
expect_line 'it: untranslated: Turn the knob'
pictures=("$scratch"/out/it-*.png)
[[ ${#pictures[@]} -eq 20 ]] || fail "${#pictures[@]} pictures"
[[ $(convert "${pictures[0]}" -format '%wx%h %[hex:p{20,10}]' info:) == '400x240 00FF00' ]] ||
    fail "the logo is not in the corner"

sed 's/^msgstr "Jar"/msgstr "Vaso"/' config/po/en.po >"$scratch/po/it.po"
expect_failure 1 'untranslated: Turn the knob' proof --config "$scratch/quench.ini" --size 400x240 \
    --set exhibit.title=Atoms
expect_line "it: untranslated: Turn the knob ($scratch/po/it.po:"
expect_line 'it: untranslated: Atoms'

echo 'not a picture' >"$scratch/logo.png"
printf 'msgid "Jar"\n\nmsgstr Barattolo\n' >"$scratch/po/it.po"
expect_failure 1 'it.po:3:' proof --config "$scratch/quench.ini" --size 160x120 --set exhibit.second_language=xx
grep -qF 'logo.png: it is not a PNG, JPEG or SVG file' "$scratch/stderr" || fail "nothing about the logo"
grep -qF 'there is no xx.po' "$scratch/stderr" || fail "nothing about the language"
expect_failure 2 '--size' proof --size large
