#!/usr/bin/env bash
# What needs files that we cannot ship: llamatron.prg and etos192uk.img, in the folder BURNISH_GAMES.
games=$(realpath -q "${BURNISH_GAMES:-/nonexistent}" || true)
if [ ! -f "$games/llamatron.prg" ] || [ ! -f "$games/etos192uk.img" ]; then
    echo "skipped: BURNISH_GAMES does not name a folder with llamatron.prg and etos192uk.img"
    exit 77
fi
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
tos=$games/etos192uk.img

mkdir game
cp "$games/llamatron.prg" game/
for mode in hold linear extrapolate interpolate lookahead; do
    "$burnish" check game/llamatron.prg --tos "$tos" --inputs "$project/profiles/llamatron.inputs" \
        --vbls 3000 --motion $mode --json
done | jq -s 'INDEX(.motion)' >modes.json
holds modes.json '[.[].state_hash] | length == 5 and (unique | length == 1)'
holds modes.json 'all(.exact_frames == .frames and .smoothed >= 0.9 and .snap_px.count > 3000)'
holds modes.json '.lookahead.snap_px.mean <= .hold.snap_px.mean / 10'
holds modes.json '.extrapolate.snap_px.mean <= .linear.snap_px.mean * 1.1'

llamatron_inputs=$project/profiles/llamatron.inputs
"$burnish" record game/llamatron.prg --tos "$tos" --inputs "$llamatron_inputs" --vbls 3000 -o run.rec \
    --checkpoints states >/dev/null
for art in emulator original; do
    "$burnish" render run.rec -o $art --fps 50 --scale 1 --motion hold --art $art >/dev/null
done
diff -r emulator original
for state in states/*; do
    "$burnish" record "$state" --inputs "$llamatron_inputs" --vbls 3000 -o /dev/null --json >rest.json 2>err
    holds rest.json ".ram_hash == $(jq .hold.ram_hash modes.json)"
    [ ! -s err ] || fail "$(cat err)"
done
[ "$(ls game)" = llamatron.prg ] || fail "the game's folder has changed"

# Gatecrash under TOS lies at another address, and from a floppy it passes through a buffer first.
plays() {
    "$burnish" check "$@" --tos "$tos" --vbls 2500 --json >disk.json
    holds disk.json '.exact_frames == .frames and .objects > 100'
}
plays
mformat -a -C -f 720 -i Disk.ST ::
mmd -i Disk.ST ::AUTO
mcopy -i Disk.ST "$build/runtime/gatecrash.prg" ::AUTO/GAME.PRG
cp Disk.ST packed.st
hmsa packed.st >/dev/null || true # its status is 1 when all is well
mv packed.msa Packed.Msa
sha1sum Disk.ST Packed.Msa >sums
plays Disk.ST --profile "$project/profiles/gatecrash.lua"
plays Packed.Msa --profile "$project/profiles/gatecrash.lua"
"$burnish" record Packed.Msa --tos "$tos" --profile none --vbls 2500 -o /dev/null --checkpoints disk >/dev/null
"$burnish" record disk/000150.ckp --profile none --vbls 2500 -o /dev/null --json >rest.json 2>err
holds rest.json ".ram_hash == $(jq .ram_hash disk.json)"
[ ! -s err ] || fail "$(cat err)"
sha1sum --quiet -c sums
nothing_is_left
