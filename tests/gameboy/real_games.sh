#!/usr/bin/env bash
# A game or a picture test that no one here wrote, named by the second argument.
folder=$(realpath -m "${BURNISH_GAMES:-/nonexistent}")
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"

rom=$folder/$2
[ -f "$rom" ] || rom=$folder/gb/$2
if [ ! -f "$rom" ]; then
    echo "skipped: BURNISH_GAMES does not name a folder with $2"
    exit 77
fi

if [[ $2 == *acid2* ]]; then
    check_all_modes "$rom" --vbls 120
    exit
fi
played=("$rom" --inputs "$project/games/gameboy_inputs/${2%.*}.inputs" --vbls 3600 --json)
"$burnish" check "${played[@]}" >check.json
holds check.json '.exact_frames == .frames and .explained >= 0.99 and .objects > 1000 and .smoothed >= 0.9'
holds check.json '.arrived > 0.5 and .harm < 0.02 and .delay_ms == 0'
"$burnish" record "${played[@]}" -o run.rec >run.json
holds run.json ".state_hash == $(jq .state_hash check.json)"
