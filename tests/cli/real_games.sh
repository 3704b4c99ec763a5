#!/usr/bin/env bash
# ZIPs, disks, saves, the mouse and pictures with many palettes, on the programs in tests/machine.
[ -z "${BURNISH_GAMES:-}" ] || BURNISH_GAMES=$(realpath -m "$BURNISH_GAMES")
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
programs=$build/tests/machine
every_vbl=$project/tests/machine/programs/every_vbl.lua

# run NAME ARGUMENT...: records NAME.rec, and reports in NAME.json.
run() {
    "$burnish" record "${@:2}" --tos none --profile "$every_vbl" -o "$1.rec" --json >"$1.json" 2>err ||
        fail "$(cat err)"
    [ ! -s err ] || fail "$(cat err)"
}
backdrop_of() {
    convert "$1/000000.png" -format '%[hex:p{0,0}]' info: | cut -c1-6
}
# ends_with NAME COLOUR: the backdrop, in which the programs show a word.
ends_with() {
    rm -rf last
    "$burnish" render "$1.rec" -o last --from "$(jq .vbls "$1.json")" --scale 1 --art emulator >/dev/null
    [ "$(backdrop_of last)" = "$2" ] || fail "$1 does not end with $2"
}
# same_ahead NAME ARGUMENT...: looking ahead changes nothing.
same_ahead() {
    "$burnish" check "${@:2}" --tos none --profile "$every_vbl" --motion lookahead --json >ahead.json
    holds ahead.json ".state_hash == $(jq .state_hash "$1.json") and .exact_frames == .frames and .frames > 30"
}
# resumes NAME CHECKPOINT ARGUMENT...
resumes() {
    run resumed "${@:2}"
    holds resumed.json ".ram_hash == $(jq .ram_hash "$1.json")"
    "$burnish" verify resumed.rec >/dev/null
}

