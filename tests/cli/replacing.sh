#!/usr/bin/env bash
# A command replaces only what it made itself, and says that it is done only when it is.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
rom=$build/tests/gameboy/roms/split.gb
"$burnish" record "$rom" --vbls 20 -o run.rec >/dev/null
"$burnish" pack dump run.rec -o art >/dev/null
run=$work/run.rec art=$work/art
small=(--scale 1 --renderer cpu)

# spares FILE ARGUMENT...: the command is refused, and the file stays as it is.
spares() {
    cp "$1" before
    refuses 1 "left alone" "${@:2}"
    cmp "$1" before || fail "$1 has changed"
}
# with_room KIBIBYTES ARGUMENT...: a limit on the size of files stands in for a full disk.
with_room() {
    prlimit --fsize=$(($1 * 1024)) "$burnish" "${@:2}"
}
has_no_drafts() {
    [ -z "$(find . -name '*.part' -o -name 'burnish-??????')" ] || fail "drafts are left: $(find .)"
}

case_pack_build_spares_a_game() {
    zip -qj game.zip "$rom"
    spares game.zip pack build "$art" -o game.zip
    "$burnish" pack build "$art" -o art.zip >/dev/null
    "$burnish" pack build "$art" -o art.zip >/dev/null
    zip -qT art.zip
    zip -qj art.zip "$rom"
    spares art.zip pack build "$art" -o art.zip
}

case_coverage_spares_a_game_and_an_edited_picture() {
    cp "$rom" game.gb
    spares game.gb check game.gb --vbls 5 --coverage game.gb
    "$burnish" check game.gb --vbls 5 --coverage map.png >/dev/null
    "$burnish" check game.gb --vbls 9 --coverage map.png >/dev/null
    mogrify -negate map.png
    spares map.png check game.gb --vbls 5 --coverage map.png
}

case_render_replaces_its_own_videos_alone() {
    for video in run.{mp4,mkv,mov,avi,webm,gif}; do
        "$burnish" render "$run" "${small[@]}" --to 5 -o "$video" >/dev/null
        "$burnish" render "$run" "${small[@]}" --fps 30 -o "$video" >/dev/null
        frames=$(ffprobe -v warning -count_frames -select_streams v -show_entries stream=nb_read_frames \
            -of csv=p=0 "$video" 2>&1)
        [ "$frames" = 11 ] || fail "$video: $frames"
    done
    ffmpeg -v error -i run.mp4 -t 0.1 -c copy cut.mp4
    spares cut.mp4 render "$run" "${small[@]}" -o cut.mp4
}

case_render_spares_a_strangers_picture() {
    mkdir pictures
    convert -size 8x8 xc:red pictures/000002.png
    spares pictures/000002.png render "$run" "${small[@]}" -o pictures
}

case_probe_spares_any_edit() {
    probe=(probe "$build/tests/probe/one_screen.prg" --tos none --vbls 20 -o game.lua)
    "$burnish" "${probe[@]}" >/dev/null
    "$burnish" "${probe[@]}" >/dev/null
    cp game.lua draft.lua
    sed '1i -- Mine.' draft.lua >game.lua
    spares game.lua "${probe[@]}"
    sed 's/api = 1,/api = 1, -- mine/' draft.lua >game.lua
    spares game.lua "${probe[@]}"
}

case_the_pilot_spares_a_strangers_report() {
    "$burnish" pilot --vbls 20 -o flight >/dev/null
    "$burnish" pilot --vbls 30 -o flight >/dev/null
    echo "Dear diary" >>flight/report.txt
    spares flight/report.txt pilot --vbls 20 -o flight
}

case_links_devices_and_modes_stay() {
    check=(check "$rom" --vbls 5 --coverage)
    "$burnish" "${check[@]}" real.png >/dev/null
    chmod 600 real.png
    ln -s real.png link.png
    "$burnish" "${check[@]}" link.png >/dev/null
    [[ -L link.png && $(stat -c %a real.png) = 600 ]] || fail "$(ls -l)"
    chmod 400 real.png
    spares real.png "${check[@]}" real.png
    mkfifo pipe
    identify - <pipe >seen &
    "$burnish" "${check[@]}" pipe >/dev/null
    [ -p pipe ] || fail "the pipe is gone"
    wait $!
}

case_a_full_disk_spares_a_good_video() {
    "$burnish" render "$run" --scale 6 --renderer cpu -o run.mp4 >/dev/null
    cp run.mp4 good.mp4
    # Only the index at its end does not fit.
    status_is 1 with_room $(($(stat -c %s run.mp4) / 1024 - 1)) render "$run" --scale 6 --renderer cpu -o run.mp4
    says "run.mp4"
    cmp run.mp4 good.mp4
    has_no_drafts
}

case_a_full_disk_spares_a_good_recording_and_a_good_zip() {
    "$burnish" record "$rom" --vbls 600 -o run.rec >/dev/null
    cp -r "$art" large
    head -c 1M /dev/urandom >large/README
    "$burnish" pack build large -o art.zip >/dev/null
    cksum run.rec art.zip >sums
    status_is 1 with_room $(($(stat -c %s run.rec) / 2048)) record "$rom" --vbls 600 -o run.rec
    status_is 1 with_room 512 pack build large -o art.zip
    says "art.zip"
    cksum run.rec art.zip | cmp - sums
    "$burnish" inspect run.incomplete.rec --json >part.json
    holds part.json '.vbls > 100 and (.complete | not)'
    "$burnish" record "$rom" --vbls 5 -o run.rec >/dev/null
    [ ! -e run.incomplete.rec ] || fail "the part stays for good"
    has_no_drafts
}

case_output_that_cannot_be_written_is_a_failure() {
    # shellcheck disable=SC2317 # called by name
    to_full() { "$burnish" "$@" >/dev/full; }
    for command in "check --vbls 5 --json" "check --vbls 5" "settings --defaults" --version --help; do
        # shellcheck disable=SC2086
        status_is 1 to_full $command
        says "standard output"
    done
    # shellcheck disable=SC2317 # called by name
    closed() { "$burnish" "$@" >&-; }
    status_is 1 closed record "$rom" --vbls 5 -o run.rec
    "$burnish" verify run.rec >/dev/null
}

case_a_kill_leaves_no_draft() {
    "$burnish" record --vbls 1500 -o long.rec >/dev/null
    "$burnish" render long.rec --renderer cpu -o long.mp4 &
    started+=($!)
    eventually pgrep -P $! ffmpeg >encoder
    kill -KILL $!
    # shellcheck disable=SC2317 # called by name
    has_gone() { ! pgrep -F encoder -r RSD >/dev/null; }
    eventually has_gone
    [ "$(echo long.*)" = long.rec ] || fail "$(ls -A)"
    has_no_drafts
}

case_the_next_run_clears_up_after_a_kill() {
    "$burnish" record --vbls 1000000 -o run.rec &
    started+=($!)
    eventually test -s run.rec
    status_is 1 "$burnish" record --vbls 5 -o run.rec
    says "being written by another"
    [ -n "$(ls tmp)" ] || fail "a folder that was in use has gone"
    kill -KILL $!
    wait $! || true
    mkdir tmp/burnish-mine01
    "$burnish" check --vbls 5 >/dev/null
    [ "$(ls tmp)" = burnish-mine01 ] || fail "$(ls tmp)"
}

run_cases
