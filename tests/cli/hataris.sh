#!/usr/bin/env bash
# Hataris that are unfit, one in which no CPU is found, and files that another version has made.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
others=$build/tests/machine
forge=$build/tests/record/forge

case_an_unfit_hatari_gets_one_message() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nexec hatari "$@"\n' >wrapper
    chmod +x wrapper
    BURNISH_HATARI=./absent refuses 1 "apt install hatari" check
    BURNISH_HATARI=./wrapper refuses 1 "a script that starts Hatari" check
    BURNISH_HATARI=true refuses 1 "not Hatari's own program" check
    BURNISH_HATARI=$others/old_hatari refuses 1 "Hatari 2.3.1 is too old" check
    BURNISH_HATARI=$others/crashing_hatari refuses 1 "Hatari died: Aborted" check
    BURNISH_HATARI=$others/hanging_hatari refuses 1 "Hatari hung" check
    ! pgrep -f "$others/hanging_hatari" || fail "it is still there"
}

case_without_hooks_a_game_plays_saves_and_loads() {
    local demo=(--inputs "$demo_inputs" --vbls 700 --json)
    "$burnish" record "${demo[@]}" -o with.rec >with.json
    export BURNISH_NO_HOOKS=1
    status_is 0 "$burnish" record "${demo[@]}" -o without.rec --checkpoints states
    says "no profile, pilot or probe"
    [ "$(wc -l <err)" = 1 ] || fail "more than one line: $(cat err)"
    holds out ".state_hash == $(jq .state_hash with.json)"
    "$burnish" verify with.rec >/dev/null 2>&1 || fail "its pictures or its sound differ"
    status_is 0 "$burnish" check states/000150.ckp "${demo[@]}" --motion lookahead
    holds out ".ram_hash == $(jq .ram_hash with.json) and .explained == 0 and .arrived > 0.8 and .exact_frames == .frames"
    ! grep -q "played to there again" err || fail "the state did not load"
    refuses 1 "no profile, pilot or probe" pilot
    refuses 1 "no profile, pilot or probe" probe --vbls 50 -o draft.lua
}

# The size of RAM stands for whatever another version does differently.
case_a_checkpoint_of_another_version_is_played_again() {
    "$burnish" record --inputs "$demo_inputs" --vbls 700 -o run.rec --checkpoints states >/dev/null
    "$forge" states/000150.ckp head '{"ram": 2048}' >changed.ckp
    status_is 1 "$burnish" check changed.ckp --vbls 700
    says "RAM is not as it was"
    "$forge" changed.ckp head '{"emulator": "Hatari 2.4.0"}' >older.ckp
    status_is 0 "$burnish" record older.ckp --vbls 700 -o again.rec
    says "saved with Hatari 2.4.0"
    "$burnish" verify again.rec >/dev/null
}

run_cases
