#!/usr/bin/env bash
# Paints the two pictures of Gatecrash's own pack into a folder, with ImageMagick. The walk-through
# in docs/packs.md makes the pack of them.
set -euo pipefail
cd "$1"

# One engine's plume: nested ovals from red to white, so many pixels long.
plume() {
    local x=$1 length=$2 layer=0 colour
    for colour in '#ff300070' '#ff8010d0' '#ffd860' '#ffffff'; do
        local half=$((length * (8 - 2 * layer) / 16))
        echo "fill '$colour' ellipse $x,$((half - 2)) $((13 - 3 * layer)),$half 0,360"
        layer=$((layer + 1))
    done
}

# Four frames at 4x, each of 16 by 16 pixels with a margin of 4 at the sides and 16 below.
frames=()
for lengths in 112,96 92,116 120,104 100,88; do
    frames+=('(' -size 96x128 xc:none -draw "$(plume 28 "${lengths%,*}") $(plume 68 "${lengths#*,}")" -channel RGBA -blur 0x2.2 ')')
done
convert "${frames[@]}" +append -depth 8 -strip PNG32:flames.png

# A ringed planet of 320 by 320 pixels, at 3x: its glow, its bands, its shadow, and then the ring
# without the part that it hides.
turn='translate 520,420 rotate -18'
convert -size 960x960 xc:none -fill '#5038a080' -draw 'circle 520,420 520,590' -channel RGBA -blur 0x22 +channel \
    \( -size 300x300 xc: -fx '0.5 + 0.2 * sin(j / 9 + 2 * sin(j / 31)) + 0.12 * sin(j / 4.3 + sin(i / 45))' \
    +level-colors '#54267a,#d0784c' -distort Barrel '0 0.22 0 0.78' -distort SRT -18 \
    \( -size 600x600 radial-gradient:'white-#080818' -crop 300x300+215+225 +repage -gamma 0.7 \) -compose Multiply -composite \
    \( -size 300x300 xc:black -fill white -draw 'circle 149.5,149.5 149.5,1' \) -alpha off -compose CopyOpacity -composite \) \
    -geometry +370+270 -compose Over -composite -geometry +0+0 \
    \( -size 960x960 xc:none -draw "$turn fill none stroke '#b090f058' stroke-width 20 ellipse 0,0 275,66 0,360
        stroke '#ffd0a070' stroke-width 9 ellipse 0,0 236,48 0,360" \
    \( -size 960x960 xc:none -fill white -draw "$turn ellipse 0,0 149,149 180,360" \) -compose DstOut -composite \) \
    -compose Over -composite -depth 8 -strip PNG32:planet.png
