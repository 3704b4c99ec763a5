#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

"$burnish" record -o run.rec --inputs "$demo_inputs" --vbls 900 --json >record.json
holds record.json '.vbls == 900 and .frames > 200'
render() {
    "$burnish" render run.rec --json -o "$@" >render.json
}

render emulator --fps 50 --scale 1 --motion hold --art emulator
holds render.json '.pictures == 900 and .width == 320 and .height == 200'
render original --fps 50 --scale 1 --motion hold --art original
diff -r emulator original || fail "original art differs from the emulator's picture"

for renderer in cpu gl; do
    render $renderer --renderer $renderer --from 20 --every 131
    holds render.json ".renderer == \"$renderer\" and .pictures == 9 and .width == 1280"
done
for picture in cpu/*; do
    difference=$(largest_difference "$picture" "gl/${picture#cpu/}")
    ((difference <= 2)) || fail "CPU and GL differ by $difference in $picture"
done

distinct() {
    sha1sum "$1"/* | cut -c1-40 | sort -u | wc -l
}
render held --from 600 --to 620 --fps 100 --motion hold --no-channels
render smooth --from 600 --to 620 --fps 100
(($(distinct held) <= 6 && $(distinct smooth) == 40)) || fail "$(distinct held) and $(distinct smooth) pictures"

render glowing --from 400 --scale 1 --every 5
render plain --from 400 --scale 1 --every 5 --no-channels
! diff -rq glowing plain >/dev/null || fail "no explosion glows"
render dropped --from 400 --scale 1 --every 5 --to 401 --drop 48
! cmp -s dropped/000000.png glowing/000000.png || fail "the backdrop was not dropped"

# The overlay is alike in both renderers, and its tint is on the residual alone.
has_colour() {
    convert "$1" -crop "$2" +repage -fuzz 16% -fill black +opaque "$3" -format '%[fx:maxima > 0]' info: | grep -q 1
}
for renderer in cpu gl; do
    render marked-$renderer --renderer $renderer --from 800 --to 801 --every 9 --overlay
done
(($(largest_difference marked-{cpu,gl}/000000.png) <= 2)) || fail "the overlay differs in GL"
has_colour marked-cpu/000000.png 900x700+300+0 '#50ff78' || fail "no object is outlined"
"$burnish" record -o bare.rec --profile none --vbls 100 >/dev/null
for recording in run bare; do
    "$burnish" render $recording.rec -o $recording --from 99 --to 100 --every 9 --art original --overlay >/dev/null
done
has_colour bare/000000.png 900x700+300+0 '#e030b0' || fail "the residual is not tinted"
! has_colour run/000000.png 900x700+300+0 '#e030b0' || fail "what is captured is tinted"
[ "$(convert bare/000000.png -crop 900x700+300+0 -format '%[fx:mean < 0.15]' info:)" = 1 ] || fail "the backdrop is tinted"

# The name is one that ffmpeg would take for an option, or for a protocol.
render "-a:b.MP4" --from 100 --to 200 --fps 30 --scale 2 --compare --labels
ffprobe -v error -show_streams -of json "file:-a:b.MP4" >video.json
holds video.json '.streams[0] | .width == 1280 and .height == 400 and .nb_frames == "60"'
holds video.json '.streams[1] | .codec_type == "audio" and (.duration | tonumber - 2 | fabs) < 0.05'
holds video.json '.streams[0] | .color_primaries == "bt709" and .color_transfer == "iec61966-2-1"'
render run.avi --from 100 --to 110 --scale 1
ffprobe -v error -select_streams v -show_frames -of json run.avi >video.json
holds video.json '.frames[0].best_effort_timestamp == 0'
render run.gif --from 100 --to 150 --scale 1
holds render.json '.pictures == 50'
render run.gif --from 100 --to 150 --scale 1 --fps 120 2>err
grep -q "gets 50 pictures a second" err || fail "$(cat err)"
[ "$(identify -format '%T\n' run.gif | uniq -c | xargs)" = "50 2" ] || fail "the GIF is uneven"
refuses 1 "only VBLs 1 to 900" render run.rec -o late --from 2000
refuses 1 "cannot write absent/x.mp4" render run.rec -o absent/x.mp4
