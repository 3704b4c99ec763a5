#!/usr/bin/env bash
# A whole level, drawn with a pack and at both resolutions.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

# The backdrop wraps about five times in this run.
"$burnish" record -o run.rec --inputs "$demo_inputs" --vbls 4200 >/dev/null
"$burnish" pack dump run.rec -o dump >/dev/null 2>&1
render() {
    "$burnish" render run.rec --from 30 --every 331 --renderer cpu -o "$@" >/dev/null
}
render original --art original
render dumped --pack dump
diff -r original dumped || fail "a dump is not drawn as the original art is"

# distance A.png B.png SHIFT: how unlike they are at the game's resolution, once B is rolled.
distance() {
    convert \( "$1" -scale 25% \) \( "$2" -roll "$3" -scale 25% \) -compose difference -composite \
        -format '%[fx:round(mean*100000)]' info:
}
"$burnish" pack upscale dump >/dev/null 2>&1
render built_in --no-channels
render packed --no-channels --pack dump
for picture in original/*; do
    for hd in built_in packed; do
        other=$hd/${picture#original/}
        in_place=$(distance "$picture" "$other" +0+0)
        for shift in +2+0 -2+0 +0+2 +0-2; do
            ((in_place < $(distance "$picture" "$other" $shift))) || fail "$other lies better at $shift"
        done
        ((in_place > 0 && in_place < 2000)) || fail "$other is $in_place from the original"
    done
done

jq '.game = "Other" | .fingerprints = []' dump/pack.json >other.json
mv other.json dump/pack.json
refuses 1 "for another game: Other, not Gatecrash" render run.rec -o out --pack dump
