#!/usr/bin/env bash
# What a profile may use.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

# runs NAME BODY [FIELDS]: to its end, and without a word.
runs() {
    profile "$1.lua" "$2 print('ran')" "${3:-}"
    "$burnish" record "${blank[@]}" --profile "$1.lua" --capture hooks --vbls 3 -o run.rec >/dev/null 2>err || fail "$(cat err)"
    [ "$(uniq err)" = "burnish: profile: ran" ] || fail "$(cat err)"
}
# stops WORDS BODY [FIELDS]
stops() {
    profile past.lua "$2" "${3:-}"
    refuses 1 "$1" record "${blank[@]}" --profile past.lua --vbls 3 -o run.rec
}

# Lua, the profile itself and the string in the making take the rest.
hoard='local kept = {} for i = 1, MIB do kept[i] = ("x"):rep((1 << 20) - 64) end'
runs memory "${hoard/MIB/62}"
stops "needs more than its 64 MiB" "${hoard/MIB/64}"
runs instructions 'for _ = 1, 4998000 do end'
stops "past.lua:2: still running after 5000000 instructions" 'for _ = 1, 5002000 do end'
stops "past.lua:2: still running after 3 seconds" 'while true do ("x"):rep(1 << 23):upper() end'

# A reading takes 5 bytes more than its name and contents.
runs readings 'observe("a", ("x"):rep((1 << 20) - 6))'
stops "past.lua:2: the profile observes more than 1 MiB" 'observe("a", ("x"):rep((1 << 20) - 5))'

# Each call is tried at its limit, and then one past it.
runs calls 'local function try(most, words, call)
        call(most)
        local done, why = pcall(call, most + 1)
        assert(not done and why:find(words, 1, true), why)
    end
    local function line(width, height)
        local pixels = ("\1"):rep(width * height)
        draw.object({ image = image.indexed({ width = width, height = height, pixels = pixels }), addition = true })
    end
    try(16384, "1 to 16384", function(n) line(n, 1) end)
    try(16384, "1 to 16384", function(n) line(1, n) end)
    try(16, "1 to 16", function(n) draw.camera({ number = n }) end)
    try(16, "to 16", function(n) draw.terrain({ ink = 0, camera = n }) end)
    try(7, "1 to 7", function(n) image.planar({ address = 0, width = 16, height = 1, planes = n }) end)
    try(31, "at most 31", function(n) observe(("a"):rep(n), "") end)
    try(511, "at most 511", function(n) draw.condition("a", ("b"):rep(n - 2)) end)
    try(3600, "0 to 3600", channel.clock)
    try(64, "0 to 64", function(n) channel.new():start(channel.clock(1), { scale = n }) end)
    try(8, "at most 8", function(n)
        local nudge = {}
        for i = 1, n do nudge[2 * i] = 1 end
        image.drawn({ nudge = nudge })
    end)
    draw.present(video.base)'
"$burnish" render run.rec -o pictures --fps 50 >/dev/null 2>&1

profile rehearsal.lua '' 'overlays = { { signature = { [0] = "49444c45" }, hooks = { [4] = function()
    for _, turns in ipairs({ 149999, 150000 }) do
        local drawn, why = image.drawn({ nudge = { d0 = (turns - 1) & 0xffff, ["d0.high"] = turns >> 16 } })
        print(2 * turns + 1, drawn and "drawn" or why)
    end
end } } }'
"$burnish" record "${blank[@]}" --profile rehearsal.lua --vbls 5 -o run.rec >/dev/null 2>err
grep -q '299999.drawn' err || fail "$(cat err)"
grep -q '300001.*runs for several frames' err || fail "$(cat err)"

list() {
    echo "(function() local list = {} for i = 1, $1 do list[i] = $2 end return list end)()"
}
overlays() { echo "overlays = $(list "$1" '{ fixed = true, hooks = {} }')"; }
fingerprints() { echo "fingerprints = $(list "$1" '("0"):rep(40)')"; }
# The bytes are nowhere in RAM, so they are an overlay's.
signature() { echo "overlays = { { hooks = {}, signature = $(list "$1" "('5a'):rep($2)") } }"; }
runs lists '' "$(overlays 15), $(fingerprints 64)"
runs signature '' "$(signature 16 64)"
stops "at most 15 overlays" '' "$(overlays 16)"
stops "a list of at most 64" '' "$(fingerprints 65)"
stops "up to 16 pieces" '' "$(signature 17 64)"
stops "4 to 64 bytes" '' "$(signature 16 65)"

# draws NAME COUNT VBLS FAULT: COUNT images of nearly 1 MiB, spread over a frame of so many VBLs.
draws() {
    profile "$1.lua" "local art = image.indexed({ width = 1024, height = 1023, pixels = ('\\1'):rep(1024 * 1023) })
        for _ = vbl, vbl <= $3 and $2 or 0, $3 do draw.hud({ image = art, x = 400 }) end
        if vbl == $3 then draw.present(video.base) end"
    "$burnish" check "${blank[@]}" --profile "$1.lua" --vbls $(($3 + 3)) --json >check.json 2>err
    holds check.json ".exact_frames == .frames and (.hooks[0] | .quads >= $2 - 1 and (.fault // \"\" | $4))"
}
draws vbl32 32 1 'contains("MiB") | not'
draws vbl33 33 1 'contains("more than 32 MiB drawn within one VBL")'
draws frame64 64 3 'contains("MiB") | not'
draws frame65 65 3 'contains("more than 64 MiB drawn in one frame")'
