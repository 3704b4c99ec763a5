#!/usr/bin/env bash
# For the same buttons, the port gives the frames that are captured from the 68000, and sounds alike.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
compare=$build/tests/gatecrash/compare_port

"$burnish" record -o demo.rec --inputs "$demo_inputs" --vbls 2000 >/dev/null
"$compare" demo.rec | tee seen.json
holds seen.json '.frames > 480 and .lives_lost == 1 and .cuts == 2 and ([.flashes, .glows, .zooms] | min > 20)'
# Hatari dulls the top octave more than the port does.
holds seen.json '[.louder_db, .octaves_louder_db[:-1][] | fabs] | max < 1'
holds seen.json '.octaves_louder_db[-1] | fabs < 3'

! "$compare" demo.rec 2 2>err || fail "another seed gives the same frames"
grep -q '^step 1 .* differs' err || fail "no difference is named: $(cat err)"
nothing_is_left
