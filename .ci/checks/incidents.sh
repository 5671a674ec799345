#!/usr/bin/env bash
# The README's example, on its own samples and on real records.
set -euo pipefail

incidents() { cargo run --quiet --example incidents -- "$@"; }

incidents | grep -F 'titel: unknown field; did you mean "title"?'
incidents --schema | grep -F '"pattern": "^INC-[0-9]+$"'
incidents ../shared/data/incidents.json | grep -x 'Valid incidents: 10'

status=0
errors=$(incidents examples/data/services.json 2>&1) || status=$?
test "$status" -eq 1
grep -F '[0].id: is required' <<<"$errors"
