#!/usr/bin/env bash
# The SQLite example, on its own samples, on a real database, and on damaged copies of it.
set -euo pipefail

real=../shared/data/incidents.db
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

list() { cargo run --quiet --example sqlite --features sqlite -- "$@"; }

# Prints what the example says about a file that it must refuse.
refused() {
    local status=0
    list "$1" 2>&1 || status=$?
    test "$status" -eq 1
}

# Prints what the example says about a copy of the real database after some SQL.
refused_after() {
    cat "$real" >"$scratch/copy.db"
    python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])' \
        "$scratch/copy.db" "$1"
    refused "$scratch/copy.db"
}

list | grep -F 'INC-002'

listing=$(list "$real")
grep -x 'Services: 8' <<<"$listing"
grep -x 'Incidents: 10' <<<"$listing"

refused_after "UPDATE incidents SET runbook = '../../etc/passwd' WHERE id = 'INC-003'" |
    grep -F 'runbook (row 3): must match'
refused_after 'ALTER TABLE services ADD COLUMN region TEXT' |
    grep -F 'region (row 1): unknown field'

refused "$scratch/absent.db" | grep -F 'absent.db'
test ! -e "$scratch/absent.db"
