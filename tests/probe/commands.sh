#!/usr/bin/env bash
# probe, and check's list of routines and hooks.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

offset_of() {
    printf '0x%x' "$(sed -n "s/^ *$1 = \(.*\),$/\1/p" "$build/runtime/profiles/lib/gatecrash_symbols.lua")"
}
sprite_blit=$(offset_of sprite_blit)

# A copy of the program with no profile and no module beside it.
mkdir -p bare/runtime
cp "$burnish" bare/
cp "$build"/runtime/{gatecrash.prg,hatari-plugin.so} bare/runtime/
run=(--inputs "$demo_inputs" --vbls 1200)

bare/burnish probe "${run[@]}" -o "my draft.lua" --json >probe.json
holds probe.json ".routines[] | select(.offset == \"$sprite_blit\") | .hooked and .x == \"d0\" and .y == \"d1\" and .image == \"a0\""
holds probe.json ".routines[0] | .offset == \"$(offset_of backdrop_draw)\" and .hooked == false"
holds probe.json '.flip != null and .with_draft.arrived > .without_profile.arrived and .without_profile.arrived > 0.8'
bare/burnish check "${run[@]}" --profile "my draft.lua" --json >drafted.json
holds drafted.json '.exact_frames == .frames and .smoothed > 0.95 and .snap_px.p99 < 0.05 and .snap_px.count > 1000'
holds drafted.json ".routines[0] | .offset == \"$(offset_of backdrop_draw)\" and .status == \"gap\" and .share > 0.2"
holds drafted.json ".routines[] | select(.hook == \"$sprite_blit\") | .status == \"hooked\" and .explained > 0.95"
holds drafted.json '[.routines[].share] | add | . > 0.999 and . < 1.001'

"$burnish" record "${run[@]}" -o written.rec --json >written.json
holds written.json ".state_hash == $(jq .state_hash drafted.json)"
bare/burnish record "${run[@]}" --profile "my draft.lua" -o drafted.rec >/dev/null
"$build/tests/probe/compare_objects" written.rec drafted.rec >objects.json
holds objects.json '.quads > 1500 and .same >= 0.97 * .quads'

# One screen, and arguments of other kinds. A recording can be probed too.
cp "$build/tests/probe/one_screen.prg" 'one "screen".prg'
"$burnish" record 'one "screen".prg' --tos none --profile none --vbls 300 -o one.rec >/dev/null
mkdir moved
mv 'one "screen".prg' moved
refuses 1 "--game says where" probe one.rec -o one.lua
"$burnish" probe one.rec --game moved/*.prg -o one.lua --json >one.json
holds one.json '.flip == null and (.routines | length == 1 and .[0].right_quads > 500 and .[0].wrong_quads < 5)'
# Its pictures tell all, so the hook is only offered, as a comment.
holds one.json '.routines[0].hooked == false and .with_draft == .without_profile and .with_draft.arrived > 0.9'
sed -i -E 's/-- (\[0x|on_vbl)/\1/' one.lua
grep -q 'x_scale = 16,.* y_scale = -16,' one.lua || fail "wrong scales: $(cat one.lua)"
"$burnish" check moved/*.prg --tos none --profile one.lua --vbls 300 --json >one.json
holds one.json '.exact_frames == .frames and .explained > 0.95 and .smoothed > 0.95 and .snap_px.max < 0.01'

# at_fault SED-SCRIPT HOOK WORDS: Gatecrash's own profile, spoilt.
at_fault() {
    mkdir -p wrong/lib
    sed "$1" "$project/profiles/gatecrash.lua" >wrong/gatecrash.lua
    sed "$1" "$project/profiles/lib/shooter.lua" >wrong/lib/shooter.lua
    "$burnish" check --inputs "$demo_inputs" --vbls 600 --motion hold --profile wrong/gatecrash.lua --json >wrong.json 2>/dev/null
    holds wrong.json '.exact_frames == .frames'
    holds wrong.json ".hooks[] | select(.offset == \"$2\") | .fault | contains(\"$3\")"
}
at_fault 's/x = cpu.d0w/x = cpu.d1w/' "$sprite_blit" "not in the picture"
at_fault 's/shooter.sprite(cpu.a0)/shooter.sprite(cpu.d0 | 0x800000)/' "$sprite_blit" "outside RAM"
at_fault 's/at.sprite_blit/at.map_rows/' "$(offset_of map_rows)" "never ran"
holds wrong.json "[.routines[] | select(.status == \"gap\" and .caller == \"$sprite_blit\")] | length > 0"
at_fault 's/at.wait_and_swap/at.map_rows/' "$(offset_of map_rows)" "never ran"

echo "-- mine" >mine.lua
refuses 1 "no draft of probe's" probe -o mine.lua
refuses 2 "say where to write" probe
