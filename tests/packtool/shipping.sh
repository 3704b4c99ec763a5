#!/usr/bin/env bash
# A pack's ZIP is all that a friend needs, and a pack that shows nothing says why.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
roms=$build/tests/gameboy/roms
export SDL_VIDEODRIVER=dummy

run() {
    status_is 0 "$burnish" "$@"
}
paint_green() {
    mogrify -channel RGB -fill '#00ff00' -colorize 100 "$@"
}
edit_manifest() {
    jq "$1" art/pack.json >edited.json && mv edited.json art/pack.json
}
# green_at RECORDING PACK VBL: how many pixels are.
green_at() {
    rm -rf pictures
    run render "$1" --pack "$2" --from "$3" --to $(($3 + 1)) --scale 1 --motion hold --no-channels -o pictures
    convert pictures/*0.png -fill black +opaque '#00ff00' -format '%[fx:round(mean.g * w * h)]' info:
}
# play_as_a_friend RECORDING [ARGUMENT...]
play_as_a_friend() {
    HOME=$PWD/friend run play --renderer cpu --vbls 160 --record "$@"
}
profile_of() {
    "$burnish" inspect "$1" --json | jq -r .made_with.profile
}
# A profile of the artist's own, with a module that nobody else has.
make_pack_with_a_profile() {
    mkdir -p own/lib
    echo 'return require("glow")' >own/lib/halo.lua
    echo 'return "secret"' >own/lib/diary.lua
    sed 's/require("glow")/require "halo"/' "$project/profiles/gatecrash.lua" >own/mine.lua
    run record --profile own/mine.lua --vbls 160 -o run.rec
    run pack dump run.rec -o art
    paint_green art/sprites/*
}

case_the_zip_carries_its_profile() {
    make_pack_with_a_profile
    run pack build art -o art.zip
    [ "$(unzip -Z1 art.zip | grep lua)" = $'profile/mine.lua\nprofile/lib/halo.lua' ] || fail "$(unzip -Z1 art.zip)"
    ! unzip -p art.zip pack.json | grep -F "$PWD" || fail "it has a path"
    rm -r own
    play_as_a_friend friend.rec --pack art.zip
    [ "$(profile_of friend.rec)" = mine.lua ] || fail "$(profile_of friend.rec)"
    (($(green_at friend.rec art.zip 155) > 1000)) || fail "no paint shows"
    nothing_is_left

    mkdir -p friend/.local/share/burnish/packs
    cp art.zip friend/.local/share/burnish/packs
    play_as_a_friend found.rec
    [ "$(profile_of found.rec)" = mine.lua ] || fail "the pack in the folder is not used"
    play_as_a_friend other.rec --profile none
    says "its art was made with the profile mine.lua, and here the game runs without a profile"
    play_as_a_friend gameboy.rec "$roms/still.gb"
    ! grep pack err || fail "another game was given the pack"
}

case_a_profile_that_has_moved_is_named_or_missed() {
    make_pack_with_a_profile
    mv own moved
    run pack build art -o art.zip
    says "mine.lua, which was not found"
    play_as_a_friend friend.rec --pack art.zip
    says "made with the profile mine.lua, and here the game runs with the profile gatecrash.lua"
    run pack build art -o art.zip --profile moved/mine.lua
    unzip -Z1 art.zip | grep -q lib/halo.lua || fail "it is not carried"
    refuses 1 "gone.lua" pack build art -o art.zip --profile gone.lua
}

case_a_carried_profile_is_in_the_sandbox() {
    make_pack_with_a_profile
    mkdir art/profile
    echo "io.open('$PWD/escaped', 'w')" >art/profile/mine.lua
    run pack build art -o art.zip
    refuses 1 "global 'io'" record --pack art.zip -o friend.rec
    mkdir -p friend/.local/share/burnish/packs
    cp art.zip friend/.local/share/burnish/packs
    play_as_a_friend friend.rec
    says "the pack's profile is not used"
    [ ! -e escaped ] || fail "it wrote a file"
    edit_manifest '.profile = "../own/mine.lua"'
    run record --pack art --vbls 5 -o friend.rec
    [ "$(profile_of friend.rec)" = gatecrash.lua ] || fail "a path was followed"
}

case_art_that_was_found_in_pictures_is_played_so() {
    run record --profile none --vbls 160 -o run.rec
    run pack dump run.rec -o art
    run record --pack art --vbls 5 -o friend.rec
    [ "$(profile_of friend.rec)" = null ] || fail "$(profile_of friend.rec)"
}

case_a_byte_of_ram_changes_a_still_picture() {
    run record "$roms/counter.gb" --vbls 130 -o plain.rec
    run pack dump plain.rec -o art
    cp art/sprites/*.png art/lit.png
    paint_green art/lit.png
    # shellcheck disable=SC2016 # an address, as a debugger writes it
    edit_manifest '.images += [first(.images[] | select(.file | startswith("sprites"))) | .file = "lit.png" |
        .when = {ram: [{at: "0xD123", is: 2}, {at: "$ffa0", is: "0x82"}]}]'
    run pack build art -o art.zip
    run record "$roms/counter.gb" --vbls 130 --pack art.zip -o recorded.rec
    run play "$roms/counter.gb" --vbls 130 --pack art.zip --renderer cpu --record played.rec
    for recording in recorded.rec played.rec; do
        run verify $recording
        (($(green_at $recording art.zip 85) > 100)) || fail "it does not show in $recording"
        (($(green_at $recording art.zip 50) + $(green_at $recording art.zip 120) == 0)) || fail "it shows out of turn"
    done
    (($(green_at plain.rec art.zip 85) == 0)) || fail "it shows with no RAM to go by"
    says "only if it was made with this --pack"
}

case_ram_is_read_in_a_core_and_in_the_st() {
    for game in /usr/share/nes/efp.nes "$build/runtime/gatecrash.prg"; do
        rm -rf art
        run record "$game" --vbls 160 -o plain.rec
        run pack dump plain.rec -o art
        paint_green art/*/????????????????.png
        edit_manifest '.images[].when = {ram: {at: "0x7f0", from: 0, to: 255}}'
        run record "$game" --vbls 160 --pack art -o run.rec
        (($(green_at run.rec art 155) > 1000 && $(green_at plain.rec art 155) == 0)) || fail "in $game"
    done
}

