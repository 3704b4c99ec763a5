#!/usr/bin/env bash
# The tools lose nothing of an artist's, and a pack is found in a ZIP however that was made.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"
roms=$build/tests/gameboy/roms
"$burnish" record "$roms/split.gb" --vbls 10 -o short.rec >/dev/null
"$burnish" record "$roms/split.gb" --vbls 60 -o long.rec >/dev/null
short=$work/short.rec long=$work/long.rec

pack() {
    "$burnish" pack "$@" >out 2>err || fail "$(cat err)"
}
import_sheets() {
    mkdir -p painted
    mogrify -path painted -scale 300% -channel RGB -negate -blur 0x2 "$@" art/sheets/*.png
    pack upscale art --import painted
    cksum art/{sprites,tiles,variants}/* >imported
}
imports_are_kept() {
    ! cksum art/{sprites,tiles,variants}/* | grep -vxFf - imported || fail "those were replaced"
}

case_imported_art_outlasts_the_manuals_next_steps() {
    pack dump "$short" -o art
    import_sheets
    pack dump "$long" -o art
    pack upscale art
    says "imported or edited images kept"
    imports_are_kept
    pack upscale art --with 'xbrzscale 2 {in} {out}'
    pack build art -o art.zip
    imports_are_kept

    cp imported first
    import_sheets -colorize 20
    ! cmp -s first imported || fail "a second import changed nothing"
    pack upscale art --force
    [ "$(identify -format %w art/sprites/*)" = 64 ] || fail "--force kept it"
}

# Its journal does not say where a file came from.
case_a_pack_of_the_first_release_keeps_its_imports_alone() {
    pack dump "$short" -o art
    pack upscale art --scale 2
    convert art/sheets/sprites-001.png -scale 300% sprites-001.png
    pack upscale art --import sprites-001.png
    sed -i 's/ \(made\|imported\)$//' art/originals/written.txt
    pack upscale art --scale 5
    [ "$(identify -format '%w ' art/sprites/* art/tiles/*)" = "48 40 40 40 " ] || fail "$(identify art/*/*.png)"
}

case_a_repaint_unlists_imported_variants_but_leaves_their_files() {
    pack dump "$short" -o art
    import_sheets
    mogrify -negate art/tiles/*
    pack build art -o art.zip
    ! grep -q variants/ art/pack.json || fail "variants hide the repaint"
    sed -i /tiles/d imported
    imports_are_kept
}

case_what_else_is_in_the_folder_stays() {
    mkdir -p art/originals/drafts
    echo sketch >art/originals/drafts/in.png
    cp -r art/originals/drafts before
    pack dump "$short" -o art
    pack upscale art --with 'xbrzscale 2 {in} {out}'
    diff -r before art/originals/drafts

    mkdir -p other/originals
    echo "Poems that I have written" | tee poems >other/originals/written.txt
    refuses 1 "written.txt is not Burnish's" pack dump "$short" -o other
    cmp poems other/originals/written.txt
}

case_no_link_leads_a_tool_out_of_the_pack() {
    pack dump "$short" -o art
    sprite=(art/sprites/*)
    cp "${sprite[0]}" outside.png
    mv art/originals/written.txt outside.txt
    cksum outside.* >sums
    ln -sf "$PWD/outside.png" "${sprite[0]}"
    ln -s "$PWD/outside.txt" art/originals/written.txt
    pack upscale art --force
    cksum outside.* | cmp - sums
}

case_two_games_of_one_name_do_not_share_a_pack() {
    for name in split fade; do
        mkdir $name
        cp "$roms/$name.gb" $name/game.gb
        "$burnish" record $name/game.gb --vbls 10 -o $name.rec >/dev/null
    done
    pack dump split.rec -o art
    cp -r art before
    refuses 1 "another game that is also called game.gb" pack dump fade.rec -o art
    diff -r art before
    refuses 1 "another game" render fade.rec --pack art -o pictures

    mkdir -p .config/burnish
    printf '[packs]\ngame.gb = ~/art\n' >.config/burnish/settings.ini
    SDL_VIDEODRIVER=dummy status_is 0 "$burnish" play fade/game.gb --vbls 5 --renderer cpu
    says "art is not used"
}

case_a_line_for_no_game_is_mentioned() {
    pack dump "$short" -o art
    "$burnish" check "$roms/fade.gb" --vbls 2 >/dev/null
    mkdir -p .config/burnish
    printf '[packs]\nsplit = ~/art\nSPLIT.GB = ~/art\nfade.gb = ~/art\n' >.config/burnish/settings.ini
    SDL_VIDEODRIVER=dummy status_is 0 "$burnish" play "$roms/split.gb" --vbls 5 --renderer cpu
    says "settings.ini:2: under [packs], 'split' is no game that has been played here; this one is called split.gb"
    [ "$(grep -c packs err)" = 1 ] || fail "$(cat err)"
    status_is 0 "$burnish" settings
    says "'split' is no game"
}

case_the_manifest_nearest_the_top_of_a_zip_is_the_packs() {
    pack dump "$short" -o "my art"
    mkdir "my art/a"
    echo '{"format": 1, "images": []}' >"my art/a/pack.json"
    zip -q spare.zip "my art/a/pack.json"
    zip -qr spare.zip "my art"
    (cd "my art" && python3 - ../dots.zip) <<'END'
import glob, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name in ["a/pack.json", "pack.json", *glob.glob("*/*.png")]:
        archive.writestr("./" + name, open(name, "rb").read())
END
    for archive in spare.zip dots.zip; do
        pack check $archive --json
        holds out '.entries == 4'
    done
    cp -r "my art" twin
    zip -qr two.zip "my art" twin
    refuses 1 "holds two packs" pack check two.zip
}

case_an_upscaler_ends_with_burnish() {
    pack dump "$short" -o art
    "$burnish" pack upscale art --with 'sh -c "sleep 600 & echo $! >sleeper; wait" {in} {out}' 2>/dev/null &
    started+=($!)
    eventually test -s sleeper
    started+=("$(cat sleeper)")
    kill -KILL "${started[0]}"
    # shellcheck disable=SC2317 # called by name
    has_gone() { ! pgrep -F sleeper -r RSD >/dev/null; }
    eventually has_gone
    pack upscale art
    [ "$(ls -A art/originals)" = $'atlases.bin\ncatalogue.json\nimages.bin\nwritten.txt' ] || fail "$(ls -A art/originals)"
}

run_cases
