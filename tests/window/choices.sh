#!/usr/bin/env bash
# What is chosen in the menu takes effect, and is there the next time.
# shellcheck source=tests/window/driven.sh
. "$(dirname "$0")/driven.sh"
small=(--scale 2 --renderer cpu)

has_value() {
    eventually on_screen "any(.items[]; .label == \"$1\" and .value == \"$2\")"
}
# click LABEL: and not so soon as to make a double click.
click() {
    has_item "$1"
    read -r x y < <(jq -r --arg text "$1" 'first(.items[] | select(.label == $text)) | "\(.x) \(.y)"' screen.json)
    xdotool mousemove --window "$window" "$x" "$y" sleep 0.6 click 1
    count_and_wait 1
}

case_for_all_games_or_for_one() {
    mkdir -p .config/burnish
    printf '# Mine.\r\n[play]\r\nmotion = linear\r\n' | tee mine >.config/burnish/settings.ini
    open_window "$roms/split.gb" "${small[@]}"
    open_menu
    choose Motion
    choose Interpolate
    go_back
    choose Look
    choose "Keep changes for"
    choose "Original art"
    quit
    cmp mine .config/burnish/settings.ini
    starts_as() {
        open_window "${@:2}" "${small[@]}"
        title_has "$1" || fail "$(xdotool getwindowname "$window")"
        quit
    }
    starts_as "(original, interpolate)" "$roms/split.gb"
    starts_as "(hd, interpolate)" "$roms/shuffle.gb"
    starts_as "(hd, hold)" "$roms/split.gb" --art hd --motion hold
    starts_as "(hd, lookahead)" "$roms/split.gb" --settings none
    "$burnish" settings | grep -q "chosen in the window: motion = interpolate" || fail "settings is silent"
    printf '[play]\nmotion = extrapolate\n' >.config/burnish/settings.ini
    starts_as "(original, extrapolate)" "$roms/split.gb"
}

case_a_handheld_is_green_until_another_look_is_chosen() {
    open_window "$roms/split.gb" "${small[@]}"
    eventually shows 'mean.g > mean.b + 0.05'
    open_menu
    choose Look
    choose Palette
    has_value Palette Grey
    choose Screen
    has_value Screen CRT
    quit
    open_window "$roms/split.gb" "${small[@]}"
    xdotool windowsize "$window" 500 450
    eventually shows 'maxima == 0 && w == 10' 10x450+0+0
    eventually shows 'abs(mean.g - mean.b) < 0.01 && maxima > 0.5'
    quit
}

case_keys_and_buttons() {
    open_window "$roms/split.gb" "${small[@]}"
    tell plug
    open_menu
    choose Keys
    choose "Next motion mode"
    hit r
    eventually on_screen '.message | startswith("R is taken from")'
    choose "Next motion mode"
    tell "down x" "down y" "up y" "up x"
    choose "HD or original art"
    hit Escape
    eventually on_screen '.message | startswith("Esc opens the menu")'
    choose "HD or original art"
    hit ctrl+j
    quit
    open_window "$roms/split.gb" "${small[@]}"
    hit i
    press r "(hd, hold)"
    press ctrl+j "(original, hold)"
    tell plug "down x" "down y" "up y" "up x"
    eventually title_has "(original, linear)"
    tell unplug
    eventually on_screen '.message == "The controller of player 1 is gone"'
    title_has ", menu)" || fail "the game goes on without its player"
    quit
}

case_the_mouse_alone() {
    open_window "$roms/split.gb" --scale 4 --renderer gl --palette grey
    xdotool mousemove --window "$window" 300 300 click 3
    count_and_wait 1
    click Motion
    click Linear
    eventually title_has "linear, menu"
    # The row that has the focus is amber.
    eventually shows 'r > 0.9 && b < 0.5' "1x1+$x+$((y - 14))"
    xdotool mousemove --window "$window" 36 41 sleep 0.6 click 1
    count_and_wait 1
    click Resume
    plays split
    eventually shows 'r == b' "1x1+$x+$((y - 14))"
    xdotool click 3
    count_and_wait 1
    click "Keys and controllers"
    xdotool click --repeat 20 --delay 20 5
    eventually on_screen '.items[-1].y < 540'
    xdotool click 3
    count_and_wait 1
    click Quit
    has_ended
}

case_a_machines_options_and_disks() {
    mkdir cores
    cp "$build/tests/cores/toy_libretro.so" cores/
    export BURNISH_CORES=$PWD/cores
    echo A >one.dsk
    echo B >two.dsk
    ls ./*.dsk >both.m3u
    open_window both.m3u --core toy "${small[@]}" --record run.rec
    open_menu
    choose Disks
    choose two.dsk
    open_menu
    has_value Disks "2 of 2"
    choose "This game's options"
    choose Picture
    has_value Picture wide
    choose "Reset the game"
    open_menu
    has_value Disks "1 of 2"
    choose Resume
    sleep 0.3
    quit
    has_loaded run.rec || fail "it was not reset"
    grep -aqE '"toy_picture": ?"wide"' run.rec || fail "it was not reset with the option"
    "$burnish" verify run.rec --core toy >/dev/null
    "$burnish" cores both.m3u --core toy | grep -q "toy_picture = wide" || fail "it is not remembered"
}

case_a_pack() {
    "$burnish" record "$roms/split.gb" -o run.rec --vbls 60 >/dev/null
    "$burnish" pack dump run.rec -o art >/dev/null 2>&1
    find art -name '*.png' -exec mogrify -channel RGB -fill red -colorize 100 {} +
    echo junk >broken.zip
    open_window "$roms/split.gb" "${small[@]}"
    open_menu
    choose Packs
    choose "Add a pack"
    choose broken.zip
    eventually on_screen '(.message | contains("broken.zip")) and (.items | length) == 1'
    choose "Add a pack"
    choose art
    choose "Use this folder"
    eventually on_screen '.items[0] | .label == "art" and .on'
    quit
    open_window "$roms/split.gb" "${small[@]}"
    eventually shows 'mean.r > 2 * mean.g'
    quit
    rm -r art
    open_window "$roms/split.gb" "${small[@]}"
    quit
    says "your packs are left out"
}

case_the_last_half_minute() {
    open_window play "${small[@]}"
    xdotool keydown Control_L sleep 2 keyup Control_L key g alt+q
    has_ended
    ffprobe -v error -show_streams -of json burnish-*.mp4 >video.json
    holds video.json '[.streams[].codec_type] == ["video", "audio"] and .streams[0].width == 640'
    ffmpeg -i burnish-*.mp4 -af volumedetect -f null - 2>&1 | grep -qE 'max_volume: -?[0-3]?[0-9]\.' || fail "it is silent"
    nothing_is_left
}

run_cases
