#!/usr/bin/env bash
# Version 2 of recordings and checkpoints, with more pads, the pixels' shape and a core, and of
# packs. As in version1.sh, the files are never made afresh.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
# shellcheck source=tests/cores/toy.sh
. "$project/tests/cores/toy.sh"
stored=$project/tests/fixtures/version2

"$build/tests/formats/print_stored" "$stored/toy.rec" >printed
grep -q ' x y l r l2 r2 l3 r3 fire2 p2: left p3: a p4: start$' printed || fail "buttons are lost"
grep -q ' pixel_shape=1.5 ' printed || fail "the shape is lost"
[ "$(sha1sum <printed)" = "12355304ab88d43d75f8104a781ad3ab63a0187f  -" ] || fail "toy.rec holds something else"
run verify "$stored/toy.rec" --game "$game"

# By its inputs, and then by its state, as a player has it.
echo '0 right' >right.inputs
run record "$stored/toy.ckp" --inputs right.inputs --vbls 310 -o run.rec
holds run.json '.ram_hash == "aa7c6a21bf783161"'
SDL_VIDEODRIVER=dummy run play "$stored/toy.ckp" --vbls 310 --renderer cpu
! grep -q "played to there again" err || fail "toy.ckp has lost its state"

mkdir saves
cp "$stored/toy.saves.json" "saves/$(sha1sum <"$game" | cut -c1-40).json"
run check "$game" --vbls 50 --saves saves --core-option toy_fault=write_ahead
notes starts 02
notes pads 83fe400000010800
holds saves/*.json '.files["core/diary"] == "285078a0c8f01828"'

# A recording through a load and a reset, and the state that it loaded, which has a picture.
rm -r saves
run verify "$stored/loads.rec" --game "$game"
run inspect "$stored/loads.rec"
holds run.json '.loads == 2 and .complete'
run check "$stored/slot.ckp" --vbls 200

# A pack's folder with catalogue 2 and its journal, dumped from split.rec and upscaled. Its sprite
# was then repainted.
tar -xzf "$stored/dump.tar.gz"
split=$stored/../version1/split.rec
"$burnish" render "$split" -o last --from 9 --scale 2 --motion hold --pack dump >/dev/null
[ "$(convert last/000000.png rgb:- | sha1sum)" = "81f2012f72e4b663e082d5aa27daec5a03795c4e  -" ] || fail "the dump looks otherwise"
cp dump/sprites/*.png repainted.png
"$burnish" pack dump "$split" -o dump --json >dump.json 2>err
holds dump.json '.images == 4 and .written == 0 and .kept == 1'
"$burnish" pack upscale dump --scale 2 --json >upscale.json 2>err
holds upscale.json '.written == 56 and .kept == 1'
cmp repainted.png dump/sprites/*.png