# With the argument "tos", only what needs EmuTOS: it boots from a ZIP, writes, and notices a swap.
if [ "${2:-}" = tos ]; then
    tos=${BURNISH_GAMES:-/nonexistent}/etos192uk.img
    if [ ! -f "$tos" ]; then
        echo "skipped: BURNISH_GAMES does not name a folder with etos192uk.img"
        exit 77
    fi
    for number in 1 2; do
        mformat -a -C -f 720 -N "$number" -i "$number.st" ::
        mmd -i "$number.st" ::AUTO
        [ "$number" = 2 ] || mcopy -i 1.st "$programs/counter.prg" ::AUTO/
        printf '%b\0' "\\00$number" | mcopy -i "$number.st" - ::COUNT.DAT
    done
    zip -q game.zip 1.st 2.st
    "$burnish" record game.zip --tos "$tos" --profile none --vbls 520 --saves saves -o one.rec --json >one.json
    ends_with one 220022
    printf '520 disk:2\n570 key:a\n575\n' >swap.inputs
    "$burnish" record game.zip --tos "$tos" --profile none --vbls 700 --saves saves --one-drive \
        --inputs swap.inputs -o two.rec --json >two.json
    ends_with two 440022
    "$burnish" render two.rec -o before --from 519 --to 520 --scale 1 --art emulator >/dev/null
    [ "$(backdrop_of before)" = 220044 ] || fail "the first run's count was not kept"
    holds saves/*.json '.disks | length == 2'
    "$burnish" verify two.rec >/dev/null
    refuses 1 "an STE needs" check game.zip --tos "$tos" --profile none --machine ste
    exit
fi

# A program's files.
mkdir -p game/data
cp "$programs/score.prg" game/
printf '\001\000' >game/data/score.dat
echo old >game/old.dat
chmod a-w game/data/score.dat
zip -qr game.zip game
cp -r game pristine
run fresh game/score.prg --vbls 20
ends_with fresh 220022
run first game/score.prg --vbls 220 --saves saves
saved=saves/$(sha1sum game/score.prg | cut -c1-40).json
holds "$saved" '.files == {"data/score.dat": "0101", "old.dat": false, "NEW": true, "NEW/LOG.DAT": "01010101"}'
same_ahead first game/score.prg --vbls 220
run second game.zip --vbls 220 --saves saves --checkpoints states
ends_with second 220044
run third game/score.prg --vbls 20 --saves saves
ends_with third 220066
"$burnish" verify second.rec >/dev/null
# This one has a new file open.
resumes second states/000150.ckp --vbls 220
holds "$saved" '.files["data/score.dat"] == "0103"'
diff -r game pristine

"$burnish" check game/score.prg --tos none --profile none --vbls 1000000 --saves saves >/dev/null &
started+=($!)
disown
eventually grep -q 01040104 "$saved"
kill -9 "${started[-1]}"
eventually no_hatari_runs
rm -r "$TMPDIR"/burnish-*
holds "$saved" '.files["data/score.dat"] == "0104"'

mv game/data game/DATA
cp "$project/tests/fixtures/version1.saves.json" "$saved"
chmod u+w game/DATA/score.dat && mv game/DATA/score.dat game/DATA/SCORE.DAT
run old game/score.prg --vbls 20 --saves saves
ends_with old 88AAEE
echo '{"burnish_saves": 1, "disks"' >"$saved"
refuses 1 "are damaged" check game/score.prg --tos none --saves saves

# Disks, whose second sectors begin with their number.
for number in 1 2 10; do
    truncate -s 360K "disk $number.st"
    printf '%b' "\\00${#number}\\00${number:0:1}" | dd of="disk $number.st" bs=512 seek=1 conv=notrunc status=none
done
# hmsa wants to know its sectors and sides.
printf '\320\2\0\0\0\11\0\1\0' | dd of="disk 10.st" bs=1 seek=19 conv=notrunc status=none
hmsa "disk 10.st" >/dev/null || true # its status is 1 when all is well
zip -q disks.zip "disk 10.msa" "disk 2.st"
cat >disks.inputs <<'END'
30 disk:3 mouse:2,-1 mouse:left
31
70 key:a
100 key:w
140 mouse:1,1
160 key:a
190
END
floppy=("$programs/floppy.prg" --disk "disk 1.st" --disk disks.zip --inputs disks.inputs --vbls 200)
sha1sum disk* >sums
run written "${floppy[@]}" --saves saves
ends_with written 440044
same_ahead written "${floppy[@]}"
run again "${floppy[@]}" --saves saves --one-drive --checkpoints disk_states
ends_with again 440066
resumes again disk_states/000150.ckp --inputs disks.inputs --vbls 200
sha1sum --quiet -c sums
mv disks.zip moved.zip
refuses 1 "--disk says where" verify again.rec
"$burnish" verify again.rec --disk moved.zip --disk "disk 1.st" >/dev/null

: >empty.zip
head -c 200 game.zip >cut.zip
zip -qj two.zip "$programs"/{echo,floppy}.prg
zip -q text.zip sums
zip -q0 flipped.zip "disk 1.st"
printf x | dd of=flipped.zip bs=1 seek=9000 conv=notrunc status=none
truncate -s 65M huge.st
zip -q1 huge.zip huge.st
refuses 1 "holds no game" check empty.zip
refuses 1 "is damaged" check cut.zip
refuses 1 "holds both echo.prg and floppy.prg" check two.zip
refuses 1 "holds no game" check text.zip
refuses 1 "disk 1.st does not unpack" check flipped.zip
refuses 1 "more than the limit" check huge.zip
refuses 1 "is not a disk" check --disk sums

# The mouse moves as far after a checkpoint as it did without one.
printf '100 mouse:1,-2\n155 mouse:right\n' >mouse.inputs
run mouse "$programs/echo.prg" --machine ste --inputs mouse.inputs --vbls 160 --checkpoints mouse_states
resumes mouse mouse_states/000150.ckp --inputs mouse.inputs --vbls 160

for mode in hold lookahead; do
    "$burnish" check "$programs/bands.prg" --tos none --profile "$project/tests/machine/programs/bands.lua" \
        --vbls 90 --motion $mode --json
done | jq -s . >bands.json
holds bands.json 'all(.exact_frames == .frames and .objects >= .frames - 4 and .smoothed > 0.9)'
holds bands.json '.[0].snap_px.mean > 3.9 and .[1].snap_px.mean < 0.2'
run tricks "$programs/tricks.prg" --vbls 40
same_ahead tricks "$programs/tricks.prg" --vbls 40
nothing_is_left
