#!/usr/bin/env bash
# The refund example: a run pauses, other processes resume it, and the refund is paid once.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

refund() { cargo run --quiet --example refund --all-features -- "$@"; }
payments() { find "$scratch" -name '*.paid' | wc -l; }

id=$(refund "$scratch" ask | sed -n 's/^Waiting: \([0-9a-f]*\) refund {"order":7,"amount":250}$/\1/p')
grep -qF "\"unique_id\":\"$id\"" "$scratch/transcript.json"

refund "$scratch" deny "$id" | grep -F 'the call was refused: the goods were used'
if refund "$scratch" approve call_0 2>"$scratch/error"; then exit 1; fi
grep -F 'is the id of no call' "$scratch/error"
test "$(payments)" -eq 0

refund "$scratch" approve "$id" | grep -Fx 'refund gave "paid 250 euros"'
refund "$scratch" approve "$id" | grep -Fx 'refund gave "already paid"'
test -e "$scratch/$id.paid"
test "$(payments)" -eq 1

test "$(refund | grep -c 'paid 250 euros')" -eq 1
