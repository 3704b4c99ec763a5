#!/usr/bin/env bash
# Every command, on Debian's Nestopia and its free game, Escape from Pong.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
game=/usr/share/nes/efp.nes
played=(--inputs "$project/games/core_inputs/console.inputs" --vbls 400)

for mode in hold lookahead; do
    "$burnish" check $game "${played[@]}" --motion $mode --json
done | jq -s . >modes.json
holds modes.json '.[0].state_hash == .[1].state_hash and all(.frames > 150 and .exact_frames == .frames)'
holds modes.json '.[1] | .arrived > 0.4 and .foreseen > 350 and .foreseen_rightly == .foreseen'

zip -qj game.zip $game
"$burnish" record game.zip "${played[@]}" -o run.rec --checkpoints states --json >run.json
holds run.json ".state_hash == $(jq '.[0].state_hash' modes.json)"
"$burnish" verify run.rec >/dev/null
"$burnish" record states/000150.ckp "${played[@]}" -o rest.rec --json >rest.json
holds rest.json ".ram_hash == $(jq .ram_hash run.json)"
"$burnish" inspect run.rec --frame 100 --json >frame.json
holds frame.json 'any(.quads[]; .class == "object")'

"$burnish" pack dump run.rec -o art >/dev/null 2>&1
mogrify -fill '#ff00ff' -colorize 100 art/sprites/*.png
"$burnish" render run.rec --pack art --from 200 --to 201 --scale 1 -o shown >/dev/null
convert shown/000000.png -unique-colors txt:colours
grep -q '#FF00FF' colours || fail "the pack does not show"

"$burnish" pilot $game --explore --vbls 600 -o found --json >explored.json
"$burnish" verify found/explored-001.rec >/dev/null
refuses 2 "nothing to probe" probe $game -o draft.lua
