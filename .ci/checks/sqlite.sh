#!/usr/bin/env bash
# The SQLite example, on its own samples, on database files, and on damaged copies of them.
set -euo pipefail
source .ci/data.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

list() { cargo run --quiet --example sqlite --features sqlite -- "$@"; }

# Prints what the example says about a file that it must refuse.
refused() {
    local status=0
    list "$1" 2>&1 || status=$?
    test "$status" -eq 1
}

# Prints what the example says about a copy of the database $1 after the SQL in $2.
refused_after() {
    cat "$1" >"$scratch/copy.db"
    python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])' \
        "$scratch/copy.db" "$2"
    refused "$scratch/copy.db"
}

# Checks the database $1, which has $2 services and $3 incidents.
check_database() {
    listing=$(list "$1")
    grep -x "Services: $2" <<<"$listing"
    grep -x "Incidents: $3" <<<"$listing"

    refused_after "$1" "UPDATE incidents SET runbook = '../../etc/passwd' WHERE id = 'INC-003'" |
        grep -F 'runbook (row 3): must match'
    refused_after "$1" 'ALTER TABLE services ADD COLUMN region TEXT' |
        grep -F 'region (row 1): unknown field'
}

list | grep -F 'INC-002'

sample_database "$scratch/samples.db"
check_database "$scratch/samples.db" 3 3
if has_outside_data; then check_database "$outside/incidents.db" 8 10; fi

refused "$scratch/absent.db" | grep -F 'absent.db'
test ! -e "$scratch/absent.db"
