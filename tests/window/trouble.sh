#!/usr/bin/env bash
# Whatever is wrong, the window stays, and says what it is.
# shellcheck source=tests/window/driven.sh
. "$(dirname "$0")/driven.sh"

leave_game() {
    open_menu
    choose "Another game"
    page_is Burnish
}

case_no_display() {
    DISPLAY='' status_is 2 "$burnish"
    says "Usage:"
    DISPLAY='' status_is 1 "$burnish" lost.gb
    says lost.gb
}

case_many_files_with_any_names() {
    mkdir -p games/deep
    (cd games && seq -f 'game %g.gb' 20000 | xargs -d '\n' touch)
    (cd games/deep && touch '<b>&amp;%s.GB' ゼルダ.nes Éclair.gba $'caf\xe9.gb' notes.txt .hidden.gb)
    ln -s .. games/deep/loop
    open_window
    tell "drop $PWD/games"
    eventually on_screen '.subtitle == "20004 games in your folders"'
    has_item '<b>&amp;%s'
    xdotool type ecl
    sent=$((sent + 3))
    eventually on_screen '.items[.focus].label == "Éclair" and .subtitle == "1 game in your folders matches"'
    tap Return a
    has_item "Éclair.gba is empty"
    choose Close
    choose "Open a file"
    choose games
    has_item "game 2.gb"
    mv games gone
    quit
    open_window
    has_item "games cannot be read: No such file"
    quit
}

case_a_game_that_has_moved_and_a_damaged_state() {
    cp "$roms/split.gb" first.gb
    open_window ./first.gb --scale 2
    hit F5
    leave_game
    mv first.gb second.gb
    choose first
    has_item "has been moved or deleted"
    choose "Go on"
    plays first
    leave_game
    for state in "$data"/states/*.ckp; do
        printf damage | dd of="$state" bs=1 seek=40 conv=notrunc status=none
    done
    choose "Open a file"
    choose second.gb
    has_item "is damaged"
    choose "Start from the beginning"
    plays second
    open_menu
    choose States
    eventually on_screen '.items[0].value == "Damaged"'
    choose "Slot 1"
    choose Load
    eventually grep -q "the state is not loaded" err
    plays second
    quit
}

case_damaged_lists_and_settings() {
    mkdir -p "$data" .config/burnish
    echo '{"burnish_library": 1, "rec' | tee broken >"$data/library.json"
    echo '{"burnish_choices": 2}' | tee later >"$data/choices.json"
    open_window
    has_item "library.json is damaged"
    has_item "choices.json is from a later Burnish"
    choose Close
    choose Settings
    choose Volume
    quit
    cmp broken "$data/.earlier/library/1.json"
    cmp later "$data/choices.json"
    printf '[play]\nmotion = smooth\n' >.config/burnish/settings.ini
    open_window
    has_item "settings.ini:2: motion takes"
    quit
}

case_what_is_dropped() {
    echo text >notes.txt
    open_window lost.gb --scale 2
    has_item "lost.gb"
    tell "drop $roms/split.gb"
    plays split
    tell "drop $PWD/notes.txt"
    eventually grep -q "is not a game" err
    is_in_play split || fail "that has ended the game"
    tell "drop $roms/shuffle.gb"
    plays shuffle
    quit
    (($(find "$data/states" -name '*.left.ckp' | wc -l) >= 1)) || fail "no place is kept"
}

# Without a real one, only a TOS that does not work can be tried.
case_the_first_game_that_needs_a_tos() {
    cp "$build/tests/machine/echo.prg" .
    echo junk >wrong.img
    open_window play echo.prg --scale 1
    has_item emutos.sourceforge.io
    choose "Choose the file"
    choose wrong.img
    has_item "wrong.img is not a TOS ROM image"
    ! grep -qs wrong.img "$data/choices.json" || fail "it is remembered"
    if [ -f "${BURNISH_GAMES:-}/etos192uk.img" ]; then
        tell "drop $BURNISH_GAMES/etos192uk.img"
        plays echo
        quit
        open_window play echo.prg --scale 1
        plays echo
    fi
    quit
}

run_cases
