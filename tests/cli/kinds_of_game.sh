#!/usr/bin/env bash
# What the commands make of a game that they cannot probe or fly, and of several recordings.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
roms=$build/tests/gameboy/roms

"$burnish" record "$roms/split.gb" --vbls 30 -o first.rec >/dev/null
"$burnish" record "$roms/split.gb" --vbls 155 -o second.rec --checkpoints kept >/dev/null
for game in "$roms/split.gb" first.rec kept/000150.ckp; do
    refuses 2 "a Game Boy game needs no profile" probe "$game" -o draft.lua
done
refuses 2 "a Game Boy game needs no profile" probe "$roms/split.gb" --play -o draft.lua

# A game with no profile needs none.
"$burnish" pilot "$build/tests/machine/echo.prg" --tos none --vbls 200 --seed 2 >/dev/null 2>err
! grep profile err || fail "it asks for one"

"$burnish" pack dump first.rec -o apart >/dev/null
"$burnish" pack dump second.rec -o apart >/dev/null
"$burnish" pack dump first.rec second.rec -o together --json >dump.json
# Those two note what came with the last dump.
diff -r -x catalogue.json -x written.txt apart together || fail "dumped together, they make another pack"
holds dump.json '.images > 0 and .written >= .images'
refuses 1 "lost.rec" pack dump first.rec lost.rec -o untouched
[ ! -e untouched ] || fail "a pack was begun"
"$burnish" record "$roms/fade.gb" --vbls 5 -o other.rec >/dev/null
refuses 1 "another game" pack dump other.rec -o together
refuses 1 "at other.rec: " pack dump first.rec other.rec -o together
