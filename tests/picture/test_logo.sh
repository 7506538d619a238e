#!/bin/bash
# Logos as designers deliver them, judged by the pixels on the screen.
source tests/support/test.sh

# mark SIZE GROUND INK OPTIONS... FILE: two bars of 200x100 in all, the left one red, in the middle.
mark() {
    convert -size 200x100 "xc:$2" +antialias -fill red -draw 'rectangle 0,0 59,99' \
        -fill "$3" -draw 'rectangle 100,0 199,99' -background "$2" -gravity center -extent "$1" "${@:4}"
}

svg() {
    echo "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' $1>$2</svg>"
}

check() {
    "$QUENCH" check /dev/null --set "exhibit.logo=$scratch/$1"
}

# expect_shown FILE PATTERN: the colours met along the middle of the logo, from left to right.
expect_shown() {
    "$QUENCH" replay "$scratch/script" --size 1280x720 --out "$scratch" --set simulation.atoms=200 \
        --set display.drift=no --set "exhibit.logo=$scratch/$1" >/dev/null
    local seen
    seen=$(convert "$scratch/shot.png" -crop 200x1+0+33 -channel RGB -threshold 50% -depth 8 txt:- |
        awk 'NR > 1 {print substr($3, 2, 6)}' | uniq -c | awk '$1 > 2 {print $2}' | uniq | xargs |
        sed 's/000000/dark/g; s/FFFFFF/white/g; s/FF0000/red/g')
    [[ $seen == "$2" ]] || fail "$1 shows as: $seen"
}

echo '0 shot shot.png' >"$scratch/script"
on_plate='dark white red white dark white dark'

mark 220x120 none white "$scratch/light.png"
expect_shown light.png 'dark red dark white dark'
mark 1500x1500 none black -depth 16 "PNG64:$scratch/dark.png"
expect_shown dark.png "$on_plate"
mark 1500x900 white black -colorspace CMYK "$scratch/print.jpg"
expect_shown print.jpg "$on_plate"

mark 400x400 white black -rotate -90 "$scratch/sideways.jpg"
{
    printf '\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0'
    tail -c +3 "$scratch/sideways.jpg"
} >"$scratch/turned.jpg"
expect_shown turned.jpg "$on_plate"

bars='<rect x="50" y="90" width="6" height="10" fill="red"/><rect x="60" y="90" width="10" height="10"/>'
svg 'width="210mm" height="297mm" viewBox="0 0 210 297"' "$bars" >"$scratch/page.svg"
expect_shown page.svg "$on_plate"
svg '' "$bars" | iconv -t UTF-16 >"$scratch/sizeless.svg"
check sizeless.svg >/dev/null
svg 'viewBox="0 0 9 9"' "<image width='9' height='9'
    xlink:href='data:image/png;base64,$(base64 -w0 "$scratch/light.png")'/>" >"$scratch/embedded.svg"
check embedded.svg >/dev/null

for link in light.png "$scratch/light.png" "file://$scratch/light.png"; do
    svg 'viewBox="0 0 9 9"' "<image width='9' height='9' xlink:href='$link'/>" >"$scratch/linked.svg"
    expect_failure 1 'it is blank' check linked.svg
done

for file in dark.png print.jpg page.svg; do
    head -c $(($(stat -c %s "$scratch/$file") * 2 / 3)) "$scratch/$file" >"$scratch/cut"
    expect_failure 1 'it is damaged' check cut
done
convert "$scratch/light.png" "$scratch/logo.gif"
expect_failure 1 'it is not a PNG, JPEG or SVG file' check logo.gif
truncate -s 9M "$scratch/page.svg"
expect_failure 1 'more than 8 MiB' check page.svg
truncate -s 129M "$scratch/light.png"
expect_failure 1 'larger than 128 MiB' check light.png
# A header for 20,000 pixels a side, and the start of the data.
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x06\0\0\0\xe3\x70\x46\x39\0\0\0\x09IDAT' >"$scratch/huge.png"
expect_failure 1 'more than 75 million pixels' check huge.png
