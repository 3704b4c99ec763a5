#!/usr/bin/env bash
# The most images in a pack, from the game to a ZIP and back into
# play. A quarter as many come first, to show whether the cost is in proportion.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

# Each frame has 4,096 new sprites, hidden so that the blank screen does not prove them wrong.
record_images() {
    profile "$1.lua" "for i = (vbl - 1) * 4096, math.min(vbl * 4096, $1 - $cells) - 1 do
        local pixels = string.pack('I4I4', i & 0x0f0f0f0f, i >> 4 & 0x0f0f0f0f):rep(8)
        draw.object({ image = image.indexed({ width = 8, height = 8, pixels = pixels }), x = i % 64 * 4, y = i // 64 % 64 * 3 })
    end draw.hud({ ink = 0, width = 320, height = 200 }) draw.present(video.base)"
    "$burnish" record "${blank[@]}" --profile "$1.lua" --vbls $(($1 / 4096 + 4)) -o "$1.rec" >/dev/null
}

# The screen at power-on has some images of its own.
cells=0
record_images 0
"$burnish" pack dump 0.rec -o 0 >/dev/null 2>&1
cells=$(jq '.images | length' 0/pack.json)

for count in 16384 65536; do
    record_images $count
    "$burnish" pack dump $count.rec -o $count >/dev/null 2>&1
    "$burnish" pack upscale $count --scale 2 >/dev/null 2>&1
    # As if each were painted, or the ZIP would leave it out.
    find $count/{sprites,residual,variants} -type f -exec chmod a-w {} + 2>/dev/null || true
    jq 'del(.images[].made)' $count/pack.json >painted.json
    mv painted.json $count/pack.json
    "$burnish" pack build $count -o $count.zip >/dev/null 2>&1
    for pack in $count $count.zip; do
        "$burnish" pack check "$pack" --recording $count.rec --json >check.json 2>err || true
        holds check.json ".entries == $count and .unexamined == 0 and .coverage.covered == $count"
    done
    "$burnish" render $count.rec --pack $count.zip --scale 2 --fps 50 -o $count-pictures >/dev/null 2>err
    ! grep -q "the pack" err || fail "$(cat err)"
    "$burnish" play $count.rec --pack $count.zip --scale 2 --json >play.json
    holds play.json ".vbls == $count / 4096 + 4"
done

record_images 65537
"$burnish" pack dump 65537.rec -o 65537 >/dev/null 2>err && fail "one image too many is dumped"
grep -q "at most 65536 images" err || fail "$(cat err)"
jq '.images += [.images[0] | .key = "0000000000000001"]' 65536/pack.json >more.json
mv more.json 65536/pack.json
refuses 1 "at most 65536 images" pack check 65536
refuses 1 "at most 65536 images" pack build 65536 -o past.zip
refuses 1 "at most 65536 images" play 65536.rec --pack 65536
