#!/usr/bin/env bash
# A core that misbehaves gives a message, and loses no save.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"

# ends_with FAULT WORDS
ends_with() {
    refuses 1 "$2" record "$game" --vbls 100 --saves saves -o "$1.rec" --core-option "toy_fault=$1"
    no_core_runs || fail "a core is still running"
}

# goes_on FAULT WORDS: the game is as without the fault, and the words are said once.
goes_on() {
    run check "$game" --vbls 130 --motion hold
    local hash
    hash=$(jq .state_hash run.json)
    run check "$game" --vbls 130 --saves saves --core-option "toy_fault=$1"
    holds run.json ".state_hash == $hash and .exact_frames == .frames and .arrived > 0.5"
    says "$2"
    [ "$(wc -l <err)" = 1 ] || fail "$(cat err)"
    notes starts 01
    no_core_runs || fail "a core is still running"
}

case_no_game_begins() {
    ends_with refuse "Toy refuses game.toy; it says: this is no toy"
    ends_with gpu "Toy draws with a GPU"
    ends_with crash_on_load "Toy crashed: Segmentation fault"
    ends_with huge "5000 by 96 pixels"
    : >empty.toy
    refuses 1 "empty.toy is empty" check empty.toy
}

case_a_library_is_no_core() {
    echo text >text.so
    refuses 1 "is not a libretro core: it has no retro_api_version" check "$game" --core "$build/tests/cores/no_core.so"
    refuses 1 "text.so is not a libretro core" check "$game" --core text.so
    refuses 1 "cannot read ./absent.so" check "$game" --core ./absent.so
}

case_a_crash_keeps_the_save() {
    ends_with crash "Toy crashed: Segmentation fault"
    notes starts 01
    ends_with quit "Toy has ended the game"
    notes starts 02
}

case_a_hang_keeps_the_save() {
    ends_with hang "Toy hung"
    notes starts 01
}

case_a_crash_ahead_is_predicted() {
    goes_on crash_ahead "predicted from now on, since the core cannot be run ahead: Toy crashed"
}

case_a_hang_ahead_is_predicted() {
    goes_on hang_ahead "Toy hung"
}

case_a_core_with_threads_is_predicted() {
    goes_on thread "it has threads of its own"
}

case_only_the_real_run_writes() {
    goes_on write_ahead "Toy writes a file"
    holds saves/*.json '.files["core/diary"] == "285078"'
    holds run.json '.foreseen > 90'
    run check "$game" --vbls 50 --saves saves --core-option toy_fault=write_ahead
    holds saves/*.json '.files["core/diary"] == "28507828"'
}

case_a_core_does_without_a_gpu() {
    goes_on gpu_or_not "asked for a GPU and got none"
}

case_a_game_cannot_make_its_core_open_the_users_files() {
    grep -q landlock_create_ruleset /proc/kallsyms || return 0
    printf %s /usr/share/nes/efp.nes >list.toy
    run check list.toy --vbls 5 --core-option toy_fault=pry
    echo secret >letter
    printf %s "$PWD/letter" >list.toy
    refuses 1 "Toy refuses" check list.toy --core-option toy_fault=pry
}

case_no_core_outlives_burnish() {
    "$burnish" check "$game" --vbls 10000000 --saves saves >/dev/null &
    started+=($!)
    disown
    eventually battery_has starts 01
    ! no_core_runs || fail "no core is seen to run"
    kill -9 "${started[-1]}"
    eventually no_core_runs
}

run_cases
