#!/usr/bin/env bash
# Slow scenery, flicker and a palette for each line, from the cartridge to the video's pictures.
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"

draw() {
    rm -rf shown
    "$burnish" render run.rec -o shown --renderer cpu --art original "$@" >/dev/null
}

"$burnish" record "$roms/tricks.gb" --vbls 120 -o run.rec >/dev/null
draw --from 70 --to 90 --fps 144 --scale 6
convert shown/*.png -crop 960x1+0+9 -depth 8 gray:- | od -An -v -tu1 -w960 |
    awk '{ for (x = 1; x < NF && $x == $1; x++); print x }' | jq -s '[.[:-1], .[1:]] | transpose | map(.[0] - .[1])' >steps.json
holds steps.json 'length > 40 and min == 0 and max == 1'

# darkness: of the blinking ball's middle in each picture, in per cent.
darkness() {
    convert shown/*.png -format '%[fx:round(100 - 100 * p{96,192}.r)]\n' info: | jq -s . >darkness.json
}
draw --from 70 --to 90 --fps 60 --motion hold
darkness
full=$(jq max darkness.json)
holds darkness.json 'min == 0 and max > 20'
draw --from 70 --to 90 --fps 30
darkness
holds darkness.json "all(2 * . - $full | fabs <= 2)"

# So far it shows only its backdrop.
"$burnish" check "$roms/tricks.gb" --vbls 2 --json >blank.json
holds blank.json '.unexplained.pixels == 0 and .explained == 1'

"$burnish" check "$roms/sky.gbc" --vbls 60 --worst worst.png --json >sky.json
holds sky.json '.explained == 1 and .exact_frames == .frames and .frames > 20'
[ "$(identify -format %h worst.png)" = 588 ] || fail "the picture has not four rows"
