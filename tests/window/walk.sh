#!/usr/bin/env bash
# Usage: walk.sh BUILD keyboard|pad. An evening's play with that device alone. A state has all that
# was pressed on the way to it, so presses mark the moments.
# shellcheck source=tests/window/driven.sh
. "$(dirname "$0")/driven.sh"
device=$2

mkdir -p Games/more
cp "$roms/split.gb" Games/
cp /usr/share/nes/efp.nes Games/more/
handheld=$data/states/$(sha1sum <Games/split.gb | cut -c1-40)
console=$data/states/$(sha1sum <Games/more/efp.nes | cut -c1-40)
mkdir -p .config/burnish
printf '[play]\nscale = 2\n' >.config/burnish/settings.ini

# marks STATE: the directions that were pressed.
marks() {
    grep -aoE '"inputs": ?\[[][0-9, ]*' "$1" | head -1 | cut -d: -f2 | jq -r '[.[][1] % 16 | select(. > 0)] | unique
        | map({"1": "up", "2": "down", "4": "left", "8": "right"}[tostring]) | join(" ")'
}
has_marks() {
    [ -f "$1" ] && [ "$(marks "$1")" = "$2" ]
}
# The pause lets the game take the press before a menu stops it.
mark() {
    tap "$1" "dp${1,}"
    sleep 0.3
}
rewind_a_little() {
    if [ "$device" = keyboard ]; then
        xdotool keydown b sleep 0.5 keyup b
        count_and_wait 1
    else
        tell "down back" "down dpleft"
        sleep 0.5
        tell "up dpleft" "up back"
    fi
}
# Saves with the device's own key or buttons, and waits for the file.
quick_save() {
    rm -f "$1"
    tap_with_back F5 rightshoulder
    eventually test -f "$1"
}
is_rewound() {
    rewind_a_little
    quick_save "$handheld.2.ckp"
    has_marks "$handheld.2.ckp" ""
}
open_states() {
    open_menu
    choose States
}

open_window --windowed
page_is Burnish
choose "Add a folder"
choose Games
choose "Add this folder"
choose split
plays split

open_states
choose "Slot 1"
has_item "Undo the save in slot 1"
choose "Slot 2"
eventually on_screen '.items[0:3] | map([.picture, .value[0:5]]) == [[true, "Today"], [true, "Today"], [false, "Empty"]]'
go_back
choose Resume
plays split

mark Left
quick_save "$handheld.2.ckp"
has_marks "$handheld.2.ckp" left || fail "the press has not reached the game"
eventually is_rewound
mark Right

open_states
choose "Slot 1"
choose Load
eventually has_marks "$handheld.undo.ckp" right
plays split
mark Up
open_states
choose "Undo the last load"
eventually has_marks "$handheld.undo.ckp" up
plays split

open_menu
choose "Another game"
page_is Burnish
has_marks "$handheld.left.ckp" right || fail "it was left at: $(marks "$handheld.left.ckp")"
choose Search
choose F
choose P
eventually on_screen '.title == "Search: FP" and .items[-1].label == "efp" and .items[-2].label == "In your folders"'
choose Done
choose efp
plays efp
mark Down
open_menu
choose Quit
has_ended

open_window --windowed
eventually on_screen '[.items[] | select(.picture).label] == ["efp", "split", "Gatecrash"] and .items[.focus].label == "efp"'
for name in efp split; do
    choose $name
    choose "Go on"
    plays $name
    mark Up
    open_menu
    choose "Another game"
    page_is Burnish
done
choose Quit
has_ended
has_marks "$console.left.ckp" "up down" || fail "the console went on from: $(marks "$console.left.ckp")"
has_marks "$handheld.left.ckp" "up right" || fail "the handheld went on from: $(marks "$handheld.left.ckp")"
[ ! -s err ] || fail "$(cat err)"
nothing_is_left
