#!/usr/bin/env bash
# The examples for an emulator and for OpenGL, built as their first lines say, in real windows.
# shellcheck source=tests/install/prefix.sh
source "$(dirname "$0")/prefix.sh"
start_display

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name burnish.pc)")
LD_LIBRARY_PATH=$(dirname "$PKG_CONFIG_PATH")
export PKG_CONFIG_PATH LD_LIBRARY_PATH
examples=$prefix/share/doc/burnish/examples

pkg-config --cflags --libs burnish sdl2 | xargs cc "$examples/emulator.c" -o emulator -lm
pkg-config --cflags --libs burnish sdl2 gl | xargs cc "$examples/opengl.c" -o opengl -lm
(($(wc -l <"$examples/emulator.c") < 150)) || fail "the emulator's example has grown long"

# The reef goes left by 50 pixels a second, which is 10 of the window's in 3 pictures.
./emulator 60 first.bmp
./emulator 63 second.bmp
convert first.bmp -crop 600x100+110+420 +repage first.png
convert second.bmp -crop 600x100+100+420 +repage second.png
convert second.bmp -crop 600x100+110+420 +repage unmoved.png
differing() {
    compare -metric AE -fuzz 10% "$@" null: 2>&1 || true
}
(($(differing first.png second.png) * 20 < $(differing first.png unmoved.png))) ||
    fail "the reef does not glide"

colour_at() {
    convert "$1" -depth 8 -format "%[hex:p{$2}]" info:
}
declare -A versions=([core]="Core Profile" [compatibility]="Compatibility Profile" [es]="OpenGL ES")
for context in core compatibility es; do
    ./opengl $context 30 $context.bmp 2>err
    grep -q "${versions[$context]}" err || fail "no $context context: $(cat err)"
    (($(largest_difference core.bmp $context.bmp) <= 2)) || fail "$context draws another picture"
    [ "$(colour_at $context.bmp 10,100)" = "$(colour_at $context.bmp 50,100)" ] ||
        fail "the backdrop is not transparent in $context"
    [ "$(colour_at $context.bmp 188,264)" = 8A94B0 ] || fail "no wheel in $context"
done
