# shellcheck shell=bash
# Installs as a packager does, then moves the result to $prefix, which the build never heard of.
# shellcheck source=tests/cli/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cli/common.sh"

prefix=$work/moved
DESTDIR=$work/staged cmake --install "$build" --prefix /opt/burnish >/dev/null
mv staged/opt/burnish "$prefix"
[ -z "$(find staged ! -type d)" ] || fail "files lie outside the prefix: $(find staged ! -type d)"
