#!/usr/bin/env bash
# What is shared says nothing of its maker, and what is received reads nothing unasked.
[ -z "${BURNISH_GAMES:-}" ] || BURNISH_GAMES=$(realpath -m "$BURNISH_GAMES")
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
forge=$build/tests/record/forge
roms=$build/tests/gameboy/roms
bare=(--tos none --profile none)
state=states/000150.ckp

# game_in FOLDER: a program that comes to show the first word of DATA.DAT as its backdrop.
game_in() {
    mkdir -p "$1"
    cp "$build/tests/machine/reader.prg" "$1"
    printf '\001\000' >"$1/data.dat"
    truncate -s 360K "$1/disk.st"
}
play_from() {
    "$burnish" record "$1/reader.prg" --disk "$1/disk.st" "${bare[@]}" --vbls 220 -o run.rec \
        --capture none --checkpoints states >/dev/null
}
# ends_with COLOUR CHECKPOINT OPTION...
ends_with() {
    status_is 0 "$burnish" record "${@:2}" --profile none --vbls 220 -o resumed.rec
    ! grep "played to there again" err || fail "Hatari's state was not used"
    "$burnish" render resumed.rec -o last --from 220 --scale 1 --art emulator >/dev/null
    colour=$(convert last/000000.png -format '%[hex:p{0,0}]' info: | cut -c1-6)
    [ "$colour" = "$1" ] || fail "it ends with $colour"
}
as_a_stranger() {
    rm -rf .local
}

