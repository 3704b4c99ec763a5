#!/usr/bin/env bash
# Checkpoints, verify, inspect, coverage, and recordings that have come to harm.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
fixtures=$project/tests/fixtures

record() {
    "$burnish" record --inputs "$demo_inputs" --json "$@"
}
record --seed 3 --vbls 3000 -o run.rec --checkpoints kept/states >run.json
(($(stat -c %s run.rec) <= 10000000)) || fail "a minute takes $(stat -c %s run.rec) bytes"
[ "$(echo kept/states/*)" = "$(echo kept/states/000{150,300,450,600}.ckp)" ] || fail "$(ls kept/states)"
record --seed 3 --vbls 3000 -o /dev/null >plain.json
holds plain.json ".state_hash == $(jq .state_hash run.json)"

same_ram=".ram_hash == $(jq .ram_hash run.json)"
record kept/states/000600.ckp --vbls 3000 -o rest.rec >rest.json 2>err
holds rest.json "$same_ram and .vbls < 600"
[ ! -s err ] || fail "$(cat err)"
"$burnish" check kept/states/000450.ckp --inputs "$demo_inputs" --vbls 3000 --json >rest.json
holds rest.json "$same_ram and .exact_frames == .frames and .explained >= 0.99"
# From a checkpoint, the hooks are named as from power-on: by their offsets, and those that never run too.
"$burnish" check --vbls 30 --json >start.json
holds rest.json "([.hooks[].offset] | sort) == $(jq -c '[.hooks[].offset] | sort' start.json)"

# As after an upgrade: the emulator's own state is of no use, and the inputs lead there instead.
head -c -100 kept/states/000150.ckp >old.ckp
record old.ckp --vbls 3000 -o /dev/null >rest.json
holds rest.json "$same_ram"
refuses 2 "is at VBL" check old.ckp --vbls 10
head -c 3000 old.ckp >short.ckp
refuses 1 "short.ckp is cut short" check short.ckp

"$burnish" verify rest.rec --json >verify.json
holds verify.json '.same and .vbls > 500'
record --vbls 400 -o short.rec >/dev/null
"$burnish" verify short.rec --json >verify.json
holds verify.json '.same and .vbls == 400 and .complete'
"$build/tests/record/change_input" short.rec changed.rec 350
refuses 1 "first differs in game frame" verify changed.rec --json
holds out '.same == false and (.first_difference | .vbl >= 350 and .vbl < 355 and .frame > 80)'
refuses 1 "not the file that was recorded" verify short.rec --game "$build/tests/machine/echo.prg"

inspect() {
    "$burnish" inspect --json "$@" >inspect.json
}
inspect run.rec
holds inspect.json ".vbls == 3000 and .frames == $(jq .frames run.json) and .complete and .made_with.seed == 3"
inspect run.rec --frame 120 --diff 121 --pixel 2,100
holds inspect.json '.frame == 120 and ([.quads[].class] | unique == ["background", "hud", "object", "star", "terrain"])'
holds inspect.json '.diff | .pixels > 1000 and .camera[1] < 0 and any(.changes[]; .change == "moved" and .after.class == "object")'
holds inspect.json '[.diff.changes[] | select((.after // .before).class == "terrain")] | length <= 40'
holds inspect.json '.quads[.pixel.quad].class == "terrain"'
vbl=$(jq .vbl inspect.json) quad=$(jq .pixel.quad inspect.json) colour=$(jq -r '.pixel.quads[0].colour' inspect.json)
pixel_of() {
    "$burnish" render run.rec -o one --from "$vbl" --to $((vbl + 1)) --scale 1 --art original "$@" >/dev/null
    convert one/000000.png -crop 1x1+2+100 rgb:- | od -An -tx1 | tr -d ' '
}
[ "#$(pixel_of)" = "$colour" ] || fail "the pixel is not $colour"
[ "#$(pixel_of --drop "$quad")" != "$colour" ] || fail "quad $quad did not draw the pixel"
refuses 1 "has no game frame 9999" inspect run.rec --frame 9999
inspect short.rec --timing --frame 90
holds inspect.json '.timing | (.mean | length == 6 and all(. > 0)) and (.worst | length == 10) and .frame.frame == 90'

