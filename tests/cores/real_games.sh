#!/usr/bin/env bash
# A game that no one here wrote, named by the second argument.
folder=$(realpath -m "${BURNISH_GAMES:-/nonexistent}")
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

inputs=console least=0.7
if [[ $2 = helmet* ]]; then
    inputs=helmet least=0.3
    export BURNISH_CORES=$folder/cores
fi
if [ ! -f "$folder/$2" ] || [ ! -d "${BURNISH_CORES:-/}" ]; then
    echo "skipped: BURNISH_GAMES does not name a folder with $2 and its core"
    exit 77
fi
for mode in hold lookahead; do
    "$burnish" check "$folder/$2" --inputs "$project/games/core_inputs/$inputs.inputs" --vbls 2000 --motion $mode --json
done | jq -s . >modes.json
holds modes.json '.[0].state_hash == .[1].state_hash and all(.exact_frames == .frames)'
holds modes.json ".[1] | .arrived > $least and .foreseen > 1900 and .foreseen_rightly == .foreseen"
