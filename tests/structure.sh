#!/usr/bin/env bash
# scripts/check-structure passes on the source, and fails on each kind of line that breaks a rule.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$root/src" "$work"
"$root/scripts/check-structure" "$work/src"

# refused FILE LINE
refused() {
    local file=$work/src/$1
    mkdir -p "$(dirname "$file")"
    echo "$2" >>"$file"
    if "$root/scripts/check-structure" "$work/src" 2>"$work/said" || ! grep -q "^$1:" "$work/said"; then
        echo "FAILED: $1 got away with: $2" >&2
        exit 1
    fi
    sed -i '$d' "$file"
}

refused stream/quad.c '#include "motion/timeline.h"'
refused stream/quad.c '#include <motion/timeline.h>'
refused stream/quad.c '#include "stream/../motion/timeline.h"'
refused game/game.c '#include "machine/st/st.h"'
refused machine/st/st.c '#include "machine/gameboy/tiles.h"'
refused tools/check/check.c '#include "cli/options.h"'
refused menu/menu.c '#include "base/error.h"'
refused window/play.c '// For the Game Boy.'
refused game/start.c 'static int ST_RAM;'
