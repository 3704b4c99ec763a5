#!/usr/bin/env bash
# No profile ends play by passing a limit.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

has_said() {
    kill -0 "$player" || fail "play has ended: $(cat err)"
    grep -qF -- "$1" err
}
# saves WORDS BODY
saves() {
    profile edited.lua "$2"
    eventually has_said "$1"
}

profile edited.lua 'if vbl == 25 then print("begun") end'
"$PROGRAM" play "${blank[@]}" --profile edited.lua --motion hold --scale 1 >/dev/null 2>err &
player=$!
started+=("$player")
eventually has_said begun
saves "more than 16384 quads" 'for _ = 1, vbl == 1 and 16385 or 0 do draw.hud({ ink = 0 }) end
    draw.present(video.base)'
saves "edited.lua:2: the profile observes more than 1 MiB" 'observe("a", ("x"):rep(1 << 20))'
saves "edited.lua:2: still running after 3 seconds" '("a"):rep(9999):find(".-.-.-.-b")'
profile edited.lua '' 'notice = table.move({}, 1, math.maxinteger - 1, 2)'
eventually has_said "not reloaded: edited.lua:3: still running after 3 seconds"
saves mended 'if vbl == 5 then print("mended") end'
kill -TERM "$player"
wait "$player" || fail "$(cat err)"