case_a_pack_that_shows_nothing_says_why() {
    run record "$roms/still.gb" --vbls 60 -o run.rec
    run pack dump run.rec -o art
    run pack build art -o empty.zip
    green_at run.rec empty.zip 50 >/dev/null
    says "empty.zip shows nothing: it has no art"
    run render run.rec --pack art --art original --to 2 -o original
    says "only with --art hd"
    green_at run.rec art 50 >/dev/null
    [ ! -s err ] || fail "$(cat err)"
    edit_manifest '.images[].when = {level: 9}'
    green_at run.rec art 50 >/dev/null
    says "art has shown nothing"
}

case_a_script_may_write_whole_numbers_with_a_point() {
    unzip -q "$build/runtime/gatecrash.zip" -d pointed
    run record --vbls 160 -o run.rec
    sed -Ei 's/("(format|width|height|palette|frames|map)": *[0-9]+)/\1.0/g' pointed/pack.json
    run pack check pointed
    run render run.rec --pack pointed --from 150 --to 151 --scale 1 -o pictures
    ! grep -v "has shown nothing" err || fail "it is not read as it is meant"
}

case_a_kill_at_any_moment_loses_no_paint() {
    run record "$roms/split.gb" --vbls 30 -o short.rec
    run record "$roms/split.gb" --vbls 300 -o long.rec
    run pack dump short.rec -o art
    paint_green art/sprites/* art/sheets/*
    cksum art/sprites/* art/sheets/* >painted
    for delay in 0.0{1,2,4,7} 0.{1,15,2,3,5}; do
        for command in "dump long.rec -o art" "upscale art" "build art -o art.zip"; do
            # shellcheck disable=SC2086
            timeout --foreground -s KILL "$delay" "$burnish" pack $command &>/dev/null || true
        done
        ! cksum art/sprites/* art/sheets/* | grep -vxFf - painted || fail "lost after $delay s"
    done
    run pack build art -o art.zip
    (($(green_at long.rec art.zip 200) > 160 * 100)) || fail "the paint does not show"
}

case_the_manuals_walk_through_makes_the_pack_that_ships() {
    ln -s "$project/games" games
    awk '/^## A walk-through/ { found = 1; next } /^## / { found = 0 } /^```/ { inside = !inside; next } found && inside' \
        "$project/docs/packs.md" >walk.sh
    PATH=$build:$PATH status_is 0 bash -e walk.sh
    local name=0 pack
    for pack in gatecrash.zip "$build/runtime/gatecrash.zip"; do
        run render run.rec --pack "$pack" --from 800 --to 801 --scale 2 -o $((++name))
    done
    run render run.rec --from 800 --to 801 --scale 2 -o plain
    # ImageMagick 7 blurs the glow and the flames up to 41 levels otherwise than 6 does.
    local allowed=16
    [[ $(convert -version) == *"ImageMagick 6"* ]] || allowed=48
    (($(largest_difference 1/*0.png 2/*0.png) < allowed)) || fail "games/gatecrash/gatecrash.zip is out of date"
    (($(largest_difference 1/*0.png plain/*0.png) > 100)) || fail "it shows nothing"
}

run_cases
