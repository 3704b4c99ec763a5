#!/usr/bin/env bash
# A game that we did not write, through xbrzscale and the check.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/../cli/common.sh"

games=${BURNISH_GAMES:-}
if [ ! -f "$games/llamatron.prg" ]; then
    echo "Skipped: BURNISH_GAMES does not name a folder with Llamatron and EmuTOS"
    exit 77
fi

"$burnish" record "$games/llamatron.prg" --tos "$games/etos192uk.img" -o run.rec \
    --inputs "$project/profiles/llamatron.inputs" --vbls 860 >/dev/null
"$burnish" pack dump run.rec -o art >/dev/null
"$burnish" pack upscale art --with 'xbrzscale 4 {in} {out}' >/dev/null
"$burnish" pack check art --json >check.json
holds check.json '.ok and .at_1x == 0 and .unexamined == 0'
holds check.json '.entries > 200'
