#!/usr/bin/env bash
# How programs start under a TOS. It needs etos192uk.img, in the folder BURNISH_GAMES.
tos=$(realpath -m "${BURNISH_GAMES:-/nonexistent}/etos192uk.img")
if [ ! -f "$tos" ]; then
    echo "skipped: BURNISH_GAMES does not name a folder with etos192uk.img"
    exit 77
fi
# shellcheck source=tests/cli/st_common.sh
. "$(dirname "$0")/st_common.sh"
booted=(--tos "$tos" --profile "$every_vbl" --vbls 700)

case_a_program_in_auto_has_its_data_at_the_root() {
    mkdir -p disk/Auto
    cp "$programs/reader.prg" disk/Auto/
    cp "$programs/crash.prg" disk/Auto/a.prg
    printf '\001\043' >disk/DATA.DAT
    run disk/Auto/reader.prg "${booted[@]}" --checkpoints states
    ends_with 224466
    run states/000150.ckp --profile "$every_vbl" --vbls 700
    ends_with 224466
    rm disk/Auto/a.prg
    zip -qr disk.zip disk
    run disk.zip "${booted[@]}"
    ends_with 224466
}

case_a_loader_reaches_the_game_and_nothing_runs_before_it() {
    mkdir -p game/auto
    cp "$programs/loader.prg" game/LOADER.PRG
    cp "$programs/reader.prg" game/GAME.PRG
    cp "$programs/crash.prg" game/auto/
    cp "$programs/crash.prg" game/DESK.ACC
    printf '\003\041' >game/DATA.DAT
    run game/LOADER.PRG "${booted[@]}"
    ends_with 664422
}

case_the_medium_resolution() {
    run "$programs/loader.prg" "${booted[@]}" --medium
    [ "$(picture_at 700 %wx%h)" = 640x400 ] || fail "it is not in the medium resolution"
    "$burnish" verify run.rec >/dev/null
}

run_cases
