#!/usr/bin/env bash
# Little ends a game that is being played.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
export SDL_VIDEODRIVER=dummy
play=("$burnish" play --scale 1 --renderer cpu --motion hold --json)
rom=$build/tests/gameboy/roms/split.gb

has_vbls() {
    "$burnish" inspect run.rec --json 2>/dev/null | jq -e ".vbls >= $1" >/dev/null
}
has_said() {
    grep -qF "$1" err
}

case_a_recording_that_cannot_be_written() {
    "$burnish" record "$rom" --vbls 200 -o whole.rec >/dev/null
    status_is 1 prlimit --fsize=$(($(stat -c %s whole.rec) / 2)) "${play[@]}" "$rom" --vbls 200 --record run.rec
    says "the recording ends here"
    holds out '.vbls == 200 and (.error | contains("run.rec"))'
    has_vbls 50
}

case_checkpoints_that_cannot_be_written() {
    touch states
    status_is 1 "${play[@]}" "$rom" --vbls 170 --checkpoints states
    holds out '.vbls == 170'
}

case_a_fault_in_the_profile() {
    echo 'return { api = 1, name = "Slip", fixed = true, hooks = {}, on_vbl = function() slip() end }' >slip.lua
    status_is 0 "${play[@]}" --profile slip.lua --vbls 30
    says "slip.lua:1:"
    holds out '.vbls == 30'
}

case_a_hatari_that_is_held_up() {
    "${play[@]}" --vbls 200 --record run.rec >out 2>err &
    started+=($!)
    eventually has_vbls 50
    pkill -STOP -P $! hatari
    sleep 7 # longer than a Hatari may hang
    pkill -CONT -P $! hatari || fail "$(cat err)"
    wait $! || fail "$(cat err)"
    says "Hatari is held up"
    holds out '.vbls == 200'
}

case_the_player_may_leave_while_hatari_is_held_up() {
    "${play[@]}" --record run.rec >out 2>err &
    started+=($!)
    eventually has_vbls 50
    pkill -STOP -P $! hatari
    eventually has_said "Hatari is held up"
    kill -TERM $!
    wait $! || fail "$(cat err)"
    nothing_is_left
}

case_nohup() {
    nohup "$burnish" record --vbls 1000 -o run.rec >out 2>err &
    started+=($!)
    eventually has_vbls 50
    kill -HUP $!
    wait $! || fail "$(cat err)"
    has_vbls 1000
}

run_cases
