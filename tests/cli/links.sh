#!/usr/bin/env bash
# Every link in the manual leads to a file, and to a heading there, and the README names every page.
set -euo pipefail
cd "$(dirname "$0")/../.."

prose() {
    awk '/^```/ { in_code = !in_code } !in_code' "$1"
}

# As GitHub makes them.
anchors() {
    prose "$1" | sed -nE '/^#+ /{ s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }'
}

faults() {
    local page link file
    for page in README.md CHANGELOG.md docs/*.md; do
        for link in $(prose "$page" | grep -oP '\]\(\K(?!https?:)[^)]+'); do
            file=$(dirname "$page")/${link%%#*}
            [[ $link != \#* ]] || file=$page
            if [ ! -e "$file" ]; then
                echo "$page: $link is no file"
            elif [[ $link == *\#* ]] && ! grep -qxF -- "${link#*#}" <<<"$(anchors "$file")"; then
                echo "$page: $link is no heading"
            fi
        done
        [ "$page" = README.md ] || grep -qF "($page)" README.md || echo "README.md lacks $page"
    done
}

! faults | grep .