case_no_path_and_no_neighbour_is_named() {
    long=alice-$(printf 'long%.0s' {1..20})-alice
    game_in "$long/Downloads"
    touch "$long"/Downloads/{my-secret-tax-return.pdf,SECRET.TXT}
    cp "$project/tests/machine/programs/every_vbl.lua" "$long"
    tos=${BURNISH_GAMES:-/nonexistent}/etos192uk.img
    [ ! -f "$tos" ] || cp "$tos" "$long/tos.img"
    cd "$long"
    mkdir alice-tmp
    for tos in none "$PWD"/*.img; do
        [[ $tos = none || -f $tos ]] || continue
        TMPDIR=$PWD/alice-tmp "$burnish" record "$PWD/Downloads/reader.prg" --disk "$PWD/Downloads/disk.st" \
            --tos "$tos" --profile "$PWD/every_vbl.lua" --vbls 900 -o run.rec --checkpoints states >/dev/null
        "$burnish" record $state --profile "$PWD/every_vbl.lua" --vbls 900 -o resumed.rec --checkpoints again >/dev/null
        for file in states/* again/*; do "$forge" "$file" show; done >unpacked
        ! grep -aioE ".{0,20}(alice|secret|longlong|/usr/).{0,20}" unpacked ./*.rec || fail "that is in them"
        "$burnish" verify run.rec >/dev/null
        "$burnish" verify resumed.rec >/dev/null
    done
    "$burnish" pilot --vbls 20 -o "$PWD/flight" >/dev/null
    ! grep -ral alice flight || fail "the pilot names its folder"
}

case_a_state_of_the_first_release_is_cleaned_when_it_is_saved_again() {
    tar -xzf "$project/tests/fixtures/version1/home.tar.gz" disk1.st disk2.st
    old=$project/tests/fixtures/version1/disks.ckp
    "$forge" "$old" show >unpacked
    grep -aq /usr/share unpacked || fail "the fixture proves nothing"
    "$burnish" record "$old" --disk disk1.st --disk disk2.st --vbls 400 -o run.rec --checkpoints states \
        --profile "$project/tests/machine/programs/every_vbl.lua" >/dev/null 2>&1
    "$forge" states/000300.ckp show >unpacked
    ! grep -aoE "/(usr|tmp)/.{0,20}" unpacked || fail "that is in it"
}

case_hataris_state_cannot_choose_the_drive() {
    game_in game
    play_from game
    mkdir private
    printf '\007\007' >private/data.dat
    ends_with 220000 $state
    for folder in "$PWD/private" "/proc/self/fd/6/drive/../../../private" /proc/self/cwd/private; do
        "$forge" $state drive "$folder" >forged.ckp
        ends_with 000000 forged.ckp
    done
}

case_a_checkpoints_head_cannot_choose_the_drive() {
    game_in game
    play_from game
    game_in private
    printf '\007\007' >private/data.dat
    "$forge" $state head "{\"file\": \"$PWD/private/reader.prg\"}" >forged.ckp
    ends_with 220000 forged.ckp
    as_a_stranger
    ends_with 000000 forged.ckp --disk game/disk.st --game none
    status_is 1 "$burnish" check forged.ckp --profile none --vbls 220
    says "reader.prg needs the files that lay beside it; --game"
}

case_no_other_file_is_opened_for_a_checkpoint() {
    game_in game
    play_from game
    as_a_stranger
    mkfifo trap.st
    "$forge" $state head "{\"disk_files\": [\"$PWD/trap.st\"]}" >forged.ckp
    status_is 1 timeout -s KILL 60 "$burnish" check forged.ckp --profile none
    says "--disk says where"
    "$forge" $state head "{\"tos\": \"$PWD/trap.st\"}" >forged.ckp
    status_is 1 timeout -s KILL 60 "$burnish" check forged.ckp --profile none --disk game/disk.st
    says "needs a TOS"
}

case_a_checkpoint_cannot_claim_another_games_saves() {
    printf '20 right\n' >held.inputs
    "$burnish" record "$roms/battery.gb" --inputs held.inputs --vbls 175 -o run.rec --checkpoints states >/dev/null
    other=$(sha1sum <"$roms/split.gb" | cut -c1-40)
    "$forge" $state head "{\"fingerprint\": \"$other\"}" >forged.ckp
    "$burnish" record forged.ckp --inputs held.inputs --vbls 200 -o run.rec --saves saves >/dev/null
    [ "$(ls saves)" = "$(sha1sum <"$roms/battery.gb" | cut -c1-40).json" ] || fail "$(ls saves)"
}

case_a_folder_may_move() {
    game_in game
    play_from game
    mv game moved
    status_is 1 "$burnish" check $state --disk moved/disk.st --profile none --vbls 220
    says "--game says where"
    ends_with 220000 $state --game moved/reader.prg
    ends_with 220000 $state
    "$burnish" verify run.rec >/dev/null
    # Playing it tells where it is now.
    mv moved again
    "$burnish" check again/reader.prg --disk again/disk.st "${bare[@]}" --vbls 5 >/dev/null
    ends_with 220000 $state
    refuses 1 "is not the file that was recorded" check $state --game "$build/tests/machine/echo.prg"
}

case_of_two_copies_the_right_one_is_found() {
    game_in first
    game_in second
    printf '\000\001' >second/data.dat
    for copy in first second; do
        play_from $copy
        mv run.rec $copy.rec
        mv $state $copy.ckp
    done
    ends_with 220000 first.ckp
    ends_with 000022 second.ckp
    "$burnish" verify first.rec >/dev/null
    "$burnish" verify second.rec >/dev/null
}

case_a_path_need_not_be_utf8() {
    game_in $'caf\xe9'
    mv $'caf\xe9/disk.st' $'caf\xe9/d\xe9.st'
    mv $'caf\xe9/reader.prg' $'caf\xe9/j\xe9u.prg'
    "$burnish" record $'caf\xe9/j\xe9u.prg' --disk $'caf\xe9/d\xe9.st' "${bare[@]}" --vbls 220 -o run.rec \
        --capture none --checkpoints states >/dev/null
    ends_with 220000 $state
    "$burnish" verify run.rec >/dev/null
    # As the first release wrote it.
    "$forge" $state head '{"game": null, "file": null, "disk_files": [null]}' >old.ckp
    ends_with 220000 old.ckp
    "$burnish" record "$roms/split.gb" --vbls 155 -o run.rec --checkpoints cartridge >/dev/null
    "$forge" cartridge/000150.ckp head '{"game": null, "file": null}' >old.ckp
    "$burnish" check old.ckp --vbls 160 >/dev/null
}

run_cases
