#!/usr/bin/env bash
# The installed program needs neither the source nor the build folder.
# shellcheck source=tests/install/prefix.sh
source "$(dirname "$0")/prefix.sh"

! grep -rlF -e "$project" -e "$build" "$prefix" || fail "those name the source or build folder"
! find "$prefix" -type l -exec realpath {} + | grep -F -e "$project" -e "$build" ||
    fail "links lead there"
diff <(cd "$build/runtime" && find profiles ! -type d -exec test -e {} \; -print | sort) \
    <(cd "$prefix/share/burnish" && find profiles -type f | sort) || fail "the profiles differ"

# Through a link, as from ~/bin.
ln -s "$prefix/bin/burnish" linked
burnish=$work/linked
"$burnish" check --vbls 150 --json >check.json
holds check.json '.frames > 20 and .exact_frames == .frames and .smoothed >= 0.95'
holds check.json '.profile | endswith("/moved/share/burnish/profiles/gatecrash.lua")'
"$burnish" record --vbls 60 -o run.rec >/dev/null
"$burnish" render run.rec -o pictures --from 59 --scale 2 --compare --labels >/dev/null
[ -s pictures/000000.png ] || fail "no picture with labels"

"$burnish" check /usr/share/nes/efp.nes --vbls 60 >/dev/null || fail "no core runs"

desktop-file-validate "$prefix/share/applications/burnish.desktop"
update-mime-database "$prefix/share/mime" 2>/dev/null
grep -q 'x-burnish-recording:\*.rec' "$prefix/share/mime/globs2" || fail "a recording has no type"
[ -f "$prefix/share/burnish/gatecrash.png" ] || fail "the library has no picture of Gatecrash"

rm -r "$prefix/share/burnish"
refuses 1 "not installed whole" check
