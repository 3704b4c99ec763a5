# shellcheck shell=bash
# For tests of the ST programs in tests/machine, which show a word as their backdrop.
# shellcheck source=tests/cli/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck disable=SC2034
programs=$build/tests/machine
# shellcheck disable=SC2034
every_vbl=$project/tests/machine/programs/every_vbl.lua

# run ARGUMENT...: records run.rec, with nothing to say.
run() {
    rm -f run.rec
    status_is 0 "$burnish" record "$@" -o run.rec --json
    [ ! -s err ] || fail "$(cat err)"
    mv out run.json
}
# picture_at VBL FORMAT: as ImageMagick describes it.
picture_at() {
    rm -rf shown
    "$burnish" render run.rec -o shown --from "$1" --to $(($1 + 1)) --fps 50 --scale 1 \
        --art original >/dev/null
    convert shown/000000.png -alpha off -format "$2" info:
}
ends_with() {
    local colour
    colour=$(picture_at "$("$burnish" inspect run.rec --json | jq '.first_vbl + .vbls - 1')" \
        '%[hex:p{0,0}]')
    [ "$colour" = "$1" ] || fail "it ends with $colour, not $1"
}
