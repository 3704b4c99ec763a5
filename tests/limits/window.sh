#!/usr/bin/env bash
# The library's games, and the videos in the making.
# shellcheck source=tests/window/driven.sh
. "$(dirname "$0")/../window/driven.sh"
ulimit -v $((4 << 20))

case_games() {
    mkdir games
    (cd games && seq -f '%g.gb' 100000 | xargs touch)
    open_window
    tell "drop $PWD/games"
    eventually on_screen '.subtitle == "100000 games in your folders"'
    ! grep -q "Only the first" screen.json || fail "the last game is one too many"
    grep VmHWM "/proc/$game/status"
    quit
    touch games/more.gb
    open_window
    has_item "Only the first 100000 games are listed"
    quit
}

has_encoders() {
    (($(wc -l <encoders) == $1))
}

case_videos() {
    mkdir bin
    printf '#!/bin/sh\necho >>%q\nuntil [ -e %q ]; do sleep 0.1; done\nexec %q "$@"\n' \
        "$PWD/encoders" "$PWD/go" "$(command -v ffmpeg)" >bin/ffmpeg
    chmod +x bin/ffmpeg
    : >encoders
    PATH=$PWD/bin:$PATH open_window "$roms/split.gb" --scale 1
    plays split
    for count in 1 2 3 4 4; do
        sleep 1 # two in one second would be the same
        hit g
        eventually has_encoders "$count"
    done
    sleep 1
    touch go
    quit
    (($(find . -name '*.mp4' -size +1 | wc -l) == 4)) || fail "not all four are made"
}

run_cases
