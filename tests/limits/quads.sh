#!/usr/bin/env bash
# quads.sh BUILD [FRAMES]: the most quads in a frame, all moving and with no identity.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"
frames=${2:-3}

swarm() {
    profile "$1.lua" "for i = 0, $1 - 1 do
        local art = image.indexed({ width = 2, height = 2, pixels = string.pack('I4', i & 0x0f0f) })
        draw.object({ image = art, x = i % 128 * 2 + vbl % 60, y = i // 128, addition = true })
    end draw.present(video.base)"
}

# In a long trial, a quarter of the size shows whether the cost is in proportion.
for count in ${2:+4096} 16384; do
    swarm "$count"
    "$burnish" record "${blank[@]}" --profile "$count.lua" --vbls $((frames + 2)) -o "$count.rec" >/dev/null
    "$burnish" inspect "$count.rec" --frame "$frames" --json >frame.json
    holds frame.json "[.quads[] | select(.class == \"object\")] | length == $count"
    "$burnish" render "$count.rec" -o "$count" --fps 50 --scale 2 >/dev/null 2>&1
    colours=$(identify -format %k "$count/$(printf %06d "$frames").png")
    ((colours > 8)) || fail "the quads are not drawn"
    "$burnish" check "${blank[@]}" --profile "$count.lua" --vbls $((frames + 2)) --json >check.json
    holds check.json '.exact_frames == .frames'
done
swarm 16385
refuses 1 "more than 16384 quads in one frame" record "${blank[@]}" --profile 16385.lua -o past.rec
