#!/usr/bin/env bash
# The limits of options, inputs, settings and a pack's entries.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

# repeated COUNT WORD...
repeated() {
    for ((i = 0; i < $1; i++)); do printf '%s\n' "${@:2}"; done
}

head -c 368640 /dev/zero >game/disk.st
mformat -a -C -f 360 -i game/disk.st ::
mapfile -t disks < <(repeated 16 --disk game/disk.st)
printf '1 mouse:1000,-1000 disk:16\n' >most.inputs
profile sprite.lua 'draw.object({ image = image.indexed({ width = 2, height = 2, pixels = "\0\0\0\0" }) })
    draw.present(video.base)'
"$burnish" record "${disks[@]}" "${blank[@]}" --profile sprite.lua --inputs most.inputs --vbls 4 \
    -o run.rec >/dev/null
refuses 2 "at most 16" record "${blank[@]}" "${disks[@]}" --disk game/disk.st -o past.rec
for input in mouse:1001,0 mouse:0,-1001 disk:17; do
    echo "1 $input" >past.inputs
    refuses 1 "past.inputs:1: " record "${blank[@]}" --inputs past.inputs -o past.rec
done

"$burnish" render run.rec --scale 16 --from 3 --to 4 --fps 50 -o large >/dev/null 2>&1
[ "$(identify -format %wx%h large/000000.png)" = 5120x3200 ] || fail "not drawn at 16x"
refuses 2 "from 1 to 16" render run.rec --scale 17 -o past
"$burnish" render run.rec --fps 1000 --drop "$(seq -s, 64)" --scale 1 --from 3 --to 4 -o quick >/dev/null 2>&1
[ -e quick/000019.png ] || fail "not 20 pictures in a VBL"
refuses 2 "from 1 to 1000" render run.rec --fps 1001 -o past
refuses 2 "at most 64" render run.rec --drop "$(seq -s, 65)" -o past
# The search begins after the first VBL.
refuses 1 "at most 10000000 VBLs" pilot "${blank[@]}" --profile none --vbls 10000002

"$burnish" pack dump run.rec -o art >/dev/null 2>&1
"$burnish" pack upscale art --scale 6 >/dev/null 2>&1
[ "$(identify -format %w art/sprites/*.png)" = 12 ] || fail "not upscaled to 6x"
refuses 2 "2 to 6" pack upscale art --scale 7
mapfile -t packs < <(repeated 8 --pack art)
"$burnish" render run.rec "${packs[@]}" --scale 1 -o layered >/dev/null 2>&1
refuses 2 "at most 8" render run.rec "${packs[@]}" --pack art -o past

# sets WORDS: most.ini is taken, and past.ini refused.
sets() {
    "$burnish" settings --settings most.ini >/dev/null
    refuses 1 "$1" settings --settings past.ini
}
repeated 8192 '# seven' >most.ini
cat most.ini - <<<"" >past.ini
sets "larger than the limit"
printf '[packs]\nGame = %0192d\n' 0 >most.ini
printf '[packs]\nGame = %0193d\n' 0 >past.ini
sets "at most 199 bytes"
printf '[keys]\nfire = %s\n' "$(echo F{2..4} F{6..8} {0..9} | tr ' ' ,)" >most.ini
sed '2s/$/,F10/' most.ini >past.ini
sets "at most 16"
(echo '[packs]' && repeated 8 'blank.prg = art') >most.ini
cat most.ini - <<<'blank.prg = art' >past.ini
"$burnish" play run.rec --settings most.ini --scale 1 >/dev/null
refuses 1 "at most 8 packs" play run.rec --settings past.ini

mkdir pack
png pack/side.png 16384 1
png pack/scale.png 16 16
png pack/past-side.png 16385 1
png pack/past-scale.png 17 17
with_colours() {
    jq ".palettes = [[range($1) | \"#102030\"]] | .images[0].palette = 0" pack/pack.json >coloured
    mv coloured pack/pack.json
}
manifest pack '{file: "side.png", width: 16384, height: 1}, {file: "scale.png", width: 1, height: 1}'
with_colours 255
"$burnish" pack check pack --json >check.json 2>err
holds check.json '.entries == 2 and .faults == []'
with_colours 256
finds entry pack
manifest pack '{file: "past-side.png", width: 16384, height: 1}'
finds size pack
holds check.json '.faults[0].message | contains("limit of 16384")'
manifest pack '{file: "past-scale.png", width: 1, height: 1}'
finds size pack
holds check.json '.faults[0].message | contains("limit of 16x")'
