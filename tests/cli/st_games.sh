#!/usr/bin/env bash
# ST games as people have them: kinds of disk, borders, memory and the TOS.
# shellcheck source=tests/cli/st_common.sh
. "$(dirname "$0")/st_common.sh"
bare=(--tos none --profile none)

# bytes NUMBER...
bytes() {
    printf '%b' "$(printf '\\%03o' "$@")"
}
# Its second sector begins with 0x123.
make_disk() {
    truncate -s 360K disk.st
    bytes 1 0x23 | dd of=disk.st bs=512 seek=1 conv=notrunc status=none
}
# disk.st as a Pasti image of 80 plain tracks, with 9 sectors each.
as_pasti() {
    printf RSY
    bytes 0 3 0 1 0 0 0 80 2 0 0 0 0
    for track in {0..79}; do
        bytes 0x10 0x12 0 0 0 0 0 0 9 0 0 0 0x6a 0x18 "$track" 0
        dd if=disk.st bs=4608 skip="$track" count=1 status=none
    done
}

case_every_kind_of_disk_is_read_written_and_resumed() {
    make_disk
    { printf BB && bytes 0 0 0 0 0 0 9 0 0 0 79 && head -c 19 /dev/zero && cat disk.st; } >disk.DIM
    as_pasti >disk.stx
    gzip -k disk.st disk.stx
    sha1sum disk.* >sums
    printf '%s\n' '30 key:a' 60 '70 key:w' 100 '160 key:a' 190 >use.inputs
    local disk
    for disk in disk.DIM disk.st.gz disk.stx disk.stx.gz; do
        local game=("$programs/floppy.prg" --tos none --profile "$every_vbl" --disk "$disk")
        run "${game[@]}" --inputs use.inputs --vbls 200 --saves "saves-$disk" --checkpoints "at-$disk"
        ends_with 224488
        status_is 0 "$burnish" check "${game[@]}" --inputs use.inputs --vbls 200 --json
        holds out ".motion == \"lookahead\" and .state_hash == $(jq .state_hash run.json)"
        run "at-$disk/000150.ckp" --profile "$every_vbl" --inputs use.inputs --vbls 200
        ends_with 224488
        run "${game[@]}" --inputs use.inputs --vbls 200 --saves "saves-$disk"
        ends_with 2244AA
    done
    sha1sum --quiet -c sums
}

case_a_disk_that_cannot_be_read_is_named() {
    make_disk
    cp disk.st text.dim
    cp disk.st text.stx
    cp disk.st text.st.gz
    echo CAPS >game.ipf
    as_pasti >whole.stx
    head -c 9000 whole.stx >short.stx
    gzip -k disk.st
    head -c 100 disk.st.gz >short.st.gz
    refuses 1 "look for the game as a .stx, .st or .msa" check game.ipf
    refuses 1 "lacks the DIM header" check text.dim
    refuses 1 "lacks the Pasti header" check text.stx
    refuses 1 "tracks are missing" check short.stx
    refuses 1 "is no gzipped disk" check text.st.gz
    refuses 1 "is damaged" check short.st.gz
}

case_an_opened_border_is_shown_and_goes_again() {
    run "$programs/border.prg" "${bare[@]}" --vbls 330
    local size='%wx%h' white='%[hex:p{160,219}] %[hex:p{160,220}] %[hex:p{160,229}]'
    [ "$(picture_at 15 "$size")" = 320x200 ] || fail "it is shown before it is open"
    [ "$(picture_at 40 "$size $white")" = "320x247 000088 EEEEEE EEEEEE" ] || fail "it is not shown"
    [ "$(picture_at 200 "$size")" = 320x247 ] || fail "it has gone at once"
    [ "$(picture_at 330 "$size")" = 320x200 ] || fail "it has stayed"
    # A video has room for it from the start, and no pixel is squeezed.
    "$burnish" render run.rec -o all --to 50 --fps 50 --scale 1 --art original >/dev/null
    [ "$(convert all/000015.png -alpha off -format "$size %[hex:p{0,22}] %[hex:p{0,23}]" info:)" = \
        "320x247 000000 000088" ] || fail "a picture without it is not in the middle"
    "$burnish" render run.rec -o odd.mp4 --from 40 --to 45 --scale 1 >/dev/null
    status_is 0 "$burnish" check "$programs/border.prg" "${bare[@]}" --vbls 330 --json
    holds out '.exact_frames == .frames'
}

case_a_change_of_rate_opens_no_border() {
    run "$programs/sixty.prg" "${bare[@]}" --vbls 30
    [ "$(picture_at 30 %wx%h)" = 320x200 ] || fail "its size has changed"
}

case_the_size_of_ram() {
    run "$programs/high_ram.prg" "${bare[@]}" --vbls 5
    ends_with EE0000
    run "$programs/high_ram.prg" "${bare[@]}" --vbls 5 --ram 4M
    ends_with EEEEEE
    "$burnish" verify run.rec >/dev/null
    cp "$programs/high_ram.prg" large.prg
    bytes 0 0x18 | dd of=large.prg bs=1 seek=10 conv=notrunc status=none
    refuses 1 "--ram gives it more" check large.prg "${bare[@]}"
    run large.prg "${bare[@]}" --vbls 5 --ram 2m
    refuses 2 "1M (default), 512K, 2M or 4M" check --ram 3M
}

# tos FILE MAJOR MINOR ADDRESS: only the header of one.
tos() {
    bytes 0x60 0x2e "$2" "$3" 0 "$4" 0 0x30 0 "$4" 0 0 >"$1"
    truncate -s 256K "$1"
}

case_a_tos_that_does_not_fit_is_named() {
    tos 100.img 1 0 0xfc
    tos 162.img 1 0x62 0xe0
    tos 306.img 3 6 0xe0
    tos 404.img 4 4 0xe0
    local game=(check "$programs/echo.prg" --profile none)
    refuses 1 "TOS 1.00, under which Hatari starts disks but no program" "${game[@]}" --tos 100.img
    refuses 1 "for the STE alone" "${game[@]}" --tos 162.img --machine st
    refuses 1 "TOS 3.06, for the TT" "${game[@]}" --tos 306.img
    refuses 1 "TOS 4.04, for the Falcon" "${game[@]}" --tos 404.img
    refuses 2 "needs a TOS" "${game[@]}" --tos none --medium
}

run_cases
