#!/usr/bin/env bash
# F5 and F9, in a real window.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "$0")/xvfb.sh"
roms=$build/tests/gameboy/roms
states=.local/share/burnish/states
pause_key=p save_key=F5 load_key=F9

open_game() {
    start "$@" --scale 2 --renderer cpu --motion hold --capture none --record run.rec
    eventually has_recorded
    press $pause_key paused
}
has_recorded() {
    "$burnish" inspect run.rec --json 2>/dev/null | jq -e ".vbls >= 50 and (.complete | not)" >/dev/null
}
quit() {
    xdotool key alt+q
    wait "$game" || fail "$(cat err)"
    rm run.rec
}
count_states() {
    find $states -name '*.ckp' ! -path '*.left*' ! -name '*.undo.ckp' 2>/dev/null | wc -l
}
has_states() {
    [ "$(count_states)" = "$1" ]
}
save_state() {
    local before
    before=$(count_states || true)
    xdotool key $save_key
    eventually has_states $((before + 1))
}
load_state() {
    xdotool key $load_key
    eventually has_loaded run.rec
}
# ends_as_if_unbroken GAME OPTION...: so the state was its own, and had its files.
ends_as_if_unbroken() {
    start "$@" --scale 1 --renderer cpu --motion hold --capture none --vbls 300 --record run.rec --checkpoints after
    press $pause_key paused
    load_state
    xdotool key $pause_key
    wait "$game" || fail "$(cat err)"
    for way in "$1" after/*.ckp; do
        "$burnish" check "$way" "${@:2}" --motion hold --vbls 320 --json | jq .ram_hash
    done >hashes
    (($(wc -l <hashes) > 1 && $(uniq hashes | wc -l) == 1)) || fail "the state leads elsewhere"
    rm -r after run.rec
}

case_two_games_of_one_name() {
    for name in split shuffle; do
        mkdir $name
        cp "$roms/$name.gb" $name/game.gb
        open_game $name/game.gb
        save_state
        quit
    done
    mv split/game.gb renamed.gb
    ends_as_if_unbroken renamed.gb
}

case_an_earlier_state_comes_back() {
    open_game "$roms/split.gb"
    save_state
    cp $states/*[0-9a-f].ckp first.ckp
    press p "hold)"
    press p paused
    save_state
    quit
    cp $states/*[0-9a-f].ckp second.ckp
    "$burnish" states "$roms/split.gb" --restore 1 --json >list.json
    holds list.json '[.versions[].number] == [2, 1]'
    cmp first.ckp "$(jq -r .current.file list.json)"
    cmp second.ckp "$(jq -r .versions[0].file list.json)"
}

case_the_first_releases_states_move_over() {
    tar -xzf "$project/tests/fixtures/version1/home.tar.gz" clock.ckp clock.gb
    mkdir -p $states other
    cp clock.ckp $states/clock.gb.ckp
    cp clock.ckp $states/mine.ckp
    cp "$roms/split.gb" other/clock.gb
    open_game other/clock.gb
    save_state
    quit
    mv clock.gb renamed.gb
    open_game renamed.gb
    load_state
    quit
    cmp clock.ckp "$states/$(sha1sum <renamed.gb | cut -c1-40).ckp"
    [[ ! -e $states/clock.gb.ckp && -e $states/mine.ckp ]] || fail "$(ls $states)"
}

case_the_games_folder_moves() {
    pause_key=alt+p save_key=alt+s load_key=alt+l
    mkdir $'caf\xe9'
    cp "$build/tests/machine/reader.prg" $'caf\xe9'
    printf '\001\000' >$'caf\xe9/data.dat'
    truncate -s 360K $'caf\xe9/disk.st'
    open_game $'caf\xe9/reader.prg' --disk $'caf\xe9/disk.st' --tos none --profile none
    save_state
    quit
    mv $'caf\xe9' moved
    ends_as_if_unbroken moved/reader.prg --disk moved/disk.st --tos none --profile none
}

case_the_window_tells_of_a_save_that_is_not_kept() {
    start "$roms/battery.gb" --scale 3 --renderer cpu --palette grey --saves /proc/no/saves
    # The alert's heading is the only colour in the picture.
    eventually shows 'maxima.r > 0.9 && minima.b < 0.2 && mean.r > mean.b - 0.02 && mean.r != mean.b' 100%x25%+0+0
    xdotool key alt+q
    if wait "$game"; then fail "status 0"; fi
    says "the game's saves are not kept"
}

run_cases
