#!/usr/bin/env bash
# The largest games, inputs, saves and chunks.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

# opens ARGUMENT...
opens() {
    "$burnish" record "$@" --tos none --profile none --vbls 3 -o run.rec --json >run.json
    holds run.json '.vbls == 3'
}
# is_refused WORDS ARGUMENT...
is_refused() {
    refuses 1 "$1" record "${@:2}" --tos none --profile none -o past.rec
}
size_of() { stat -c %s "$1"; }

# pack_game ZIP OPTION BYTES: the program, and a file of that size.
pack_game() {
    rm -f "$1" game/data
    truncate -s "$3" game/data
    zip -q -j -X "$2" "$1" game/blank.prg game/data
}
pack_game empty.zip -0 0
room=$((64 * mib - $(size_of empty.zip)))
pack_game 64M.zip -0 $room
opens 64M.zip
pack_game past.zip -0 $((room + 1))
is_refused "larger than the limit of 64 MiB" past.zip
room=$((64 * mib - $(size_of game/blank.prg)))
pack_game unpacks-to-64M.zip -1 $room
opens unpacks-to-64M.zip
pack_game past.zip -1 $((room + 1))
is_refused "limit of 4096 files or 64 MiB" past.zip
rm game/data

mkdir many
for count in 1024 4096 4097; do
    (cd many && cp ../game/blank.prg . && seq 2 $count | xargs touch && zip -q "../$count.zip" ./*)
done
opens 1024.zip
opens 4096.zip
is_refused "limit of 4096 files" 4097.zip

for size in 16 64; do
    seq -f '%010.0f fire' $((size * mib / 16)) >${size}M.inputs
    opens game/blank.prg --inputs ${size}M.inputs
done
echo >>64M.inputs
is_refused "larger than the limit of 64 MiB" game/blank.prg --inputs 64M.inputs

# saves NAME BYTES
saves() {
    assemble "game/$1.prg" "$2"
    "$burnish" record "game/$1.prg" --tos none --saves "$1" --vbls 400 -o "$1.rec" >/dev/null 2>err
}
saves saves-4M $((4 * mib))
saves saves-16M $((16 * mib))
holds saves-16M/* ".files[\"SAVED.DAT\"] | length == 2 * 16 * $mib"
# The next run starts from them, and its recording holds them.
opens game/saves-16M.prg --saves saves-16M
"$burnish" verify run.rec >/dev/null
assemble game/past.prg $((16 * mib + 1))
is_refused "limit of 16 MiB" game/past.prg --saves past --vbls 400

opens game/blank.prg
for size in 64 256; do
    "$build/tests/limits/pad_recording" run.rec $((size * mib)) >chunk-${size}M.rec
    "$burnish" inspect chunk-${size}M.rec --json >summary.json
    holds summary.json '.complete and .vbls == 3'
    rm chunk-${size}M.rec
done
"$build/tests/limits/pad_recording" run.rec $((256 * mib + 1)) >past.rec
refuses 1 "past the limit of 256 MiB" inspect past.rec
