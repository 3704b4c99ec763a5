#!/usr/bin/env bash
# The promises, measured on Gatecrash.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

"$burnish" check --inputs "$demo_inputs" --vbls 5000 --json >demo.json
holds demo.json '.frames > 1200 and .exact_frames == .frames and .explained >= 0.99 and .smoothed >= 0.95'

"$project/tests/cli/restless_inputs.sh" >restless.inputs
for mode in hold linear extrapolate interpolate lookahead; do
    "$burnish" check --inputs restless.inputs --vbls 3000 --motion $mode --json
done | jq -s 'INDEX(.motion)' >modes.json
holds modes.json '[.[].state_hash] | length == 5 and (unique | length == 1)'
holds modes.json 'all(.exact_frames == .frames and .snap_px.count > 3000)'
holds modes.json '.lookahead | .snap_px.mean <= 0.05 and .snap_px.p99 <= 1 and .delay_ms == 0'
holds modes.json '.interpolate.delay_ms | . >= 75 and . <= 90'
holds modes.json '.extrapolate.snap_px.mean <= .hold.snap_px.mean / 2'
holds modes.json '.extrapolate.snap_px.mean < .linear.snap_px.mean'

short_check() {
    "$burnish" check --inputs "$demo_inputs" --vbls 900 --json "$@"
}
hash=$(short_check | jq .state_hash)

# Neither channels nor a profile as such can be felt by the game.
mkdir -p dull/lib
cp "$project/profiles/gatecrash.lua" dull/
echo 'return { draw = function() end, forget = function() end }' >dull/lib/glow.lua
short_check --profile dull/gatecrash.lua >dull.json
holds dull.json ".state_hash == $hash"
short_check --profile none >bare.json
holds bare.json ".state_hash == $hash and .exact_frames == .frames and .explained == 0"
short_check --seed 2 >seeded.json
holds seeded.json ".state_hash != $hash and .explained >= 0.99"

# A copy is known by its fingerprint, whatever it is called.
for name in "My Game.PRG" -odd.Tos; do
    cp -- "$build/runtime/gatecrash.prg" "$name"
    short_check -- "$name" >copy.json
    holds copy.json '.game == "Gatecrash" and .explained >= 0.99'
done
printf x >>"My Game.PRG"
short_check "My Game.PRG" >unknown.json 2>err
holds unknown.json '.profile == null and .exact_frames == .frames'
holds unknown.json ".fingerprint == \"$(sha1sum <"My Game.PRG" | cut -c1-40)\" and .arrived > 0.5"
[ ! -s err ] || fail "a game needs no profile: $(cat err)"

# A profile that is wrong costs smoothness, never content.
sed 's/quad.ink = ink/quad.ink, quad.x = ink, quad.x + 3/' "$project/profiles/gatecrash.lua" >wrong.lua
short_check --profile wrong.lua >wrong.json
holds wrong.json '.exact_frames == .frames and .explained < 0.99'

short_check --motion hold --log-motion >/dev/null 2>log
grep -q 'frames 100 to 149: .* snap mean' log || fail "no summary in the log"
grep -qE 'frame [0-9]+: object [0-9a-f]{16} with art [0-9a-f]{16} snapped' log || fail "no snap in the log"
nothing_is_left
