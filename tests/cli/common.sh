# shellcheck shell=bash
# Sourced by each test of the command line, whose first argument is the build folder. A test works
# in a folder of its own, which is its home too.
set -euo pipefail

build=$(realpath "$1")
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
burnish=$build/burnish
# shellcheck disable=SC2034
demo_inputs=$project/games/gatecrash/demo.inputs

work=$(mktemp -d "${TMPDIR:-/tmp}/burnish cli-XXXXXX")
started=()
clean_up() {
    for process in "${started[@]}"; do kill "$process" 2>/dev/null || true; done
    rm -rf "$work"
}
trap clean_up EXIT
cd "$work"
mkdir tmp
export HOME=$work XDG_RUNTIME_DIR=$work TMPDIR=$work/tmp SDL_AUDIODRIVER=dummy
unset XDG_CONFIG_HOME XDG_DATA_HOME BURNISH_TOS DISPLAY WAYLAND_DISPLAY

fail() {
    local caller=1
    until [[ ${FUNCNAME[caller]} = main || ${FUNCNAME[caller]} = case_* ]]; do ((caller++)); done
    echo "FAILED at line ${BASH_LINENO[caller - 1]}: $*" >&2
    exit 1
}

# holds FILE CONDITION: a jq condition on a JSON file.
holds() {
    jq -e "$2" "$1" >/dev/null || fail "$2 does not hold for $(head -c 1500 "$1")"
}

# refuses STATUS WORDS ARGUMENT...: one line on standard error, that status, and nothing left behind.
refuses() {
    local wanted=$1 words=$2 status=0
    shift 2
    timeout 60 "$burnish" "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "status $status from: burnish $*: $(cat err)"
    grep -qF -- "$words" err || fail "no '$words' in: $(cat err)"
    [ "$(wc -l <err)" = 1 ] || fail "more than one message: $(cat err)"
    nothing_is_left
}

# The fixtures were made with Debian 12's Hatari. Another leaves other bytes in RAM.
has_first_hatari() {
    [[ $("${BURNISH_HATARI:-hatari}" --version 2>&1 || true) == *v2.4.1* ]]
}

no_hatari_runs() {
    local process
    for process in $(pgrep -x hatari); do
        ! grep -qsF "HOME=$TMPDIR/burnish-" "/proc/$process/environ" || return 1
    done
}

nothing_is_left() {
    no_hatari_runs || fail "a Hatari is still running"
    [ -z "$(ls -A "$TMPDIR")" ] || fail "temporary files are left: $(ls "$TMPDIR")"
}

# eventually COMMAND...: waits for it to succeed. The limit only ends a test that would hang.
eventually() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.1
    done
}

start_display() {
    # Otherwise it starts afresh whenever xdotool leaves, and turns away a game that comes meanwhile.
    Xvfb -noreset -displayfd 3 -screen 0 "${SCREEN_SIZE:-1400x900}x24" -nolisten tcp 3>display 2>/dev/null &
    started+=($!)
    eventually test -s display
    DISPLAY=:$(cat display)
    export DISPLAY
}

# largest_difference A.png B.png: in levels of 255.
largest_difference() {
    convert "$1" "$2" -compose difference -composite -separate -evaluate-sequence max \
        -format '%[fx:round(maxima*255)]' info:
}

# status_is STATUS COMMAND...: with its output in the files out and err.
status_is() {
    local wanted=$1 status=0
    "${@:2}" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "status $status from: ${*:2}: $(cat err)"
}

# says WORDS: the last command did, on standard error.
says() {
    grep -qF -- "$1" err || fail "no '$1' in: $(cat err)"
}

run_case() {
    mkdir -p "$work/$1/tmp"
    cd "$work/$1"
    export HOME=$PWD TMPDIR=$PWD/tmp
    started=()
    trap 'kill -KILL "${started[@]}" 2>/dev/null || true' EXIT
    "$1"
}

# Runs each function whose name begins with case_, in a folder and home of its own, and goes on
# after one that fails.
run_cases() {
    local name failed=0
    for name in $(compgen -A function case_); do
        run_case "$name" &
        if wait $!; then echo "ok: $name"; else echo "FAILED: $name" && failed=1; fi
    done
    return $failed
}
