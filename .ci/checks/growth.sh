#!/usr/bin/env bash
# Each shape in the `growth` tests, ten times as large, within 1.5 GB and a minute of CPU time.
# Any of them would pass one cap or the other if its cost were quadratic.
set -euo pipefail
source .ci/tested.sh

binaries=$(test_binaries --test core --test settings)
test "$(wc -w <<<"$binaries")" -eq 2

for binary in $binaries; do
    names=$("$binary" --list growth:: | sed -n 's/: test$//p')
    test -n "$names"
    for name in $names; do
        echo "$name"
        # glibc would reserve address space for each thread, which the cap counts.
        (ulimit -v 1572864 -t 60 && GROWTH_SCALE=10 MALLOC_ARENA_MAX=1 "$binary" --quiet --exact "$name" >/dev/null)
    done
done
