#!/usr/bin/env bash
# The investigate example on its scripted model: two calls, a service that does not exist, a report.
set -euo pipefail

investigate() { env -u OPENAI_BASE_URL cargo run --quiet --example investigate --all-features -- "$@"; }

output=$(investigate)
grep -E '^get_incident\(.*"title":"Sign-in fails in one region"' <<<"$output"
grep -E '^get_service\(.*"owner":"identity"' <<<"$output"
grep -E -m1 '^So far: .*"cause":"A cert[a-z]*"}$' <<<"$output"
grep -F 'affected[0].service: must be a service that exists' <<<"$output"
grep -F 'After 4 steps: Report {' <<<"$output"
investigate --no-tools | grep -F 'After 2 steps: Report {'
