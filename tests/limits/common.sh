# shellcheck shell=bash
# Sourced by each trial. Every run of $burnish is capped, and an optimised build's are measured:
# processor time with Hatari's, and the larger peak of the two processes.
# shellcheck source=tests/cli/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/common.sh"

export PROGRAM=$burnish CAP_MIB=1024 CAP_SECONDS=240 FIGURES=$work/figures SDL_VIDEODRIVER=dummy
SANITIZED=$(sed -n 's/^BURNISH_SANITIZE:STRING=//p' "$build/CMakeCache.txt")
export SANITIZED
burnish=$project/tests/limits/capped.sh
: >"$FIGURES"
trap 'cat "$FIGURES"; clean_up' EXIT
# shellcheck disable=SC2034
mib=$((1 << 20))

# assemble NAME BYTES: a program that shows a blank screen, and saves a file of that size.
assemble() {
    m68k-linux-gnu-as -m68000 -I "$project/tests/machine/programs" --defsym "BYTES=$2" -o hoard.o \
        "$project/tests/limits/hoard.s"
    m68k-linux-gnu-objcopy -O binary hoard.o "$1"
}
mkdir game
assemble game/blank.prg 0
# shellcheck disable=SC2034
blank=(game/blank.prg --tos none)

# profile FILE BODY [FIELDS]: BODY is on line 2, and runs in each VBL, which it knows as `vbl`.
profile() {
    printf '%s\n%s\nend return { api = 1, name = "Trial", fixed = true, hooks = {}, on_vbl = run, %s }\n' \
        'local vbl = 0 local function run() vbl = vbl + 1' "$2" "${3:-}" >"$1.new"
    mv "$1.new" "$1"
}

# png FILE WIDTH HEIGHT. ImageMagick refuses sides this long.
png() {
    ffmpeg -v error -y -f lavfi -i "color=red:size=$2x$3,format=rgb24" -frames:v 1 "$1"
}

# manifest FOLDER IMAGES: IMAGES is a jq stream of entries without keys.
manifest() {
    jq -n "{format: 1, images: [$2] | to_entries |
        map({key: (\"000000000000000\(.key + 1)\" | .[-16:])} + .value)}" >"$1/pack.json"
}

# finds KIND PACK: `pack check` fails with that one fault.
finds() {
    ! "$burnish" pack check "$2" --json >check.json 2>err || fail "$2 passes its check"
    holds check.json "[.faults[].kind] == [\"$1\"]"
}
