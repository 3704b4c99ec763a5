#!/usr/bin/env bash
# The file of settings: where it is, which commands follow it, and its keys in a real window.
# shellcheck source=tests/cli/xvfb.sh
. "$(dirname "$0")/xvfb.sh"
file=$work/.config/burnish/settings.ini

"$burnish" settings --json >settings.json
holds settings.json ".file == \"$file\" and (.exists | not)"
"$burnish" settings --create --json >settings.json
holds settings.json '.exists and .created'
"$burnish" settings --defaults | cmp - "$file"
[ "$(stat -c %a .config/burnish)" = 700 ] || fail "the folder is not private"

# A slip stops play, and no script. Nothing replaces the file.
printf '[play]\nmotion = smooth\n' | tee slip >"$file"
refuses 1 "$file:2: motion takes hold, linear" settings --create
refuses 1 "$file:2: motion takes hold, linear" play
cmp slip "$file"
"$burnish" record -o run.rec --inputs "$demo_inputs" --vbls 60 >/dev/null
"$burnish" play run.rec --settings none --scale 1 --json >play.json
holds play.json '.motion == "lookahead"'
refuses 1 "missing.ini" play --settings missing.ini

printf '[play]\nmotion = hold\nart = original\nscale = 1\ntos = lost.img\n[packs]\nGatecrash = lost\n' >"$file"
"$burnish" check --vbls 20 --json >check.json
holds check.json '.motion == "lookahead"'
"$burnish" render run.rec -o pictures --to 1 >/dev/null
[ "$(identify -format %w pictures/000000.png)" = 1280 ] || fail "render follows the settings"
refuses 1 "$file:7: cannot read the pack $work/.config/burnish/lost" play run.rec
refuses 1 "named.zip" play run.rec --pack named.zip
refuses 1 "burnish/lost.img, the TOS in the settings" play "$build/tests/machine/echo.prg"

# loudest OPTION...: of all that reaches the sound device.
loudest() {
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw "$burnish" play run.rec --scale 1 "$@" 2>/dev/null
    od -An -td2 -w2 sound.raw | tr -d ' -' | sort -n | tail -1
}
printf '[play]\nvolume = 50\n' >"$file"
full=$(loudest --volume 100)
half=$(loudest)
((full > 1000 && half == full / 4)) || fail "the volumes are $full and $half"

cat >"$file" <<'INI'
[play]
motion = hold
art = original
scale = 3
[keys]
motion = 1, Shift+F2
art = none
quit = Q
[keys.st]
fire = Space
INI
start --scale 2 --record keys.rec
eventually title_has "(original, hold)"
eventually shows 'w == 640'
xdotool key i r F2
press 1 "(original, linear)"
press shift+F2 "(original, extrapolate)"
fires_with_space() {
    xdotool keydown space sleep 0.2 keyup space
    shows 'mean > 0.1' 20x200+0+50
}
eventually fires_with_space
xdotool key q
wait "$game" || fail "$(cat err)"
holds play.json '.motion == "extrapolate" and .art == "original"'
