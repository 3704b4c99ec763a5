#!/usr/bin/env bash
# Plays the toy in a real window.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "$0")/../cli/xvfb.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"
toy_game=$game

# tap KEY...
tap() {
    xdotool keydown "$@" sleep 0.1 keyup "$@"
}
has_state() {
    [ -n "$(find .local -name '*.ckp')" ]
}
quit() {
    xdotool key "$1"
    wait "$game" || fail "$(cat err)"
}

start "$toy_game" --scale 2 --renderer cpu --core-option toy_picture=wide --record run.rec
eventually shows 'abs(w / h - 2) < 0.01'
eventually shows 'r == 1 && b == 0' 4x4+0+0
tap x
tap Return
eventually battery_has pads 0801 "$toy_game"
xdotool key F5
eventually has_state
xdotool key F9
eventually has_loaded run.rec
quit alt+q
notes starts 01 "$toy_game"
! grep -q "played to there again" err || fail "its state was not taken"
notes year "$(printf %02x $(($(date +%Y) - 1900)))" "$toy_game"

start "$toy_game" --scale 2 --renderer cpu --core-option toy_keyboard=on
tap p
eventually battery_has key 70 "$toy_game"
press alt+p paused
kill "$game"
wait "$game" || true

# A file alone is played. On a Greek keyboard, the keys in the places of S and P do as those.
setxkbmap gr
"$burnish" "$toy_game" --scale 1 --renderer cpu --saves saves 2>err &
game=$!
started+=("$game")
eventually find_window
xdotool windowfocus --sync "$window"
tap 39
eventually battery_has pads 0002 "$toy_game"
press 33 paused
xprop -id "$window" _NET_WM_BYPASS_COMPOSITOR >hint
! grep -q '= 1' hint || fail "it asks for the compositor to be switched off"
quit alt+24
no_core_runs || fail "a core is still running"
