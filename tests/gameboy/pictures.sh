#!/usr/bin/env bash
# What becomes of each test ROM's picture. The head of its source says where everything should be.
# shellcheck source=tests/gameboy/common.sh
. "$(dirname "$0")/common.sh"

# take ROM FRAME...: checks and records it, and lists those frames in frames.json.
take() {
    local frame
    "$burnish" check "$roms/$1" --vbls 100 --json >"$1.json"
    holds "$1.json" '.frames > 80 and .exact_frames == .frames and .explained == 1'
    holds "$1.json" '.objects > 80 and .smoothed > 0.98 and .snap_px.count > 60 and .snap_px.max < 0.01'
    "$burnish" record "$roms/$1" --vbls 100 -o run.rec >/dev/null
    for frame in "${@:2}"; do
        "$burnish" inspect run.rec --frame "$frame" --json
    done | jq -s 'map({vbl, quads, figures: [.quads[] | select(.class == "object")
        | {id, art, width, height, x: (.x - .origin_x), y: (.y - .origin_y)}] | sort_by(.y, .x)})' >frames.json
}

# figures_are SWING BOXES: in jq, the first frame's swing, and all [x, y, width, height] for swing $s.
# Each figure keeps an identity of its own.
figures_are() {
    jq "def swing: 64 - (. - 64 | fabs); (.[0] | .vbl - (.figures[0] | $1)) as \$start
        | map((.vbl - \$start | swing) as \$s
              | {wanted: [$2], found: [.figures[] | [.x, .y, .width, .height]], ids: [.figures[].id]})" \
        frames.json >figures.json
    holds figures.json 'all(.found == .wanted)'
    holds figures.json 'map(.ids) | unique | length == 1 and (.[0] | all(. != null) and (unique | length) == length)'
}

# between VBL: six HD pictures from there on, at twice the game's rate.
between() {
    rm -rf shown
    "$burnish" render run.rec -o shown --from "$1" --to $(($1 + 3)) --fps 119.455 --renderer cpu >/dev/null
    [ -f shown/000005.png ] || fail "too few pictures"
}

# slides WIDTH HEIGHT X Y DX [DY]: that box of HD pixels moves as one, by so much in each picture.
slides() {
    local picture crops=()
    for picture in 0 1 2 3 4 5; do
        crops+=("shown/00000$picture.png[$1x$2+$(($3 + picture * $5))+$(($4 + picture * ${6:-0}))]")
    done
    identify -format '%k %#\n' "${crops[@]}" | sort -u >looks
    [ "$(wc -l <looks)" = 1 ] || fail "the box $1x$2+$3+$4 does not move by $5, ${6:-0}"
    (($(cut -d' ' -f1 looks) > 2)) || fail "the box $1x$2+$3+$4 is blank"
}

take split.gb 40
holds frames.json '.[0].figures | length == 4 and all(.width == 16 and .height == 16)'
between 40
slides 640 64 0 0 0
slides 640 64 0 512 0
slides 560 32 60 64 -2
slides 560 128 60 384 -6

for rom in shuffle.gb shuffle_tall.gb; do
    # The twins touch while the swing is between 24 and 40.
    take $rom 15 31 36 41 68 95
    # shellcheck disable=SC2016
    figures_are '.x - 16' '[16 + $s, 16, 16, 16], [80 - $s, 32, 16, 16], [8 + 2 * $s, 64, 16, 16], [120 - $s, 104, 24, 16]'
    holds frames.json 'map([.figures[].art]) | unique | length == 1 and .[0][0] == .[0][1]'
    between 36
    slides 400 64 20 64 2
    slides 400 64 100 128 -2
    slides 500 80 20 248 4
    slides 500 80 100 408 -2
done

take behind.gb 12 24 30 90
# shellcheck disable=SC2016
figures_are '100 - .y' '[36, 100 - $s, 16, 16], [116, 100 - $s, 16, 16]'
between 32
slides 312 240 0 324 0
slides 80 48 136 264 0 -2

take rewrite.gb 20 24 28 32 36
# shellcheck disable=SC2016
figures_are '.x - 16' '[16 + $s, 40, 16, 16]'
holds frames.json 'map(.figures[0].art) | (unique | length == 4) and .[0] == .[4]'
holds frames.json 'map([.quads[] | select(.class != "object").art] | unique) | (unique | length == 4) and .[0] == .[4]'

for rom in fade.gb fade.gbc; do
    take $rom 12 40 70
    # shellcheck disable=SC2016
    figures_are '.x - 16' '[16 + $s, 40, 16, 16]'
    holds frames.json 'map([.quads[].art] | unique) | unique | length == 1 and (.[0] | length >= 3)'
    rm -rf shown
    "$burnish" render run.rec -o shown --from 12 --to 72 --every 19 --renderer cpu >/dev/null
    identify -format '%[fx:mean]\n' shown/*.png | jq -s . >brightness.json
    holds brightness.json '.[0] > 0.7 and .[0] > .[1] and .[1] > .[2] and .[3] < 0.001'
done

# What sets off after standing still is foreseen, in play and in a replay alike.
printf '0\n55 right\n58\n' >still.inputs
still=("$roms/still.gb" --inputs still.inputs --vbls 120)
"$burnish" check "${still[@]}" --motion lookahead --json >still.json
holds still.json '.snap_px.count == 6 and .snap_px.max < 0.01'
"$burnish" record "${still[@]}" -o run.rec >/dev/null
rm -rf shown
"$burnish" render run.rec -o shown --from 90 --to 110 --fps 119.455 --renderer cpu >/dev/null
[ "$(identify -format '%#\n' shown/*.png | sort -u | wc -l)" -ge 3 ] || fail "a replay has no picture between"
nothing_is_left
