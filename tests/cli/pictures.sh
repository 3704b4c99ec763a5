#!/usr/bin/env bash
# Motion that is found in the pictures alone, on both machines.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

run=(--inputs "$demo_inputs" --vbls 750)

case_gatecrash_glides_as_its_profile_says() {
    "$burnish" check "${run[@]}" --capture pictures --json >found.json
    holds found.json '.exact_frames == .frames and .delay_ms == 0 and .explained == 0'
    holds found.json '.stepping_removed > 0.85 and .arrived > 0.85 and .harm < 0.01'
    "$burnish" check "${run[@]}" --profile none --motion hold --json >held.json 2>err
    holds held.json ".exact_frames == .frames and .arrived == 0 and .state_hash == $(jq .state_hash found.json)"
    holds held.json '.stepping_removed == null'
    [ ! -s err ] || fail "it has something to say: $(cat err)"
    "$burnish" check "${run[@]}" --capture NONE --json >none.json
    holds none.json ".exact_frames == .frames and .arrived == 0 and .state_hash == $(jq .state_hash found.json)"
    refuses 2 "all (default), pictures, hooks or none" check --capture sprites
}

case_a_cartridge_glides_as_its_hardware_says() {
    local rom=$build/tests/gameboy/roms/split.gb inputs=(--inputs "$project/tests/gameboy/split.inputs" --vbls 300)
    "$burnish" check "$rom" "${inputs[@]}" --capture pictures --json >found.json
    holds found.json '.exact_frames == .frames and .stepping_removed > 0.75'
    "$burnish" check "$rom" "${inputs[@]}" --capture pictures --motion hold --json >held.json
    holds held.json '.stepping_removed == 0'
}

count_files() {
    find "$1" -name '*.png' 2>/dev/null | wc -l
}

case_a_dump_has_figures_and_maps() {
    "$burnish" record "${run[@]}" --profile none -o found.rec >/dev/null
    "$burnish" verify found.rec >/dev/null
    "$burnish" pack dump found.rec -o art >/dev/null 2>&1
    (($(count_files art/residual) < 150)) || fail "$(count_files art/residual) cells of the residual"
    (($(count_files art/sprites) >= 8 && $(count_files art/sprites) < 150)) || fail "$(count_files art/sprites) sprites"
    [ -e art/sheets/map-001.png ] || fail "no map"
}

# Its pack is made as the first release made one for a game with no profile: of still cells alone.
case_a_pack_of_still_cells_shows_where_the_picture_has_come_to_rest() {
    local game=("$build/tests/gameboy/roms/stop.gb" --vbls 120)
    "$burnish" record "${game[@]}" --capture none -o still.rec >/dev/null
    "$burnish" record "${game[@]}" --capture pictures -o found.rec >/dev/null
    "$burnish" pack dump still.rec -o art >/dev/null 2>&1
    mogrify -fill '#ff00ff' -colorize 100 art/residual/*.png
    "$burnish" inspect found.rec --frame "$("$burnish" inspect found.rec --json | jq .frames)" >quads
    grep -q terrain quads || fail "nothing scrolled"
    "$burnish" render found.rec --pack art --from 110 --to 111 --scale 1 --renderer cpu -o shown >/dev/null
    local share
    share=$(convert shown/000000.png -fill black +opaque '#ff00ff' -fill white -opaque '#ff00ff' -format '%[fx:round(100*mean)]' info:)
    ((share == 100)) || fail "the pack shows in $share% of the picture"
}

case_a_screen_at_rest_is_upscaled_in_one_piece() {
    local capture
    for capture in none pictures; do
        "$burnish" record "$build/tests/gameboy/roms/stop.gb" --vbls 120 --capture $capture -o run.rec >/dev/null
        "$burnish" render run.rec --from 110 --to 111 --renderer cpu -o $capture >/dev/null
    done
    cmp none/000000.png pictures/000000.png
}

run_cases
