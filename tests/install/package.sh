#!/usr/bin/env bash
# The .deb: what it declares, and what it holds.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/../cli/common.sh"

cpack --config "$build/packaging/Package.cmake" -B "$work" >/dev/null
package=$(echo burnish_*.deb)

[ "$(dpkg-deb -W "$package" | xargs)" = "$("$burnish" --version)" ] ||
    fail "its name or version"
dpkg-deb -f "$package" Depends | tr , '\n' | awk '{ print $1 }' >depends
for name in hatari fonts-dejavu-core libegl1 libgles2 liblua5.4-0 libsdl2-2.0-0 'libzip[0-9]'; do
    grep -qx "$name" depends || fail "it does not depend on $name"
done
dpkg-deb -f "$package" Recommends | tr , '\n' | awk '{ print $1 }' >recommends
for name in ffmpeg libretro-core-info libretro-nestopia libretro-mgba libretro-bsnes-mercury-performance; do
    grep -qx "$name" recommends || fail "it does not recommend $name"
done

dpkg-deb -R "$package" root
[ ! -e root/DEBIAN/postinst ] || fail "it has a script"
PKG_CONFIG_PATH=$(echo "$PWD"/root/usr/lib/*/pkgconfig) pkg-config --cflags --libs burnish sdl2 |
    xargs cc "$project/examples/balloon.c" -o balloon -lm
cmake -G Ninja -S "$project/examples" -B examples -DCMAKE_PREFIX_PATH="$PWD/root/usr" >/dev/null
mgba=$(grep -aoE 'libmgba\.so\.[0-9.]+' root/usr/bin/burnish | sort -u)
grep -qxF "${mgba/.so./}" depends || fail "it does not depend on $mgba, which the program loads"
[ "$(readlink root/usr/share/burnish/font.ttf)" = ../fonts/truetype/dejavu/DejaVuSans.ttf ] || fail "the font"
grep -q GPL-2+ root/usr/share/doc/burnish/copyright || fail "the plug-in's licence"
gzip -t root/usr/share/man/man*/burnish.*.gz || fail "the man page"
zcat root/usr/share/doc/burnish/changelog.gz | grep -F "burnish ($(dpkg-deb -f "$package" Version))" >/dev/null ||
    fail "packaging/changelog lacks this version"
root/usr/bin/burnish record --vbls 10 -o run.rec >/dev/null
