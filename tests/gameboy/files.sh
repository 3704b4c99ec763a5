#!/usr/bin/env bash
# Cartridges as people have them.
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"
rom=$roms/split.gb
wanted=$("$burnish" check "$rom" --vbls 30 --json | jq .state_hash)

plays() {
    "$burnish" record "$1" --vbls 30 -o run.rec --json >run.json
    holds run.json ".state_hash == $wanted"
    "$burnish" verify run.rec >/dev/null
}

case_other_endings() {
    for name in game.cgb GAME.SGB game.dmg; do
        cp "$rom" $name
        plays $name
    done
}

case_no_padding() {
    for size in 16384 5000; do
        head -c $size "$rom" >game.gb
        plays game.gb
    done
    # It ends with its header's checksum, and has nothing to run.
    head -c $((0x14e)) "$rom" >game.gb
    "$burnish" check game.gb --vbls 5 >/dev/null
}

case_neither_logo_nor_checksum() {
    cp "$rom" game.gb
    dd if=/dev/zero of=game.gb bs=1 seek=$((0x104)) count=48 conv=notrunc status=none
    printf '\377' | dd of=game.gb bs=1 seek=$((0x14d)) conv=notrunc status=none
    "$burnish" check game.gb --vbls 30 --json >run.json
    holds run.json '.objects > 50'
    seq 1000 >page.gb
    refuses 1 "page.gb is not a Game Boy cartridge: it is text" check page.gb
}

case_a_zip_under_a_cartridges_name() {
    zip -qj game.zip "$rom"
    mv game.zip game.gb
    plays game.gb
    "$burnish" record game.gb --vbls 155 -o run.rec --checkpoints states >/dev/null
    "$burnish" check states/000150.ckp --vbls 160 >/dev/null
}

case_a_zip_whose_names_begin_with_a_dot_and_a_slash() {
    python3 - "$rom" <<'END'
import sys, zipfile
with zipfile.ZipFile("game.zip", "w") as archive:
    archive.writestr("./", "")
    archive.writestr("./._game.gb", "what a Mac adds")
    for name in "./roms//game.gb", "./web/the same again.gb":
        archive.writestr(name, open(sys.argv[1], "rb").read())
END
    plays game.zip
}

run_cases
