#!/usr/bin/env bash
# hour.sh BUILD MINUTES [PLAY'S ARGUMENT...]: plays for that many minutes of the game's time, with
# no window, and prints the resident memory of Burnish and of Hatari after each, in KiB. It fails if
# either is more than 1 MiB higher anywhere in the last quarter than it had been by half time.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/../cli/common.sh"
minutes=$2
shift 2

# Without the pages of program files, which the kernel takes back when it likes.
resident() {
    awk '/^Rss(Anon|Shmem)/ { size += $2 } END { print size + 0 }' "/proc/$1/status" 2>/dev/null || echo 0
}

mkfifo notes
LD_PRELOAD=$build/tests/limits/patient_clock.so SDL_VIDEODRIVER=dummy \
    "$burnish" play --scale 2 --renderer cpu --json "$@" >result.json 2>notes &
player=$!
started+=("$player")
echo "minute burnish hatari"
while read -r word minute; do
    if [ "$word" != minute ]; then
        echo "$word $minute" >&2
    elif ((minute <= minutes)); then
        echo "$minute $(resident "$player") $(resident "$(pgrep -P "$player" || echo none)")" |
            tee -a samples
        ((minute < minutes)) || kill -TERM "$player"
    fi
done <notes
wait "$player"
cat result.json
# The game follows the sound device's clock, which is the real one, by up to 0.5%.
holds result.json ".motion == \"lookahead\" and .skipped == 0 and .vbls >= $minutes * 2980"
for column in 2 3; do
    awk -v column=$column -v minutes="$minutes" '
        $1 <= minutes / 2 && $column > settled { settled = $column }
        $1 > minutes * 3 / 4 && $column > settled + 1024 { exit 1 }' samples ||
        fail "memory grows in column $column"
done
