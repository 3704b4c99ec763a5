#!/usr/bin/env bash
# api.sh BUILD [heavy]: the C API's limits, under a cap.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

PROGRAM=$build/tests/limits/api_limits
if [ -z "${2:-}" ]; then
    "$burnish" 'the_most_*'
else
    for test in the_largest_image the_largest_picture the_largest_recorded_frame; do
        CAP_MIB=4096 "$burnish" "${test}_*"
    done
    PROGRAM=$build/burnish CAP_MIB=4096 "$burnish" inspect large.rec --frame 1 --json >frame.json
    holds frame.json '.quads | length == 1'
fi
