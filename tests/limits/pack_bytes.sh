#!/usr/bin/env bash
# The most decoded art in a pack, in images of 16 MiB.
# shellcheck source=tests/limits/common.sh
. "$(dirname "$0")/common.sh"

# make_pack FOLDER COUNT [ENTRY]
make_pack() {
    mkdir "$1"
    png "$1/large.png" 2048 2048
    png "$1/dot.png" 1 1
    manifest "$1" "(range($2) | {file: \"large.png\", width: 2048, height: 2048}) ${3:+, $3}"
}

# plays_until WORDS PACK: play reads a pack in its order, and names what it cannot take.
plays_until() {
    prlimit --as=$((3072 * mib)) --cpu="$CAP_SECONDS" "$PROGRAM" \
        play "${blank[@]}" --pack "$2" --scale 1 >/dev/null 2>err &
    started+=($!)
    until grep -q "the pack" err; do
        kill -0 $! || fail "play has ended: $(cat err)"
        sleep 0.2
    done
    echo "$(grep VmHWM /proc/$!/status): play --pack $2" >>"$FIGURES"
    kill -TERM $!
    wait $!
    grep -qF "$1" err || fail "$(cat err)"
}

for size in 512 2048; do
    make_pack ${size}M $((size / 16))
    "$burnish" pack check ${size}M --json >check.json 2>err
    holds check.json ".decoded_bytes == $size * $mib"
    "$burnish" pack build ${size}M -o ${size}M.zip >/dev/null 2>&1
    make_pack ${size}M-marked $((size / 16)) '{file: "the-end.png", width: 1, height: 1}'
    plays_until the-end.png ${size}M-marked
done

make_pack past 128 '{file: "dot.png", width: 1, height: 1}'
finds limit past
"$burnish" pack build past -o past.zip >/dev/null 2>err && fail "too much art is built"
grep -q "limit of 2 GiB" err || fail "$(cat err)"
plays_until "from dot.png on, it is past the limit of 2048 MiB" past