# Seeking gives the pictures that playing through does.
"$burnish" render run.rec -o through --fps 100 --scale 2 --every 1001 >/dev/null
"$burnish" render run.rec -o sought --fps 100 --scale 2 --every 1001 --from 2003 >/dev/null
cmp through/000005.png sought/000001.png

mkdir -p shelf/deeper
cp short.rec shelf/whole.rec
head -c 400000 short.rec >shelf/deeper/cut.rec
cp short.rec shelf/damaged.rec
printf 'harm' | dd of=shelf/damaged.rec bs=1 seek=300000 conv=notrunc status=none
cp short.rec shelf/newer.rec
printf '\011' | dd of=shelf/newer.rec bs=1 seek=8 conv=notrunc status=none
echo notes >shelf/notes.txt
inspect shelf
jq 'INDEX(.recordings[]; .path | sub(".*/"; ""))' inspect.json >shelf.json
holds shelf.json '.["whole.rec"].complete and (.["cut.rec"] | .complete == false and .vbls % 50 == 0 and .vbls > 0)'
holds shelf.json '.["damaged.rec"].reason | contains("is damaged: the chunk at byte")'
holds shelf.json '.["newer.rec"].reason | contains("of version 9")'
holds shelf.json '.["notes.txt"] | .readable == false and (.reason | contains("not a Burnish recording"))'
refuses 1 "is damaged" render shelf/damaged.rec -o out.mp4
[ -z "$(find . -name 'out.mp4*')" ] || fail "half a video is left"

refuses 1 "cannot write /dev/full: No space left" record -o /dev/full --vbls 100
# A limit on the size of files stands in for a disk that fills up on the way.
"$burnish" record -o full.rec --vbls 100000 2>err &
started=($!)
eventually test -s full.rec
prlimit --pid $! --fsize=$(($(stat -c %s full.rec) + 1000000))
if wait $!; then fail "a full disk went unnoticed"; fi
grep -q "cannot write full.rec" err || fail "$(cat err)"
inspect full.rec
holds inspect.json '.complete == false and .vbls > 0 and .vbls % 50 == 0'

sed '/at.text_blit/,/end,/d' "$project/profiles/gatecrash.lua" >no_text.lua
"$burnish" check --inputs "$demo_inputs" --vbls 600 --motion hold --profile no_text.lua --coverage map.png --json >check.json
holds check.json '.unexplained | .pixels > 0 and .worst.pixels > 100 and any(.places[]; .box[3] > 192)'
[ "$(convert map.png -crop 640x16+648+384 -format '%[fx:maxima.r > 0.5]' info:)" = 1 ] || fail "the score is not marked"
[ "$(convert map.png -crop 100x100+648+0 -format '%[fx:maxima]' info:)" = 0 ] || fail "the walls are marked"

# What version 1 of each format held must stay readable.
inspect "$fixtures/version1.rec"
holds inspect.json '.vbls == 60 and .complete and .made_with.game == "Gatecrash"'
for art in emulator original; do
    "$burnish" render "$fixtures/version1.rec" -o old --from 60 --fps 50 --scale 1 --motion hold --art $art >/dev/null
    [ "$(convert old/000000.png rgb:- | sha1sum | cut -c1-40)" = bf70d33d7d8b72e045d5aa602441ac6983fc2a39 ] || fail "the fixture's $art picture"
done
"$burnish" check "$fixtures/version1.ckp" --profile none --vbls 500 --json >old.json
holds old.json '.vbls == 500 and .frames > 10'
! has_first_hatari || holds old.json '.ram_hash == "f6b8a3a52cf587c3"'
nothing_is_left
