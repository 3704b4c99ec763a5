#!/usr/bin/env bash
# Runs $PROGRAM within $CAP_MIB of address space and $CAP_SECONDS, and adds what it took to the file
# $FIGURES. AddressSanitizer needs more address space than any cap, so it watches resident memory.
if [ -n "$SANITIZED" ]; then
    export ASAN_OPTIONS=hard_rss_limit_mb=$CAP_MIB:quarantine_size_mb=16
    exec timeout "$CAP_SECONDS" "$PROGRAM" "$@"
fi
exec timeout "$CAP_SECONDS" time --quiet --append --output "$FIGURES" \
    --format "%U+%S s, %M KiB, status %x: $(printf '%.90s' "$*")" \
    prlimit --as=$((CAP_MIB << 20)) "$PROGRAM" "$@"
