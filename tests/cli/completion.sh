#!/usr/bin/env bash
# Reads the man page, and presses Tab in each shell on a real terminal.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"
made=$build/generated
export LC_ALL=C.UTF-8 TERM=xterm

MANWIDTH=1000 man --warnings -l "$made/burnish.1" 2>err | tr -s ' \n' ' ' >manual
[ ! -s err ] || fail "$(cat err)"
for verb in play "pack upscale"; do
    # shellcheck disable=SC2086
    "$burnish" help $verb | sed -n '/--/p' | tr -s ' ' >lines
    [ "$(wc -l <lines)" -gt 5 ] || fail "no help for $verb"
    while read -r line; do
        grep -qF -- "$line" manual || fail "the man page lacks: $line"
    done <lines
done

# Files of the wrong kind begin like each one that is wanted.
mkdir -p bin functions "files/the art"
touch files/{"my game.PRG","my game.txt","a run.rec","a run.mp4","the art.txt","the art/it's.lua"}
cat >bin/burnish <<'SCRIPT'
#!/bin/sh
(IFS='|'; echo "$*") >>"$HOME/completed"
SCRIPT
chmod +x bin/burnish
cp "$made/burnish.zsh" functions/_burnish

# What is typed, with ^ for Tab, and the arguments that it must come to.
cases=(
    'pl^my^--mon^--wind^' 'play|my game.PRG|--mono|--windowed'
    'pac^up^--fo^' 'pack|upscale|--force'
    'pack dump a^a^--force' 'pack|dump|a run.rec|a run.rec|--force'
    'pack build --json -o x the^' 'pack|build|--json|-o|x|the art'
    'check --motion e^--tos n^' 'check|--motion|extrapolate|--tos|none'
    'check --motion=ho^' 'check|--motion=hold'
    'check --profile the^i^' "check|--profile|the art/it's.lua"
    'check --fp^' 'check|--fp'
    'render --fp^ 50' 'render|--fps|50'
    'record -o a^' 'record|-o|a run.rec'
    'verify --game=my^' 'verify|--game=my game.PRG'
    'verify "a r^' 'verify|a run.rec'
    'check --seed m^' 'check|--seed|m'
    '--v^' '--version'
)

# completes SHELL SETUP. Shells differ in what they leave after a folder or an option.
completes() {
    local i
    rm -f completed wanted
    {
        printf '%s\n' "$2" 'cd files'
        for ((i = 0; i < ${#cases[@]}; i += 2)); do
            printf 'burnish %s\n' "${cases[i]//^/$'\t'}"
            echo "${cases[i + 1]}" >>wanted
        done
        echo exit
    } >typed
    PATH=$work/bin:$PATH timeout 60 script -qc "$1" terminal <typed >/dev/null
    sed -E 's,[/=]($|\|),\1,g' completed | diff wanted - || fail "$1 completes otherwise"
}
completes "bash --norc" ". /usr/share/bash-completion/bash_completion; . '$made/burnish.bash'"
completes "zsh -f" 'fpath+=(~/functions); autoload compinit; compinit -uD'
# Without this folder, fish sets about reading every man page.
mkdir -p .local/share/fish/generated_completions
completes "fish --no-config" "source '$made/burnish.fish'"
