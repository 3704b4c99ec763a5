#!/usr/bin/env bash
# Packs that are dropped on the window, and clicks on the paused picture.
# shellcheck source=tests/window/driven.sh
. "$(dirname "$0")/driven.sh"
small=(--scale 2 --renderer cpu)
ball=12x12+154+138

paint_red() {
    mogrify -channel RGB -fill red -colorize 100 "$@"
}
is_red() {
    shows 'mean.r > 2 * mean.g' "$@"
}
# make_pack GAME...
make_pack() {
    "$burnish" record "$@" -o run.rec --vbls 160 >/dev/null
    "$burnish" pack dump run.rec -o art >/dev/null 2>&1
    paint_red art/*/????????????????.png
    "$burnish" pack build art -o art.zip >/dev/null 2>&1
}
click_ball() {
    xdotool mousemove --window "$window" 160 144 click 1
    count_and_wait 1
}

case_a_dropped_pack_is_found_from_then_on() {
    make_pack "$roms/counter.gb"
    open_window
    page_is Burnish
    tell "drop $PWD/art.zip" "drop $PWD/art.zip"
    eventually on_screen '.message | contains("counter.gb")'
    [ "$(ls $data/packs)" = art.zip ] || fail "$(ls $data/packs)"
    rm art.zip
    tell "drop $roms/counter.gb"
    plays counter
    eventually is_red
    open_menu
    choose Packs
    choose art.zip
    quit
    open_window play "$roms/counter.gb" "${small[@]}"
    open_menu
    choose Packs
    eventually on_screen '.items[0] | .label == "art.zip" and (.on | not)'
    quit
}

case_a_dropped_pack_brings_its_profile_into_the_running_game() {
    make_pack --profile none
    open_window play "${small[@]}" --record played.rec
    tell "drop $PWD/art"
    eventually has_loaded played.rec
    eventually is_red
    quit
    [ -L $data/packs/art ] || fail "the folder is not linked"
    ! grep "may show nothing" err || fail "it is still said to have another profile"
}

case_a_click_in_a_pause_opens_the_file_and_paint_shows_at_once() {
    mkdir bin
    # shellcheck disable=SC2016 # for the script that is written
    printf '#!/bin/sh\necho "$1" >>opened\n' >bin/xdg-open
    chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH open_window play "$roms/counter.gb" "${small[@]}"
    eventually shows 'standard_deviation > 0.1' 40x40+140+124
    press p paused
    click_ball
    [ ! -e $data/packs ] || fail "one click has started a pack"
    click_ball
    eventually test -s opened
    file=$(echo "$data"/packs/counter-gb-art/sprites/*.png)
    [[ $(<opened) == file://*/"$file" ]] || fail "it opened $(<opened), not $file"
    eventually grep -qF "$file" err
    paint_red "$file"
    eventually is_red $ball
    title_has paused || fail "the pause is over"
    quit
    open_window play "$roms/counter.gb" "${small[@]}"
    eventually is_red $ball
    quit
}

run_cases
