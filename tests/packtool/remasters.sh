#!/usr/bin/env bash
# Remasters the first level of three games as docs/packs.md tells, with ImageMagick for a paint
# program. Then it plays other inputs under a fresh home folder, and measures how often the paint
# shows. It takes a few minutes, so the tests do not run it.
#
#     BURNISH_GAMES=FOLDER tests/packtool/remasters.sh build OUT [rebound] [gatecrash] [nova]
set -euo pipefail
build=$(realpath "$1") && project=$(realpath "$(dirname "$0")/../..")
burnish=$build/burnish
mkdir -p "$2" && cd "$2" && shift 2
unset XDG_DATA_HOME XDG_CONFIG_HOME XDG_CACHE_HOME
end=2400

# Takes a file of inputs, the VBL up to which they get through the menus, a seed, and the moves.
write_inputs() {
    local vbl=$2 seed=$3 moves=("${@:4}")
    awk -v until="$vbl" '/^[0-9]/ && $1 < until' "$1"
    while ((vbl < end)); do
        seed=$(((seed * 1103515245 + 12345) % 2147483648))
        local move=${moves[seed / 65536 % ${#moves[@]}]}
        echo "$vbl ${move%+}" && vbl=$((vbl + 5 + seed / 256 % 20))
        if [[ $move == *+ ]]; then echo "$vbl ${move%+} a" && vbl=$((vbl + 18 + seed / 16 % 22)); fi
    done
}

# The poses that the contact sheet shows together with this file.
poses_of() {
    tr -d '\n' <art/index.html | sed 's/<section>/\n/g; s/<\/section>\|<details/\n/g' | grep "$1" |
        grep -o 'href="[^"]*' | cut -c9-
}

# Each colour gives way to another, so that a pixel without paint is told at once.
paint() {
    convert "$1" -scale 400% -channel RGB -modulate 100,120,45 -evaluate add 22% +channel "PNG32:$1"
}

# Outlines in the same colour are too thin to go with it.
erase_sky() {
    convert "$1" \( +clone -alpha extract \( "$1" -fuzz 1% -transparent "$2" -alpha extract \
        -morphology Close Square:1 \) -compose Multiply -composite \) \
        -alpha off -compose CopyOpacity -composite "PNG32:$1"
}

add_backdrop() {
    convert -size 1024x1024 gradient:'#502080-#ffb060' -fill '#fff0a0' \
        -draw 'circle 700,260 700,350' -fill '#803878' \
        -draw 'polygon 0,1024 0,700 260,420 480,680 700,520 1024,700 1024,1024' art/backdrop.png
    jq --arg file "$1" '.layers += [{file: "backdrop.png", width: 256, height: 256,
        parallax: [50, 50], map: (.places[] | select(.file == $file).map)}]' art/pack.json >pack.new
    mv pack.new art/pack.json
}

# Takes the hero's file, the colour of the sky, the map that has it, all maps to paint, and then
# the options of the game.
remaster() {
    local hero=$1 sky=$2 backed=$3 maps=$4
    shift 4
    for run in dumped other; do
        [[ -e $run.rec ]] || "$burnish" record "$@" --inputs $run.inputs --vbls $end -o $run.rec
    done
    rm -rf art fresh friend art.zip
    "$burnish" pack dump dumped.rec -o art && cp -r art fresh
    for file in $(poses_of "$hero"); do paint "art/$file"; done
    for map in $maps; do
        erase_sky "art/sheets/map-$map.png" "$sky" && paint "art/sheets/map-$map.png"
    done
    add_backdrop "sheets/map-$backed.png"
    "$burnish" pack build art -o art.zip
    mkdir friend && HOME=$PWD/friend "$build/tests/packtool/paint_seen" other.rec art.zip fresh misses.txt
}

rebound() {
    local inputs=$project/games/gameboy_inputs/Rebound.inputs
    write_inputs "$inputs" 1000 1 right+ >dumped.inputs
    write_inputs "$inputs" 1000 2 right+ right+ right+ right+ right left+ + >other.inputs
    remaster ae11b9 '#84a5ff' 001 001 "$BURNISH_GAMES/Rebound.gbc"
}

gatecrash() {
    cp "$project/games/gatecrash/demo.inputs" dumped.inputs
    write_inputs dumped.inputs 330 2 {left,right,up,down,}\ fire left right '' >other.inputs
    remaster 6bb4bf '#000000' 001 '001 002' --profile none
}

nova() {
    local inputs=$project/games/core_inputs/console.inputs
    write_inputs "$inputs" 800 1 right+ >dumped.inputs
    write_inputs "$inputs" 800 2 right+ right+ right+ right left+ + '' >other.inputs
    remaster be199b '#a0d8ff' 001 '001 002' "$BURNISH_GAMES/nova.nes"
}

(($#)) || set -- rebound gatecrash nova
for game; do
    echo "== $game"
    (mkdir -p "$game" && cd "$game" && HOME=$PWD/artist "$game")
done
