#!/usr/bin/env bash
# Each feature builds alone, and another crate's choice of serde_json features changes nothing.
set -euo pipefail

metadata=$(cargo metadata --format-version 1 --no-deps)
features=$(python3 -c '
import json, sys
print(*next(p for p in json.load(sys.stdin)["packages"] if p["name"] == "typefence")["features"])
' <<<"$metadata")

for feature in "" $features; do
    echo "features: ${feature:-none}"
    cargo clippy --quiet --locked --package typefence --lib --features "$feature" -- -D warnings
done

cargo test --quiet --package typefence --test core --features serde_json/arbitrary_precision -- \
    sources:: unions:: modes:: structs:: values:: urls:: reader::changed containers::unique \
    numbers::an_integer numbers::text_for numbers::a_long numbers::a_reserved \
    defaults::a_default_from_the_clock newtypes::a_newtype_keeps untagged::an_untagged_union_blames
