#!/usr/bin/env bash
# Builds the page into BUILD/web/site. Takes a build folder for this computer, and CMake's options.
set -euo pipefail
native=$(realpath "$1")
shift
cd "$(dirname "$0")"
out=$native/web

# Debian keeps the modules that emcc needs where only its own Node.js looks.
export NODE_PATH=/usr/share/nodejs
ninja -C "$native" games/gatecrash/assets.c
cmake -G Ninja -S . -B "$out" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DBURNISH_NATIVE_BUILD="$native" "$@" >/dev/null
ninja -C "$out"

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent
mkdir -p "$out/site"
cp page/* "$out/core.wasm" "$out/site"
# The page tells how to get Burnish. Only what is committed goes out, so that no game does.
if ! { [ -e ../.git ] && git -C .. archive --prefix=burnish/ -o "$out/site/burnish.tar.gz" HEAD; }; then
    sed -i 's/ href="burnish.tar.gz" download//' "$out/site/index.html"
fi
{
    tail -v -n +1 ../LICENSE node_modules/{fflate,zstddec}/LICENSE
    sed '/\*\//q' "$out/borrowed/xxhash.h"
} >"$out/site/licences.txt"
npx esbuild src/main.ts --bundle --minify --format=esm --target=es2022 --log-level=warning \
    --alias:emscripten-core="$out/core.mjs" --outfile="$out/site/main.js"
