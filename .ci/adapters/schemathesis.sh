#!/usr/bin/env bash
# Starts the built `orders` on each database URL that is given, and tests it against its own OpenAPI
# document.
set -euo pipefail

target=$(realpath "${CARGO_TARGET_DIR:-adapters/target}")
venv=$target/schemathesis-venv
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check schemathesis==4.32.5

# schemathesis keeps what it found in its directory, and would start from that next time.
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT
cd "$work"

checks=not_a_server_error,status_code_conformance,content_type_conformance
checks+=,response_schema_conformance,negative_data_rejection,ensure_resource_availability

for database in "$@"; do
    exec {output}< <(DATABASE_URL=$database exec "$target/debug/orders" --host 127.0.0.1 --port 0)
    server=$!
    read -r -t 60 -u "$output" _ _ address
    # PostgreSQL cannot store all text that the document allows, so only SQLite must take it all.
    accepts=$([[ $database != sqlite:* ]] || echo ,positive_data_acceptance)
    "$venv/bin/schemathesis" run "$address/openapi.json" --checks "$checks$accepts" --mode all \
        --seed 14 --max-examples 50 --generation-database none --no-color
    kill "$server"
    server=
done
