#!/usr/bin/env bash
# The README's example, on its own samples and on real records. It is a newcomer's first
# build, so it stays small and needs no C compiler.
set -euo pipefail
source .ci/data.sh

# Cargo reports every unit of a build, even one that is fresh.
cargo build --quiet --example incidents --message-format json | python3 -c '
import json, sys
messages = [json.loads(line) for line in sys.stdin]
crates = {m["package_id"] for m in messages if m["reason"] == "compiler-artifact"}
names = {m["target"]["name"] for m in messages if m["reason"] == "compiler-artifact"}
native = [m["package_id"] for m in messages if m.get("linked_libs")] + sorted(names & {"cc", "cmake"})
print("Crates built:", len(crates))
assert len(crates) <= 45, sorted(crates)
assert not native, f"these build or link C: {native}"
'

incidents() { cargo run --quiet --example incidents -- "$@"; }

incidents | grep -F 'titel: unknown field; did you mean "title"?'
incidents | grep -F 'see runbooks/queue-backlog'
incidents --schema | grep -F '"pattern": "^INC-[0-9]+$"'
incidents examples/data/incidents.json | grep -x 'Valid incidents: 3'
if has_outside_data; then incidents "$outside/incidents.json" | grep -x 'Valid incidents: 10'; fi

status=0
errors=$(incidents examples/data/services.json 2>&1) || status=$?
test "$status" -eq 1
grep -F '[0].id: is required' <<<"$errors"
