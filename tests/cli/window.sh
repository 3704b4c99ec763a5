#!/usr/bin/env bash
# Plays in a real window under Xvfb, by key presses.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "$0")/xvfb.sh"

has_screenshots() {
    [ "$(find . -name 'burnish-*.png' | wc -l)" = "$1" ]
}
fire_until_playing() {
    xdotool keydown Control_L sleep 0.2 keyup Control_L
    shows 'mean > 0.1' 40x400+0+100
}

for renderer in cpu gl; do
    rm -f burnish-*.png
    start --renderer $renderer --record run.rec --motion hold
    eventually title_has "Gatecrash - Burnish (hd, hold)"
    eventually fire_until_playing
    press i linear
    press p paused

    # Paused, the window comes to show just what a screenshot has.
    xdotool key F12
    eventually has_screenshots 1
    mv burnish-*.png hd.png
    [ "$(identify -format %wx%h hd.png)" = 1280x800 ] || fail "a screenshot of another size"
    eventually shows 'w == 1280 && h == 800'
    convert hd.png -crop 1280x700+0+100 +repage lower.png
    lower_part_is_the_screenshot() {
        capture now.png
        convert now.png -crop 1280x700+0+100 +repage now.png
        (($(largest_difference now.png lower.png) <= 2))
    }
    eventually lower_part_is_the_screenshot
    capture paused.png
    xdotool key h
    eventually differs_from paused.png
    xdotool key h
    eventually looks_like paused.png
    xdotool key v
    eventually differs_from paused.png
    xdotool key v
    eventually looks_like paused.png

    press r original
    xdotool key F12
    eventually has_screenshots 1
    (($(identify -format %k burnish-*.png) <= 16 && $(identify -format %k hd.png) > 16)) ||
        fail "R did not switch the art"

    # A window of another shape gets bars, not a stretched picture.
    xdotool windowsize "$window" 1000 400
    eventually shows 'maxima == 0 && w == 180' 180x400+0+0
    eventually shows 'mean > 0.1' 20x200+180+100

    press p "linear)"
    xdotool key alt+q
    wait "$game" || fail "$(cat err)"
    holds play.json ".art == \"original\" and .motion == \"linear\" and .renderer == \"$renderer\""
done

# A state that is saved in a pause comes back after the game has gone on.
has_vbls() {
    "$burnish" inspect "$1" --json 2>/dev/null | jq -e ".vbls >= $2" >/dev/null
}
start --scale 2 --motion hold --record before.rec
press p paused
xdotool key F5
state=.local/share/burnish/states/Gatecrash.ckp
eventually test -f $state
saved=$("$burnish" check $state --vbls 2000 --motion hold --json | jq .ram_hash)
[ "$saved" = "$("$burnish" check --vbls 2000 --motion hold --json | jq .ram_hash)" ] || fail "the state leads elsewhere"
press p "hold)"
eventually has_vbls before.rec 300
press p paused
xdotool key F9
eventually has_loaded before.rec
press r original
press r hd
xdotool key alt+q
wait "$game" || fail "$(cat err)"
"$burnish" inspect before.rec --json >before.json
holds before.json ".complete and .vbls > $(jq .vbls play.json)"

start before.rec --scale 2
xdotool key p Home Right period period period comma
press r original
xdotool key alt+q
wait "$game" || fail "$(cat err)"
"$burnish" inspect before.rec --frame $(($(jq .frame play.json) - 2)) --json >frame.json
holds frame.json '.vbl > 247 and .vbl <= 251'

# A profile follows its edits, and no slip in one costs the game.
has_said() {
    grep -qF -- "$1" err
}
# save FILE TEXT: as an editor does that renames.
save() {
    echo "$2" >draft
    mv draft "$1"
}
mkdir lib
echo 'return function() end' >lib/step.lua
profile='return { api = 1, name = "Draft", fixed = true, hooks = {}, on_vbl = require("step") }'
save draft.lua "$profile"
start --scale 2 --motion hold --profile draft.lua --record edited.rec
echo 'return function() print("from the module") end' >lib/step.lua
eventually has_said "from the module"
press p paused
save draft.lua "return {"
eventually has_said "not reloaded: draft.lua:2:"
save lib/step.lua 'return function() misspelt() end'
save draft.lua "$profile"
press p "hold)"
eventually has_said "step.lua:1: attempt to call a nil value (global 'misspelt')"
save lib/step.lua $'return function()\nwhile true do draw.hud({ ink = 1 }) end end'
eventually has_said "step.lua:2: "
save lib/step.lua 'return function() print("mended") end'
eventually has_said mended
xdotool key alt+q
wait "$game" || fail "$(cat err)"
"$burnish" verify edited.rec >/dev/null || fail "reloading changed the game"

# Played live, with lookahead and sound, the game ends as it does without a window.
hash=$("$burnish" check --inputs "$demo_inputs" --vbls 400 --motion hold --json | jq .state_hash)
"$burnish" play --inputs "$demo_inputs" --vbls 400 --scale 2 --record live.rec --json >play.json
holds play.json ".state_hash == $hash and .vbls == 400 and .pictures > 0"
"$burnish" play live.rec --scale 1 --json >play.json
holds play.json '.vbls == 400'
nothing_is_left
