# shellcheck shell=bash
# Sourced by each test that plays in a real window.
# shellcheck source=tests/cli/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# X11 and Mesa keep memory to the end, in libraries that are unloaded before it could be told whose.
export ASAN_OPTIONS=detect_leaks=0

start_display

find_window() {
    window=$(xdotool search --onlyvisible --name ' - Burnish' 2>/dev/null)
}
start() {
    "$burnish" play --json "$@" >play.json 2>err &
    game=$!
    started+=("$game")
    eventually find_window
    xdotool windowfocus --sync "$window"
}
title_has() {
    [[ $(xdotool getwindowname "$window" 2>/dev/null) == *"$1"* ]]
}
# press KEY WORDS: and wait for the title to say so.
press() {
    xdotool key "$1"
    eventually title_has "$2"
}
# has_loaded RECORDING: a state has been loaded while it was being made.
has_loaded() {
    "$burnish" inspect "$1" --json 2>/dev/null | jq -e '.loads > 0' >/dev/null
}
capture() {
    import -silent -window "$window" "$1"
}
# shows CONDITION [CROP]: an ImageMagick condition on the window's pixels.
shows() {
    capture now.png
    [ "$(convert now.png -crop "${2:-100%}" +repage -format "%[fx:$1]" info:)" = 1 ]
}
looks_like() {
    capture now.png
    (($(largest_difference now.png "$1") <= 2))
}
differs_from() {
    ! looks_like "$1"
}
