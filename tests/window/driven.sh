# shellcheck shell=bash
# Sourced by each test of the library and the menu. They use the program with driver.c in it.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/xvfb.sh"
# shellcheck disable=SC2034
roms=$build/tests/gameboy/roms data=.local/share/burnish
device=keyboard
# SDL drops a click that a busy program reads together with the gain of its focus.
export SDL_MOUSE_FOCUS_CLICKTHROUGH=1

# open_window [ARGUMENT...]
open_window() {
    rm -f commands screen.json
    mkfifo commands
    echo 0 >taken
    sent=0
    "$build/burnish-driven" "$@" >out 2>err &
    game=$!
    started+=("$game")
    exec 4<>commands
    eventually find_window
    xdotool windowfocus --sync "$window"
    [ "$device" = keyboard ] || tell plug
}
has_taken() {
    (($(<taken) >= sent)) || ! kill -0 "$game" 2>/dev/null
}
count_and_wait() {
    sent=$((sent + $1))
    eventually has_taken
}
tell() {
    printf '%s\n' "$@" >&4
    count_and_wait $#
}
# hit KEY: a chord counts for each of its keys.
hit() {
    local pluses=${1//[^+]/}
    xdotool key "$1"
    count_and_wait $((${#pluses} + 1))
}
# tap KEY BUTTON: whichever the device has.
tap() {
    if [ "$device" = keyboard ]; then hit "$1"; else tell "down $2" "up $2"; fi
}
# tap_with_back KEY BUTTON
tap_with_back() {
    if [ "$device" = keyboard ]; then hit "$1"; else tell "down back" "down $2" "up $2" "up back"; fi
}
# on_screen CONDITION: a jq condition on the page.
on_screen() {
    jq -e "$1" screen.json >/dev/null 2>&1
}
page_is() {
    eventually on_screen ".title == \"$1\""
}
has_item() {
    eventually on_screen "any(.items[]; .label | contains(\"$1\"))"
}
# reach LABEL: with the arrows, by where it is on the screen.
reach() {
    has_item "$1"
    local way tries
    for tries in {1..60}; do
        way=$(jq -r --arg text "$1" '.items as $all | .focus as $from
            | ($all | map(.label == $text) | index(true) // ($all | map(.label | contains($text)) | index(true))) as $to
            | if $to == $from then "" elif $all[$to].y != $all[$from].y then (if $to > $from then "Down" else "Up" end)
              elif $to > $from then "Right" else "Left" end' screen.json)
        [ -n "$way" ] || return 0
        tap "$way" "dp${way,}"
    done
    fail "'$1' is out of reach after $tries steps: $(cat screen.json)"
}
choose() {
    reach "$1"
    tap Return a
}
go_back() {
    tap Escape b
}
open_menu() {
    tap_with_back Escape start
    eventually title_has ", menu)"
}
is_in_play() {
    [[ $(xdotool getwindowname "$window" 2>/dev/null) == "$1"*" - Burnish ("* ]] && ! title_has menu
}
plays() {
    eventually is_in_play "$1"
}
has_ended() {
    wait "$game" || fail "status $?: $(cat err)"
    exec 4>&-
}
quit() {
    xdotool key alt+q
    has_ended
}
