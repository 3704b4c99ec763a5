#!/usr/bin/env bash
# The limits of a pack's conditions, atlases and profile.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

mkdir -p art/profile/lib
png art/dot.png 1 1
status_is 0 "$burnish" record "${blank[@]}" --vbls 5 -o run.rec

# rendered MEMBERS: with a manifest that has these, in jq's words.
rendered() {
    jq -n "{format: 2, images: [], $1}" >art/pack.json
    "$burnish" render run.rec --pack art --to 2 -o pictures >out 2>err
}

for count in 64 65; do
    rendered "images: [range($count) | {key: \"0000000000000001\", file: \"dot.png\", width: 1, height: 1,
        when: {ram: {at: ., is: 1}}}]"
    (($(grep -c "may look at 64 bytes" err) == count - 64)) || fail "with $count bytes: $(cat err)"
done

atlas='{file: "dot.png", width: 1, height: 1}'
rendered "atlases: [range(4096) | $atlas]" || fail "$(cat err)"
! rendered "atlases: [range(4097) | $atlas]" || fail "too many atlases pass"
says "at most 4096 atlases"

# carry FILES
carry() {
    local i requires=""
    for ((i = 1; i < $1; i++)); do
        echo "return $i" >"art/profile/lib/m$i.lua"
        requires+="assert(require('m$i') == $i) "
    done
    profile art/profile/own.lua ""
    sed -i "1i $requires" art/profile/own.lua
    echo '{"format": 2, "images": [], "profile": "own.lua"}' >art/pack.json
}
with_pack=(record "${blank[@]}" --pack art --vbls 5 -o carried.rec)
carry 65
refuses 1 "at most 64 files" "${with_pack[@]}"
carry 64
printf '%*s' $((mib - $(stat -c %s art/profile/lib/m1.lua))) "" >>art/profile/lib/m1.lua
status_is 0 "$burnish" "${with_pack[@]}"
echo >>art/profile/lib/m1.lua
refuses 1 "m1.lua" "${with_pack[@]}"
