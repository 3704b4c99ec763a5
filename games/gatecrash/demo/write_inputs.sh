#!/bin/sh
# write_inputs.sh BUILD_FOLDER > demo.inputs
# The bot plays by steps, and an inputs file goes by VBLs. Overruns decide how the two relate, so
# this replays the bot's moves in Hatari's debugger and notes the VBL of each.
set -eu
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

address() {
    offset=$(m68k-linux-gnu-nm "$build/games/gatecrash/gatecrash.elf" | sed -n "s/ . $1\$//p")
    echo $((0x1100 + 0x$offset))
}

"$build/games/gatecrash/gatecrash_plan_demo" >"$work/plan"

# A chain of debugger scripts: each makes one move, and sets the breakpoint for the next.
awk -v work="$work" -v read="$(address input_read)" -v count="$(address frame_count)" \
    -v joystick="$(address joystick)" '{
    this = work "/" NR; before = work "/" (NR - 1)
    printf "b pc = %d && (%d).w = %d :once :trace :quiet :file %s\n", read, count, $1, this >>before
    close(before)
    printf "w b %d %d\ne VBL\n", joystick, $2 >this
    close(this)
}' "$work/plan"

HOME=$work SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy hatari --machine st --memsize 1 \
    --sound off --benchmark --run-vbls 8000 --parse "$work/0" --tos none \
    "$build/runtime/gatecrash.prg" </dev/null 2>&1 | sed -n 's/^=.*#\([0-9]*\) (dec).*/\1/p' >"$work/vbls"
if [ "$(wc -l <"$work/vbls")" -ne "$(wc -l <"$work/plan")" ]; then
    echo "Hatari did not make every move" >&2
    exit 1
fi

echo "# Gatecrash with seed 1 and --tos none. Written by demo/write_inputs.sh."
# Each move comes half a step early, so that being a VBL out either way does no harm.
paste -d ' ' "$work/vbls" "$work/plan" | awk '{ line = $1 - 2; for (i = 4; i <= NF; i++) line = line " " $i; print line }'
