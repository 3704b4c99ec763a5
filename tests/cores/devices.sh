#!/usr/bin/env bash
# Pads, keys, the mouse, disks, the clock and the BIOS, as the toy notes them.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"

# play INPUTS OPTION...
play() {
    printf '%b' "$1" >run.inputs
    run record "${subject:-$game}" --inputs run.inputs --vbls 100 --saves saves -o run.rec "${@:2}"
    run verify run.rec
}

case_each_button_of_each_pad_arrives() {
    local bit=0 name
    for name in b y select start up down left right a x l r l2 r2 l3 r3; do
        rm -rf saves
        play "5 $name P3:${name^^}\n6\n"
        local bytes
        bytes=$(printf %02x%02x $((1 << bit & 255)) $((1 << bit >> 8)))
        notes pads "${bytes}0000${bytes}0000"
        ((++bit))
    done
    rm -r saves
    play '5 fire p2:left p4:fire2\n'
    notes pads 0001400000000100
}

case_a_computer_has_keys_and_a_mouse() {
    play '5 key:lshift key:q fire\n6 mouse:3,0\n10 mouse:right\n11\n' --core-option toy_keyboard=on --core-option port1=mouse
    notes key 51
    notes mouse 0c01
    notes pads 0100
    notes device 02
}

case_disks_are_changed() {
    mkdir set
    echo 1 >set/one.dsk
    echo 2 >"set/two b.dsk"
    printf '\357\273\277#EXTM3U\r\n\r\n one.dsk|First\r\n.\\two b.dsk\t\r\n' >set/Both.M3U
    subject=set/Both.M3U play '10 disk:2\n11\n'
    notes disk 32 set/one.dsk
    holds saves/*.json '.files["core/farewell"] == "32"'
    zip -qj both.zip set/*.dsk
    subject=both.zip play '10 disk:2\n50 disk:1\n'
    notes disk 31 set/one.dsk
    echo '1 disk:3' >third.inputs
    refuses 2 "the game has 2" check set/one.dsk --disk "set/two b.dsk" --inputs third.inputs
    echo '# nothing' >empty.m3u
    refuses 1 "lists no disk" check empty.m3u
    echo absent.dsk >absent.m3u
    refuses 1 "cannot read absent.dsk" check absent.m3u
}

case_a_copiers_header_is_left_out() {
    printf 'H%511sG%32767s' '' '' >game.smc
    run check game.smc --core toy --vbls 5 --saves saves
    notes disk 47 game.smc
}

case_the_date_is_always_the_same() {
    play ''
    notes year 64
}

case_a_bios_is_missed_and_found() {
    mkdir -p .local/share/burnish/info .config/retroarch firmware
    printf 'supported_extensions = "toy"\r\nfirmware_count = 1\r\nfirmware0_path = "toy.rom"\r\nfirmware0_opt = "false"\r\n' \
        >.local/share/burnish/info/toy_libretro.info
    run check "$game" --vbls 5
    says "may need a BIOS that $HOME/.local/share/burnish/system lacks: toy.rom"
    refuses 1 "which lacks toy.rom" check "$game" --core-option toy_fault=refuse
    echo 'system_directory = "~/firmware"' >.config/retroarch/retroarch.cfg
    echo Z >elsewhere.rom
    ln -s ../elsewhere.rom firmware/toy.rom
    run check "$game" --vbls 5 --saves saves
    [ ! -s err ] || fail "$(cat err)"
    notes bios 5a
}

run_cases
