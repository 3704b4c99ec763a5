#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
programs=$build/tests/machine

refuses 2 "--motion takes hold, linear" check --motion smooth
refuses 2 "--vbls takes a whole number" check --vbls 1e3
refuses 2 "unknown option" check --fps 60
refuses 2 "with -o" record
refuses 2 "name a recording" render -o out
refuses 2 "no command 'paly'" paly
refuses 1 "cannot read game.gb" game.gb
refuses 2 "one of: dump upscale" pack dmup
refuses 2 "put -o before it" render run.rec run.mp4
refuses 2 "name an .mp4" render run.rec -o run.PNG
refuses 2 "run.mp4 would be a recording" record -o run.mp4
refuses 2 "run.gif would be a recording" play --record run.gif
refuses 2 "for Gatecrash alone" check "$programs/echo.prg" --seed 2
refuses 1 "no display" play

echo "Dear diary, today I wrote something that is no game at all." >text
for name in notes.txt text.prg text.st text.msa; do cp text $name; done
head -c 3000 "$build/runtime/gatecrash.prg" >short.prg
printf '\016\017\0\011\0\001\0\0\0\117\022\0' >short.msa
truncate -s 65M huge.st
refuses 1 "cannot read absent.prg" check absent.prg
refuses 1 "it takes .prg and .tos programs, .st, .msa" check notes.txt
refuses 1 "lacks the program header" check text.prg
refuses 1 "no floppy disk has its size" check text.st
refuses 1 "lacks the MSA header" check text.msa
refuses 1 "cut short" check short.prg
refuses 1 "tracks are missing" check short.msa
refuses 1 "larger than the limit" check huge.st
refuses 1 "not a Burnish recording" render text -o out
refuses 1 "left alone" record -o text --vbls 5
refuses 1 "text:1: a line starts with a VBL number" check --inputs text
refuses 1 "cannot read absent.prg" check absent.prg --json
holds out '.error | contains("absent.prg")'

refuses 1 "EmuTOS is free" check "$programs/echo.prg"
XDG_DATA_HOME=$work/data refuses 1 "as $work/data/burnish/tos.img" check "$programs/echo.prg"
XDG_DATA_HOME=data refuses 1 "as $work/.local/share/burnish/tos.img" check "$programs/echo.prg"
refuses 1 "no TOS: cannot read absent.img" check --tos absent.img
refuses 1 "not a TOS ROM image" check --tos text
# A later Hatari goes on showing its picture.
! has_first_hatari || refuses 1 "ST has hung" check "$programs/hang.prg" --tos none --profile none
refuses 1 "ST has crashed" check "$programs/crash.prg" --tos none --profile none

# with_fault LUA: Gatecrash's profile, with this on line 2, inside a hook.
with_fault() {
    printf 'local function fault()\n%s\nend\n' "$1"
    sed 's/^local function draw_stars(base)/& fault()/' "$project/profiles/gatecrash.lua"
}
with_fault "if then" >syntax.lua
with_fault "return nil + 1" >error.lua
with_fault "while true do end" >loop.lua
with_fault "string.find(('a'):rep(9999), '.-.-.-.-b')" >slow.lua
refuses 1 "absent.lua" check --profile absent.lua
refuses 1 "syntax.lua:2: " check --profile syntax.lua
refuses 1 "error.lua:2: attempt to perform arithmetic" check --profile error.lua
refuses 1 "loop.lua:2: still running" check --profile loop.lua
refuses 1 "slow.lua:2: still running after 3 seconds" check --profile slow.lua

# The game tries to create a file beside itself.
mkdir game
cp "$programs/files.prg" game/
"$burnish" check game/files.prg --tos none --profile none --vbls 30 >/dev/null
[ "$(ls game)" = files.prg ] || fail "the game's folder has changed"

has_recorded() {
    [ "$(stat -c %s long.rec 2>/dev/null || echo 0)" -gt 30000 ]
}
start_recording() {
    rm -f long.rec
    "$burnish" record -o long.rec --vbls 1000000 2>err &
    started=($!)
    eventually has_recorded
}
ends_with() {
    local status=0
    wait "${started[0]}" || status=$?
    started=()
    [ $status = "$1" ] || fail "status $status: $(cat err)"
}

start_recording
kill -KILL "$(pgrep -P "${started[0]}")"
ends_with 1
grep -q "Hatari died" err || fail "$(cat err)"
nothing_is_left

start_recording
kill -TERM "${started[0]}"
ends_with 1
nothing_is_left

start_recording
kill -KILL "${started[0]}"
ends_with 137
eventually no_hatari_runs
"$burnish" render long.rec -o kept --every 100 --scale 1 >/dev/null 2>err
grep -q "long.rec is incomplete" err || fail "$(cat err)"
