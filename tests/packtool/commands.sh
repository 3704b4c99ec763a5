#!/usr/bin/env bash
# The pack commands on Gatecrash, from a recording to a ZIP, and on bad input.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/../cli/common.sh"

# rejects WORDS ARGUMENT...: status 1 and those words. Progress may come before them.
rejects() {
    local words=$1 status=0
    shift
    "$burnish" pack "$@" >out 2>err || status=$?
    [ "$status" = 1 ] || fail "status $status from: pack $*: $(cat err)"
    grep -qF -- "$words" out err || fail "no '$words' in: $(cat out err)"
}

contents() {
    (cd "$1" && find . -type f ! -path './originals/*' -print0 | sort -z | xargs -0 cat | cksum)
}

first_file() {
    jq -r --arg folder "$1/" '[.images[].file | select(startswith($folder))][0]' art/pack.json
}

"$burnish" record -o run.rec --inputs "$demo_inputs" --vbls 900 >/dev/null
"$burnish" pack dump run.rec -o art --json >dump.json
holds dump.json '.images > 100 and .written == .images'
holds art/pack.json '.game == "Gatecrash" and .additions == false'
ship=$(first_file sprites)

# The built-in upscaler is killed wherever it has got to, and is run again.
"$burnish" pack upscale art --scale 3 >/dev/null 2>&1 &
started+=($!)
eventually test -d art/variants
kill -KILL "${started[0]}" 2>/dev/null || true
wait "${started[0]}" 2>/dev/null || true
"$burnish" pack upscale art --json >upscale.json 2>err
holds upscale.json '.kept == 0 and .written > .images'
grep -q 'upscaling image' err || fail "no progress"
"$build/tests/packtool/map_agreement" run.rec art 4 >map.json
holds map.json '.cells > 100 and .equal >= 0.99 * .cells and .equal_by_default < .equal'

"$burnish" pack upscale art --with 'xbrzscale 4 {in} {out}' >/dev/null 2>&1
"$burnish" pack check art --json >check.json
holds check.json '.ok and .at_1x == 0 and .unexamined == 0'

echo "By me" >art/README.txt
"$burnish" pack build art -o art.zip >/dev/null
TZ=EAST-9 "$burnish" pack build art -o east.zip >/dev/null
cmp art.zip east.zip || fail "the ZIP depends on the time zone"
grep -aq README.txt art.zip || fail "the ZIP lacks the README"
! grep -aqE 'originals/|sheets/|index.html' art.zip || fail "the ZIP has the artist's tools in it"
"$burnish" pack check art.zip --json >check.json
holds check.json '.ok and .unexamined == .entries'
"$burnish" pack check art.zip --recording run.rec --json >check.json
holds check.json '.ok and .unexamined == 0 and .coverage.share > 0.95'

# Upscalers and sheets that fail change nothing.
before=$(contents art)
mkdir sheets
rejects 'status 3 for the sheet map-001: no model' upscale art \
    --with 'sh -c "echo no model; exit 3" {in} {out}'
rejects 'cannot run the upscaler ./absent' upscale art --with './absent {in} {out}'
rejects 'wrote nothing' upscale art --with 'true {in} {out} ; touch shell-ran'
[ ! -e shell-ran ] || fail "a shell ran the command"
rejects 'lost its transparency' upscale art --with 'convert {in} -alpha off {out}'
for size in 250% 200%x300%; do
    convert art/sheets/hud-001.png -sample "$size" sheets/hud-001.png
    rejects 'times one whole number' upscale art --import sheets
done
convert art/sheets/stars-001.png -sample 2000% sheets/stars-001.png
rejects 'stars-001.png is too large' upscale art --import sheets/stars-001.png
head -c 200 art/sheets/hud-001.png >sheets/hud-001.png
rejects 'hud-001.png as a PNG' upscale art --import sheets
cp art/sheets/hud-001.png sheets/other.png
rejects 'other.png is not named after a sheet' upscale art --import sheets/other.png
refuses 2 'both {in} and {out}' pack upscale art --with 'xbrzscale 4'
refuses 2 'scale is 2 to 6' pack upscale art --scale 7
refuses 2 'choose one' pack upscale art --scale 2 --import sheets
refuses 1 "as a pack's folder" pack upscale art.zip
rejects 'is not a ZIP' build art -o "art/$ship"
[ "$(contents art)" = "$before" ] || fail "a failed command changed the pack"

# A neural model's alpha is mended.
backdrop=art/$(first_file backdrops)
xbrzscale 2 art/sheets/backdrops-001.png big.png >/dev/null
convert big.png -alpha set -channel A -evaluate multiply 0.988 'Backdrops-001 (2x).png'
"$burnish" pack upscale art --import 'Backdrops-001 (2x).png' >/dev/null 2>&1
[ "$(convert "$backdrop" -alpha extract -format '%w %[fx:maxima]' info:)" = '640 1' ] ||
    fail "alpha is not mended"

# A sheet with a rim, as an upscaler leaves against an empty border.
convert big.png -alpha set -region 1000x1+0+8 -channel RGBA -evaluate multiply 0.6 backdrops-001.png
"$burnish" pack upscale art --import backdrops-001.png >/dev/null 2>&1
rejects 'half-transparent rim at its top' check art --json
holds out '.ok == false and (.faults | map(.kind) == ["rim"])'

# What would not load is not shipped, and the last ZIP stays.
before=$(cksum <art.zip)
truncate -s 100 "art/$ship"
rejects "art is not built: cannot read $ship" build art -o art.zip
[ "$(cksum <art.zip)" = "$before" ] || fail "the ZIP was touched"

cp -r "$project/tests/packtool/fixture" other
rejects 'another game: Fixture' dump run.rec -o other
rejects 'another game: Fixture' check other --recording run.rec
rejects 'has no originals' upscale other
sed -i 's|art/gem.png|.\\\\art//gem.png|' other/pack.json
"$burnish" pack build other -o other.zip >/dev/null
"$burnish" pack check other.zip >/dev/null
head -c 20M /dev/zero >other/art/brick.png
(cd other && zip -q ../other.zip art/brick.png)
rejects 'art/brick.png expands past the limit' check other.zip
(cd other && zip -q ../other.zip ../dump.json)
rejects 'names a path outside itself' check other.zip
echo '{"format": 1, "views": [{"piece": 7, "sightings": 1}]}' >art/originals/catalogue.json
rejects 'originals are damaged' upscale art
nothing_is_left
