#!/usr/bin/env bash
# No save is lost to a checkpoint, to a second copy of the game, or to another emulator's.
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"
export SDL_VIDEODRIVER=dummy
play=("$burnish" play --scale 1 --renderer cpu)
printf '20 right\n' >held.inputs
held=$work/held.inputs

objects_of() {
    "$burnish" inspect "$1" --frame "$("$burnish" inspect "$1" --json | jq .frames)" --json |
        jq '[.quads[] | select(.class == "object") | {x: (.x - .origin_x), y: (.y - .origin_y)}] | sort_by(.y)'
}
# shows STARTS FRAMES GAME: the ROM counts its starts, and the frames in which Right was held.
shows() {
    status_is 0 "$burnish" record "${3:-game.gb}" --vbls 40 --saves saves -o run.rec
    objects_of run.rec >shown.json
    holds shown.json "[.[0].y / 16, .[0].x] == [$1, $2]"
}
# make_save FILE STARTS FRAMES, both below 8.
make_save() {
    printf '%b' "\\102\\00$2\\00$3" >"$1"
    truncate -s 8K "$1"
}
saves() {
    status_is 0 "$burnish" saves game.gb --saves saves --json "$@"
}
begin() {
    cp "$roms/battery.gb" game.gb
}

case_a_strangers_checkpoint() {
    begin
    "$burnish" record game.gb --inputs "$held" --vbls 175 -o theirs.rec --checkpoints theirs >/dev/null
    shows 1 0
    status_is 0 "${play[@]}" theirs/000150.ckp --inputs "$held" --vbls 175 --saves saves
    shows 2 0
    saves
    saves --restore "$(jq '.versions[] | select(.kind == "apart").number' out)"
    shows 2 155
}

case_two_copies_at_once() {
    begin
    "${play[@]}" game.gb --inputs <(echo "100 right") --vbls 110 --saves saves >/dev/null 2>slow.err &
    started+=($!)
    eventually compgen -G 'saves/*.json' >/dev/null
    kill -STOP $!
    shows 2 0
    kill -CONT $!
    wait $!
    grep -q -- "--restore 2" slow.err || fail "$(cat slow.err)"
    shows 3 0
    saves --restore 2
    shows 2 10
}

case_earlier_versions() {
    begin
    for starts in 1 2 3; do shows $starts 0; done
    saves --restore 1
    holds out '[.versions[].number] == [3, 2, 1]'
    shows 2 0
    truncate -s 10 saves/*.json
    refuses 1 "'burnish saves GAME' lists" check game.gb --saves saves
    saves --restore 3
    shows 4 0
    refuses 1 "no version 99" saves game.gb --saves saves --restore 99
}

case_checkpoints_of_another_game_in_the_same_folder() {
    for rom in split shuffle; do
        "$burnish" record "$roms/$rom.gb" --vbls 155 -o run.rec --checkpoints states >/dev/null
        cp states/000150.ckp $rom.ckp
    done
    cmp split.ckp states/.earlier/000150/1.ckp
}

case_a_save_that_cannot_be_written() {
    begin
    refuses 1 "saves are not kept" check game.gb --vbls 10 --saves /proc/no/saves
    refuses 1 "saves are not kept" record game.gb --vbls 60 --saves /proc/no/saves -o run.rec
    status_is 1 "${play[@]}" game.gb --vbls 60 --saves /proc/no/saves --json
    holds out '.vbls == 60'
}

case_other_emulators_names() {
    for pair in GAME.GB:GAME.SAV game.gb:Game.srm game.gbc:game.gbc.sav; do
        cp "$roms/battery.gb" "${pair%:*}"
        make_save "${pair#*:}" 5 7
        shows 6 7 "${pair%:*}"
        rm -r saves "${pair%:*}" "${pair#*:}"
    done
    begin
    make_save game.sav 3 4
    zip -qm both.zip game.gb game.sav
    shows 4 4 both.zip
    shows 5 4 both.zip
}

case_a_save_that_arrives_later() {
    begin
    shows 1 0
    make_save game.sav 5 7
    cp game.sav pristine
    shows 6 7
    says "game.sav, which is newer"
    # A copy of the folder gives it a new date, and nothing else.
    touch game.sav
    shows 7 7
    [ ! -s err ] || fail "$(cat err)"
    cmp game.sav pristine
    saves --restore 1
    shows 2 0

    make_save game.srm 4 4
    touch -d 2001-01-01 game.srm
    shows 3 0
    says "game.srm is not used"
    saves --import game.srm
    shows 5 4
}

case_a_save_that_cannot_be_used_is_named() {
    begin
    printf '#RZIPv\001#%0100d' 0 >game.srm
    shows 1 0
    says "game.srm is not used: RetroArch has packed it"
}

case_a_save_goes_back_out() {
    begin
    refuses 1 "has no save yet" saves game.gb --export game.sav
    shows 1 0
    saves --export game.sav
    [[ $(stat -c %s game.sav) = 8192 && $(od -An -tx1 -N3 game.sav) = " 42 01 00" ]] || fail "$(od game.sav)"
    shows 2 0
    touch game.sav
    shows 3 0
    saves --export game.sav
    make_save game.sav 7 7
    refuses 1 "left alone" saves game.gb --saves saves --export game.sav
    refuses 1 "left alone" saves game.gb --saves saves --export game.gb
}

# Each says day 3, 05:20, as of two hours ago.
case_clocks() {
    cp "$roms/clock.gb" .
    then=$(($(date +%s) - 7200))
    start=$((then - (3 * 24 + 5) * 3600 - 20 * 60))
    while read -r file layout values; do
        make_save clock.sav 0 0
        python3 -c "import struct, sys; sys.stdout.buffer.write(struct.pack('$layout', $values))" >>"$file"
        "${play[@]}" clock.gb --vbls 20 --record run.rec >/dev/null 2>err
        objects_of run.rec >shown.json
        holds shown.json 'map(.x) | .[0] >= 20 and .[0] < 30 and .[1:] == [7, 3, 66]'
        "$burnish" verify run.rec >/dev/null
        rm -rf .local clock.rtc
    done <<END
clock.sav <10IQ 0,20,5,3,0, 0,2,1,3,0, $then
clock.sav <10II 0,20,5,3,0, 0,2,1,3,0, $then
clock.sav <5BQ 0,20,5,3,0, $then
clock.rtc <10IQ 0,20,5,3,0, 0,2,1,3,0, $then
clock.rtc <10B6xQ8x 0,20,5,3,0, 0,2,1,3,0, $then
clock.rtc >I $start
clock.rtc <Q $start
END
    echo "half past five" >clock.rtc
    status_is 0 "$burnish" check clock.gb --vbls 2
    says "the clock in clock.rtc has a form that Burnish does not know"
}

run_cases
