#!/usr/bin/env bash
# Each command on a Game Boy game, and files that are none.
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"
cp "$roms/split.gb" .
inputs=$project/tests/gameboy/split.inputs
briefly=(--inputs "$inputs" --vbls 65)
steered=(--inputs "$inputs" --vbls 180)

check_all_modes split.gb "${briefly[@]}"
holds modes.json 'map(.snap_px.mean) | .[0] > 1 and .[1] < 0.2 and .[4] < 0.01'
same_state=".state_hash == $(jq '.[0].state_hash' modes.json)"
"$burnish" record split.gb --vbls 65 -o /dev/null --json >idle.json
holds idle.json "$same_state | not"

"$burnish" record split.gb "${steered[@]}" -o run.rec --checkpoints states --json >run.json
same_ram=".ram_hash == $(jq .ram_hash run.json)"
"$burnish" verify run.rec --json >verify.json
holds verify.json '.same and .vbls == 180 and .complete'
"$build/tests/record/change_input" run.rec changed.rec 120
refuses 1 "first differs in game frame" verify changed.rec
refuses 1 "not the file that was recorded" verify run.rec --game "$roms/fade.gb"
cp split.gb blob
ln -s blob linked.gb
"$burnish" record linked.gb --vbls 10 -o linked.rec >/dev/null
"$burnish" verify linked.rec >/dev/null

"$burnish" record states/000150.ckp "${steered[@]}" -o rest.rec --json >rest.json 2>err
[ ! -s err ] || fail "$(cat err)"
holds rest.json "$same_ram and .vbls < 40"
"$burnish" verify rest.rec >/dev/null
"$burnish" check states/000150.ckp "${steered[@]}" --json >rest.json
holds rest.json "$same_ram and .exact_frames == .frames and .explained >= 0.99"

# By then Right was held for 25 and 40 frames, and Left for 45, which makes 72 + 20.
"$burnish" inspect run.rec --json >inspect.json
holds inspect.json ".vbls == 180 and .complete and .frames == $(jq .frames run.json)"
"$burnish" inspect run.rec --frame $((146 - 180 + $(jq .frames run.json))) --pixel 100,76 --json >inspect.json
holds inspect.json '.quads[.pixel.quad] | .class == "object" and .x - .origin_x == 92 and .y - .origin_y == 68'

render() {
    "$burnish" render run.rec --from 100 --to 104 --motion hold --scale 2 --renderer cpu -o "$@" >/dev/null
}
render emulator --art emulator
render original --art original
render hd
diff -r emulator original || fail "the original art is not the emulator's picture"
[ "$(identify -format %wx%h hd/000000.png)" = 320x288 ] || fail "the picture has another size"
(($(largest_difference {hd,original}/000000.png) > 40)) || fail "the HD art is not upscaled"
"$burnish" render run.rec -o run.mkv --from 30 --to 50 --scale 1 --renderer cpu >/dev/null
ffmpeg -v error -i run.mkv -ac 1 -f s16le - | od -An -v -td2 -w2 | jq -s 'max - min' >loudness.json
holds loudness.json '. > 1000'

# All four balls are one image, which can be repainted.
"$burnish" pack dump run.rec -o art >/dev/null 2>&1
render dumped --pack art
diff -r original dumped || fail "a dump is not drawn as the original art is"
balls=(art/sprites/*.png)
[ "$(identify -format %wx%h "${balls[@]}")" = 16x16 ] || fail "the ball is not one image: ${balls[*]}"
tiles=(art/tiles/*.png)
[ "${#tiles[@]}" = 3 ] || fail "the ROM has 3 tiles, and the dump ${#tiles[@]}"
convert -size 32x32 xc:red "${balls[0]}"
render painted --pack art
red=$(convert painted/000000.png -fuzz 10% -fill black +opaque red -format '%[fx:round(mean.r*w*h)]' info:)
[ "$red" = $((4 * 32 * 32)) ] || fail "$red pixels are repainted"

"$burnish" pilot split.gb --vbls 200 -o found --json >found.json
holds found.json '.images == 4 and .vbls > 150'
"$burnish" verify found/explored-001.rec >/dev/null

cp split.gb SPLIT.GB
zip -q game.zip SPLIT.GB
"$burnish" record game.zip "${briefly[@]}" -o zipped.rec --json >zipped.json
holds zipped.json "$same_state"
"$burnish" verify zipped.rec >/dev/null
zip -qj colour.zip "$roms/fade.gbc"
"$burnish" check colour.zip --vbls 30 --json >colour.json
holds colour.json ".fingerprint == \"$(sha1sum <"$roms/fade.gbc" | cut -c1-40)\" and .explained == 1"

head -c 700 split.gb >cut.gb
head -c 32768 "$burnish" >foreign.gbc
: >empty.gb
zip -q cut.zip cut.gb
zip -q two.zip split.gb cut.gb
refuses 1 "cut.gb is cut short" check cut.gb
refuses 1 "is cut short" record cut.zip -o cut.rec
refuses 1 "foreign.gbc is not a Game Boy" check foreign.gbc
refuses 1 "empty.gb is" check empty.gb
refuses 1 "holds both" check two.zip
[ ! -e cut.rec ] || fail "a recording of nothing is left"
