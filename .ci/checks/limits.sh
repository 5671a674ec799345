#!/usr/bin/env bash
# Hostile input ends in a short, clean error within 256 MB.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cargo build --quiet --example incidents
example="${CARGO_TARGET_DIR:-target}/debug/examples/incidents"

refused() {
    python3 -c "print($1)" >"$work/input.json"
    local status=0
    (ulimit -v 262144 && "$example" "$work/input.json") 2>"$work/errors" || status=$?
    test "$status" -eq 1
    test "$(wc -c <"$work/errors")" -lt 5000
    grep -F "$2" "$work/errors"
}

refused '"[" + ",".join(["{}"] * 10**6) + "]"' 'and 8999900 more problems'
refused '"[{\"" + "k" * 10**7 + "\": 1}]"' 'kkk…: unknown field'
refused '"[" * 10**5 + "]" * 10**5' 'must not nest more than 128 levels deep'
refused '"[" + " " * 2**26 + "]"' 'must be at most 67108864 bytes long'
