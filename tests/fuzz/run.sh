#!/usr/bin/env bash
# Usage: run.sh BUILD inputs|manifest|paint|recording [LIBFUZZER OPTION...]
# Without options, a short run that is the same every time.
set -euo pipefail
build=$(realpath "$1") name=$2
shift 2
here=$(realpath "$(dirname "$0")")
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
if [ "$name" = recording ]; then
    cp "$here"/../fixtures/*.{rec,ckp} "$corpus"
    "$build/tests/fuzz/write_reel_seed" >"$corpus/reel"
else
    cp "$here/seeds/$name"/* "$corpus"
fi
(($#)) || set -- -seed=1 -runs="$([ "$name" = paint ] && echo 1000 || echo 10000)"
"$build/tests/fuzz/fuzz_$name" -timeout=30 -verbosity=0 -artifact_prefix="$build/" "$@" "$corpus"
