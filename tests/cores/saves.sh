#!/usr/bin/env bash
# Batteries, checkpoints and recordings of a core.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"

case_a_save_beside_the_game_is_taken_in_and_left_alone() {
    for ending in srm SAV; do
        rm -rf saves Old.*
        cp "$game" Old.TOY
        printf '\007%031d' 0 | tr 0 '\000' >"Old.$ending"
        sha1sum Old.* >sums
        run check Old.TOY --vbls 5 --saves saves
        run check Old.TOY --vbls 5 --saves saves
        notes starts 09
        [ "$(stat -c %s exported.sav)" = 32 ] || fail "what the toy has no room for is lost"
        sha1sum --quiet -c sums
    done
    printf '\040' >other.srm
    run saves Old.TOY --saves saves --import other.srm
    run check Old.TOY --vbls 5 --saves saves
    notes starts 21
}

# resumes FAULT
resumes() {
    printf '20 right p2:x\n330\n' >run.inputs
    rm -rf states
    run record "$game" --inputs run.inputs --vbls 420 -o run.rec --checkpoints states --core-option "toy_fault=$1"
    local hash
    hash=$(jq .ram_hash run.json)
    run record states/000150.ckp --inputs run.inputs --vbls 420 -o rest.rec
    holds run.json ".ram_hash == $hash"
    run verify rest.rec
}

case_a_checkpoint_goes_on_just_as_the_game_did() {
    for fault in none forgetful stateless thread; do
        resumes $fault
    done
    refuses 2 "has its core's options already" check states/000150.ckp --core-option toy_fault=none
}

case_stored_files_name_their_core_but_load_none() {
    cp "$toy" rare_libretro.so
    run record "$game" --core rare_libretro.so --vbls 310 -o run.rec --checkpoints states
    run inspect run.rec
    holds run.json '.. | objects | select(.core == "rare" and .emulator == "Toy 1.0")'
    ! grep -aq rare_libretro run.rec states/* || fail "its file is named"
    refuses 1 "the core rare is not installed" verify run.rec
    refuses 1 "the core rare is not installed" check states/000150.ckp
    refuses 2 "made with the core rare, and not with toy" verify run.rec --core toy
    run verify run.rec --core rare_libretro.so
    run render run.rec -o pictures --to 2
}

run_cases
