#!/usr/bin/env bash
# The triage example on its scripted model: a careless reply, one retry, and a report.
set -euo pipefail

triage() { env -u OPENAI_BASE_URL cargo run --quiet --example triage --all-features -- "$@"; }

output=$(triage)
grep -F 'Using a scripted model.' <<<"$output"
grep -F 'severity: must be one of "SEV1", "SEV2", "SEV3", found "very bad"' <<<"$output"
grep -F 'Parsed: TriageReport {' <<<"$output"
triage --runs 2 | grep -x '0 of 2 replies parsed.'
