#!/usr/bin/env bash
# Rewind, fast-forward and single frames, in a real window.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "$0")/xvfb.sh"

length() {
    "$burnish" inspect run.rec --json 2>/dev/null | jq '.vbls // 0'
}
is_past() {
    (($(length) > $1))
}

start --scale 1 --renderer cpu --record run.rec
xdotool keydown Control_L keydown f
eventually is_past 500
xdotool keyup f keyup Control_L
press p paused
# The recording is cut back only as the key is let go.
is_cut_back() {
    xdotool keydown b sleep 1 keyup b
    (($(length) < 400))
}
eventually is_cut_back
title_has paused || fail "the pause has ended"
press p "lookahead)"
eventually is_past 450
xdotool key n n n
eventually title_has paused
xdotool keydown b sleep 0.2 key alt+q keyup b
wait "$game" || fail "$(cat err)"
"$burnish" verify run.rec --json >verify.json
holds verify.json '.same and .complete and .vbls > 100'

