#!/usr/bin/env bash
# What libburnish shows and needs, and an example built in each of the four ways.
# shellcheck source=tests/install/prefix.sh
source "$(dirname "$0")/prefix.sh"

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name burnish.pc)")
export PKG_CONFIG_PATH SDL_VIDEODRIVER=dummy
libraries=$(dirname "$PKG_CONFIG_PATH")
examples=$prefix/share/doc/burnish/examples

needs() {
    objdump -p "$1" | awk '$1 == "NEEDED" { sub(/\.so.*/, "", $2); print $2 }' | LC_ALL=C sort | xargs
}

cat "$prefix"/include/burnish/*.h | grep -oP '^BURNISH_API [^(]*\b\Kburnish_\w+(?=\()' | sort >declared
nm -Dj --defined-only "$libraries/libburnish.so" | sort | diff declared - || fail "shared exports"
nm -gj --defined-only "$libraries/libburnish.a" | grep -v -e :$ -e ^$ | sort | diff declared - ||
    fail "static exports"
objdump -p "$libraries/libburnish.so" | grep -E 'SONAME +libburnish.so.1$' >/dev/null || fail "the soname"
[ "$(needs "$libraries/libburnish.so")" = \
    "libGLESv2 libc libjansson libm libpixman-1 libpng16 libstb libxxhash libz libzip libzstd" ] ||
    fail "it needs $(needs "$libraries/libburnish.so")"

# Through xargs, since the prefix has a space, which pkg-config escapes.
pkg-config --cflags --libs burnish | xargs cc -std=c99 "$project/tests/install/version1.c" -o version1
[ "burnish $(LD_LIBRARY_PATH=$libraries ./version1)" = "$("$prefix/bin/burnish" --version)" ] ||
    fail "a program for version 1.0 does not run, or finds another version than the command's"
pkg-config --exact-version="$(LD_LIBRARY_PATH=$libraries ./version1)" burnish || fail "the .pc's version"

pkg-config --cflags --libs burnish sdl2 | xargs cc "$examples/balloon.c" -o shared -lm
pkg-config --static --cflags --libs burnish | sed s/-lburnish/-l:libburnish.a/ >flags
pkg-config --cflags --libs sdl2 | cat flags - | xargs cc "$examples/balloon.c" -o static
cmake -G Ninja -S "$examples" -B cmake -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
ninja -C cmake balloon balloon_static >/dev/null
[[ $(needs shared) == *libburnish* && $(needs cmake/balloon) == *libburnish* ]] || fail "not shared"
[[ $(needs static)$(needs cmake/balloon_static) != *libburnish* ]] || fail "not static"

LD_LIBRARY_PATH=$libraries ./shared 22 wanted.bmp
for program in static cmake/balloon cmake/balloon_static; do
    "./$program" 22 got.bmp
    cmp wanted.bmp got.bmp || fail "$program draws another picture"
done
# Both pictures fall in the game's fifth step.
./static 23 later.bmp
(($(largest_difference wanted.bmp later.bmp) > 50)) || fail "nothing moves between two steps"

pkg-config --cflags --libs burnish | xargs cc "$project/tests/install/record_a_frame.c" -o record
LD_LIBRARY_PATH=$libraries ./record own.rec
refuses 1 "own.rec has no game to run" verify own.rec
refuses 1 "own.rec has no game to run" probe own.rec -o own.lua
