#!/usr/bin/env bash
# Which core a game runs in, and with which options.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"

runs_in() {
    status_is 0 "$burnish" cores "${@:2}"
    grep -qF -- "$1" out || fail "no '$1' in: $(head -3 out)"
}

case_a_missing_core_names_its_package() {
    echo NES >Game.NES
    echo SEGA >game.md
    refuses 1 "apt install libretro-nestopia" play Game.NES
    refuses 1 "such as genesis_plus_gx" check game.md
    refuses 1 "the core snes9x is not installed" check "$game" --core snes9x
}

case_cores_are_found_where_retroarch_has_them() {
    unset BURNISH_CORES
    mkdir -p .config/retroarch "my cores" .var/app/org.libretro.RetroArch/config/retroarch/cores
    refuses 1 "is not a game that Burnish opens" check "$game"
    cp "$toy" .var/app/org.libretro.RetroArch/config/retroarch/cores/
    runs_in .var/app "$game"
    cp "$toy" "my cores/"
    printf '\357\273\277libretro_directory = "~/my cores"\r\n' >.config/retroarch/retroarch.cfg
    runs_in "my cores/toy_libretro.so" "$game"
}

case_our_own_machines_stay_the_default() {
    local rom=$build/tests/gameboy/roms/split.gb
    run check "$rom" --vbls 20
    holds run.json '.explained > 0.9'
    runs_in "runs in Toy" "$rom" --core TOY
    refuses 2 "and not in a core" check "$rom" --core-option toy_format=rgb565
    refuses 2 "no model of ST" check "$game" --machine ste
}

case_options_come_from_the_settings_and_the_command_line() {
    mkdir -p .config/burnish
    echo odd >game.odd
    printf '[Cores]\r\n.ODD = toy\r\n[core.Toy]\r\nTOY_FORMAT = RGB565\r\ntoy_sound = 0\r\n' >.config/burnish/settings.ini
    runs_in "toy_format = rgb565" game.odd
    runs_in "toy_format = 0rgb1555" game.odd --core-option "toy_format = 0rgb1555"
    grep -q "toy_sound = 0" out || fail "the other setting is lost"
    refuses 2 "Toy has no option 'speed'" check "$game" --core-option speed=2
    refuses 2 "takes 'off', 'on', not 'yes'" check "$game" --core-option toy_keyboard=yes
    refuses 2 "takes NAME=VALUE" check "$game" --core-option toy_keyboard
}

run_cases
