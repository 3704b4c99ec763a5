#!/usr/bin/env bash
# Usage: run.sh BUILD dump|game|inputs|manifest|paint|recording|settings [LIBFUZZER OPTION...]
# Without options, a short run that is the same every time.
set -euo pipefail
build=$(realpath "$1") name=$2
shift 2
here=$(realpath "$(dirname "$0")")
fixtures=$here/../fixtures
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export HOME=$home XDG_DATA_HOME=$home XDG_CONFIG_HOME=$home
cd "$home"
mkdir corpus stored
tar -xzf "$fixtures/version1/home.tar.gz" -C stored

# seed LETTER: standard input, as that kind of a game's file.
seed() {
    { printf %s "$1" && cat; } >"corpus/$1"
}

seed_games() {
    { printf '\16\17\0\11\0\0\0\0\0\117' && printf '\0\4\345\0\22\0%.0s' {1..80}; } | tee stored/disk.msa | seed c
    head -c 304 stored/clock.gb | tee stored/clock.sav | seed h
    zip -qj - stored/{disk.msa,floppy.prg} | seed a
    zip -qj - stored/clock.{gb,sav} | seed m
    seed b <stored/floppy.prg
    head -c 1024 stored/clock.gb | seed d
    gzip -n <stored/disk1.st | seed e
    printf 'BB\0\0\0\0\0\0\11\0\0\0\117\0%4700s' '' | seed f
    printf 'RSY\0\3\0\1\0\0\0\1\2\0\0\0\0\20\0\0\0%12s' '' | seed g
    printf '#EXTM3U\r\none.st|First\r\nsub\\two.st\n' | seed i
    printf 'firmware_count = 1\nfirmware0_path = "a.bin"\nfirmware0_opt = "false"\n' | seed j
    seed k <"$fixtures/version2/toy.saves.json"
}

runs=10000
case $name in
recording)
    cp "$fixtures"/*.{rec,ckp} "$fixtures"/version2/*.{rec,ckp} corpus
    "$build/tests/fuzz/write_reel_seed" >corpus/reel
    ;;
dump)
    cp stored/art/originals/* "$fixtures/version2/pack.zip" corpus
    tar -xzf "$fixtures/version2/dump.tar.gz" --wildcards '*/originals/*'
    cp --backup=numbered dump/originals/* corpus
    runs=1000
    ;;
game) seed_games && runs=3000 ;;
settings) cp "$here"/../window/{version1.ini,library1.json,choices1.json} corpus && runs=2000 ;;
paint) cp "$here/seeds/paint"/* corpus && runs=1000 ;;
*) cp "$here/seeds/$name"/* corpus ;;
esac
(($#)) || set -- -seed=1 -runs="$runs"
"$build/tests/fuzz/fuzz_$name" -timeout=30 -verbosity=0 -artifact_prefix="$build/" "$@" corpus
