# shellcheck shell=bash
# shellcheck disable=SC2154
# Sourced after tests/cli/common.sh. The toy is then the only core that is installed.
toy=$build/tests/cores/toy_libretro.so
game=$work/game.toy
mkdir "$work/cores"
cp "$toy" "$work/cores/"
export BURNISH_CORES=$work/cores
echo A >"$game"

# run ARGUMENT...: reports in run.json.
run() {
    "$burnish" "$@" --json >run.json 2>err || fail "$(cat err)"
}

# battery_has FIELD HEX [GAME]: in the saves of the folder `saves`, or else the user's own.
battery_has() {
    local -A places=([starts]=0 [pads]=1 [key]=9 [mouse]=10 [disk]=12 [bios]=13 [year]=14 [device]=15)
    local folder=()
    [ ! -d saves ] || folder=(--saves saves)
    rm -f exported.sav
    "$burnish" saves "${3:-$game}" "${folder[@]}" --export exported.sav >/dev/null 2>&1 || return 1
    found=$(od -An -tx1 -j "${places[$1]}" -N $((${#2} / 2)) exported.sav | tr -d ' ')
    [ "$found" = "$2" ]
}

notes() {
    battery_has "$@" || fail "the battery has ${found:-nothing} for $1, and not $2"
}

no_core_runs() {
    local process
    for process in $(pgrep -x burnish-core); do
        [[ $(readlink "/proc/$process/cwd") != "$TMPDIR"/* ]] || return 1
    done
}
