#!/usr/bin/env bash
# Files as the first release stored them. They are never made afresh: if this fails, the files of
# users have stopped opening too. The games in them are our own test programs, as they then were.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
stored=$project/tests/fixtures/version1
print=$build/tests/formats/print_stored
tar -xzf "$stored/home.tar.gz"

for file in every_field.rec every_name.lua every_word.inputs; do
    "$print" "$stored/$file" | diff "$stored/$file.txt" - || fail "$file means something else"
done
while read -r file digest; do
    [ "$("$print" "$stored/$file" | sha1sum)" = "$digest  -" ] || fail "$file holds something else"
done <<'END'
../version1.rec b80e30388c247587fc9ddf2f0a38dc2b623ccef0
library.rec 4886cb3f89d658aeeaacaae034837c29436b6cf5
disks.rec d8f3645abb0ff7e6ae2f9c735d4321a5b0c75296
resumed.rec 8152f11d35c655593ecfe22aaa8f415e848e3245
clock.rec dd733744d77beb640561359117352d5bf2a980bb
split.rec 47c756cb22acec45d89e99ae579b9c7cd8ac912c
pilot.rec f3a9436dec9d7ad8db5aedb513ff31b3c1fcde5a
END

# Readings are Gatecrash's own structures, which the pilot must go on understanding.
"$burnish" pilot "$stored/pilot.rec" --json >audit.json
holds audit.json '.steps == 1 and .score == 6950 and .levels[0].level == 1'
"$burnish" pilot "$stored/pilot.rec" --frame 303 --json >route.json
holds route.json '.found and .camera == 1274 and .camera_limit == 1287 and .turns[0] == [184, 1422]'

# The machine, disks, saves and date in a recording's head set up the same run.
disks=(--disk disk1.st --disk disk2.st)
if has_first_hatari; then
    "$burnish" verify "$stored/disks.rec" --game floppy.prg "${disks[@]}" >/dev/null
    "$burnish" verify "$stored/resumed.rec" --game floppy.prg "${disks[@]}" >/dev/null
else
    refuses 1 "recorded with Hatari 2.4.1" verify "$stored/disks.rec" --game floppy.prg "${disks[@]}"
fi
"$burnish" verify "$stored/clock.rec" --game clock.gb >/dev/null

# reaches RAM_HASH ARGUMENT...
reaches() {
    "$burnish" record "${@:2}" --profile none -o run.rec --json >run.json 2>err || fail "$(cat err)"
    holds run.json ".ram_hash == \"$1\""
}
# resumes RAM_HASH CHECKPOINT OPTION...: with the emulator's own state, and without.
resumes() {
    reaches "$@"
    ! has_first_hatari || ! grep -q "played to there again" err || fail "$2 has lost its state"
    head -c -100 "$2" >stateless.ckp
    reaches "$1" stateless.ckp "${@:3}"
}
floppy=("${disks[@]}" --inputs disks.inputs --vbls 200)
echo "0 right" >right.inputs
floppy_end=2c54f7ab1d8e2b08
has_first_hatari || floppy_end=$("$burnish" record "$stored/disks.ckp" "${floppy[@]}" -o /dev/null \
    --profile none --json 2>err | jq -r .ram_hash)
resumes "$floppy_end" "$stored/disks.ckp" "${floppy[@]}"
resumes 0116d8d11593cb32 clock.ckp --inputs right.inputs --vbls 250

# Saves are found by their names. The ball's place shows the starts, and the frames with Right held.
reaches "$floppy_end" floppy.prg "${floppy[@]}" --tos none --machine ste --one-drive --saves saves
"$burnish" record clock.gb --vbls 40 --saves saves -o run.rec --json >run.json
"$burnish" inspect run.rec --frame "$(jq .frames run.json)" --json >frame.json
holds frame.json '[.quads[] | select(.class == "object") | (.y - .origin_y) / 16, .x - .origin_x] == [2, 20]'

"$burnish" check one_screen.prg --tos none --profile drafted.lua --vbls 100 --json >drafted.json
holds drafted.json '.exact_frames == 100 and .objects == 198 and .smoothed == 1 and .snap_px.max == 0'

# A pack that was dumped from split.rec and upscaled. Its sprite was then repainted.
pixels_with() {
    rm -rf last
    "$burnish" render "$stored/split.rec" -o last --from 9 --scale 2 --motion hold "$@" >/dev/null
    convert last/000000.png rgb:- | sha1sum | cut -c1-40
}
for pack in art "$stored/pack.zip"; do
    "$burnish" pack check "$pack" --recording "$stored/split.rec" --json >check.json
    holds check.json '.ok and .entries == 41 and .coverage.share == 1'
    [ "$(pixels_with --pack "$pack")" = 6fff27ae79efebc9da0eed181282d9762aa4f027 ] || fail "$pack looks otherwise"
done
# The catalogue knows every image, the ledger the repainted one, and old sheets still fit.
"$burnish" pack dump "$stored/split.rec" -o art --json >dump.json 2>err
holds dump.json '.images == 4 and .sheets == 6 and .written == 0'
mkdir sheets
cp art/sprites/*.png repainted.png
mogrify -path sheets -scale 200% art/sheets/*.png
"$burnish" pack upscale art --import sheets --json >import.json 2>err
holds import.json '.kept == 1'
cmp repainted.png art/sprites/*.png
"$burnish" pack upscale art --import sheets --force >/dev/null 2>err
[ "$(pixels_with --pack art)" = "$(pixels_with --art original)" ] || fail "the sheets no longer fit"

# What a later release wrote is refused as such, and left alone.
for file in disks.rec disks.ckp; do
    cp "$stored/$file" "later.${file#*.}"
    printf '\143' | dd of="later.${file#*.}" bs=1 seek=8 conv=notrunc status=none
done
refuses 1 "a recording of version 99" verify later.rec
refuses 1 "a checkpoint of version 99" check later.ckp
sed -i 's/"burnish_saves": 1/"burnish_saves": 99/' saves/*
sed -i 's/api = 1/api = 99/' drafted.lua
sed -i 's/"format":[12]/"format":99/' art/originals/catalogue.json
cp -r saves saves.before
cp -r art art.before
refuses 1 "saves of version 99" check clock.gb --saves saves
refuses 1 "needs API 99" check one_screen.prg --tos none --profile drafted.lua
refuses 1 "have format 99" pack upscale art
diff -r saves saves.before
diff -r art art.before
sed -i 's/"format": [12]/"format": 99/' art/pack.json
refuses 1 "has format 99" pack upscale art
