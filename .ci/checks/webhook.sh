#!/usr/bin/env bash
# The webhook example writes back all that it read, and names each fault of a bad event.
set -euo pipefail

webhook() { cargo run --quiet --example webhook --all-features -- "$@"; }

webhook | python3 -c '
import json, sys
assert json.load(sys.stdin) == json.load(open("examples/data/events.json"))
'

bad=$(mktemp)
trap 'rm "$bad"' EXIT
sed 's/"19.90"/"19.999"/; s/1772610120/5/' examples/data/events.json >"$bad"
if output=$(webhook "$bad" 2>&1); then exit 1; fi
grep -F '[0].data.amount: must be a multiple of 0.01' <<<"$output"
grep -F '[1].created: must be at least 2020-01-01T00:00:00Z' <<<"$output"
