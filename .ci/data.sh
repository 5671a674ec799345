# Source this for the data that the examples are run on.

# These real records are kept beside the repository, so a clone does not have them.
outside=../shared/data

# Succeeds when the outside data is there, and says so when it is not. .ci/run repeats that line.
has_outside_data() {
    if [[ -d $outside ]]; then return; fi
    echo "Not run: the checks on outside data, as there is no $outside."
    return 1
}

# Writes the samples in examples/data to a new SQLite database at $1.
sample_database() {
    python3 -c '
import json, sqlite3, sys
with sqlite3.connect(sys.argv[1]) as db:
    for table in ["services", "incidents"]:
        rows = json.load(open(f"examples/data/{table}.json"))
        columns, values = ", ".join(rows[0]), ", ".join(f":{name}" for name in rows[0])
        db.execute(f"CREATE TABLE {table} ({columns})")
        db.executemany(f"INSERT INTO {table} VALUES ({values})", rows)
' "$1"
}
