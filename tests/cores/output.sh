#!/usr/bin/env bash
# A core's pictures and sound.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"

# draw FOLDER VBL OPTION...: the emulator's picture then.
draw() {
    run record "$game" --vbls 60 -o "$1.rec" "${@:3}"
    run render "$1.rec" -o "$1" --from "$2" --to $(($2 + 1)) --scale 1 --art emulator --motion hold
}
size_of() {
    identify -format %wx%h "$1/000000.png"
}
about_video() {
    ffprobe -v error -show_streams -of json "$1" >video.json
}

case_it_glides_and_is_not_changed() {
    printf '20 right\n45\n' >run.inputs
    for mode in hold linear extrapolate interpolate lookahead; do
        "$burnish" check "$game" --vbls 120 --inputs run.inputs --motion $mode --json
    done | jq -s 'INDEX(.motion)' >modes.json
    holds modes.json '([.[].state_hash] | unique | length == 1) and all(.exact_frames == 60 and .frames == 60)'
    holds modes.json '.hold.arrived == 0 and (.lookahead | .arrived > 0.8 and .delay_ms == 0)'
    holds modes.json '.lookahead | .foreseen > 110 and .foreseen_rightly == .foreseen'
    run check "$game" --vbls 120 --core-option toy_fault=unsteady
    holds run.json '.exact_frames == .frames and .foreseen_rightly < .foreseen / 2'
}

case_all_formats_give_one_picture() {
    for format in xrgb8888 rgb565 0rgb1555; do
        draw $format 20 --core-option toy_format=$format
        cmp xrgb8888/000000.png $format/000000.png
    done
    [ "$(convert rgb565/000000.png -format '%[hex:p{0,0}] %[hex:p{9,0}] %k' info:)" = "FF0000 0000FF 8" ] ||
        fail "other colours"
}

case_a_picture_is_turned_upright_and_not_doubled() {
    draw plain 20
    draw turned 20 --core-option toy_picture=turned
    convert plain/000000.png -rotate -90 wanted.png
    [ "$(size_of turned)" = 96x128 ] || fail "$(size_of turned)"
    [ "$(largest_difference wanted.png turned/000000.png)" = 0 ] || fail "it is turned otherwise"
    draw doubled 20 --core-option toy_picture=doubled
    [ "$(size_of doubled)" = 256x256 ] || fail "$(size_of doubled)"
}

case_a_video_has_the_true_shape() {
    run record "$game" --vbls 10 -o wide.rec --core-option toy_picture=wide
    run render wide.rec -o wide.mp4 --scale 2
    about_video wide.mp4
    holds video.json '.streams[0] | .width == 384 and .height == 192'
}

# Its first 30 VBLs are at 60 Hz, and the rest at 50.
case_render_takes_times() {
    run record "$game" --vbls 120 -o run.rec --core-option toy_picture=changing
    run render run.rec -o by_time --from 0:00.25 --to 0:1.5 --scale 1 --fps 10
    run render run.rec -o by_vbl --from 16 --to 81 --scale 1 --fps 10
    diff -r by_time by_vbl
    run render run.rec -o start --to 0:00.25 --scale 1
    holds run.json '.pictures == 15'
    refuses 2 "a time such as 0:10" render run.rec -o out --from 0:75
    refuses 2 "comes before" render run.rec -o out --from 0:01 --to 0:00.5
    refuses 1 "only VBLs" render run.rec -o out --from 1:00:00
}

case_size_and_rate_may_change() {
    run check "$game" --vbls 80 --core-option toy_picture=changing
    holds run.json '.exact_frames == .frames'
    draw later 50 --core-option toy_picture=changing
    [ "$(size_of later)" = 160x112 ] || fail "$(size_of later)"
    run verify later.rec
    run render later.rec -o later.mkv --scale 2
    ffmpeg -v error -i later.mkv -f s16le -ac 1 sound.raw
    # Half a second at 60 Hz, and as many VBLs at 50.
    local pairs=$(($(stat -c %s sound.raw) / 2))
    ((pairs > 47000 && pairs < 50500)) || fail "$pairs pairs of samples"
}

case_sound_keeps_its_pitch_at_any_rate() {
    for rate in 44100 32040.5 2097152; do
        run record "$game" --vbls 60 -o run.rec --core-option toy_sound=$rate
        run render run.rec -o $rate.mkv --scale 1
        crossings=$(ffmpeg -v error -i $rate.mkv -ss 0.25 -t 0.5 -f s16le -ac 1 - | od -An -v -td2 -w2 |
            awk '$1 > 2000 && !high { high = 1; count++ } $1 < -2000 { high = 0 } END { print count }')
        ((crossings >= 499 && crossings <= 501)) || fail "$crossings waves in half a second, at $rate"
    done
    run record "$game" --vbls 60 -o run.rec --core-option toy_sound=0
    run verify run.rec
}

run_cases
