#!/usr/bin/env bash
# The TypeScript client of `orders` compiles, and places an order with the built service.
set -euo pipefail
source .ci/node.sh
need_node

target=$(realpath "${CARGO_TARGET_DIR:-adapters/target}")
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT

cp examples/orders/web/*.{json,ts} "$work"
cd "$work"
npm ci --prefer-offline --no-audit --ignore-scripts --silent

exec {output}< <(DATABASE_URL=sqlite::memory: exec "$target/debug/orders" --host 127.0.0.1 --port 0)
server=$!
read -r -t 60 -u "$output" _ _ address
npm start --silent -- "$address" | tee printed
grep -qF 'lines[0].quantity: ' printed
grep -qF 'tracking_code: ' printed
grep -qE '^Placed order [0-9a-f-]{36}, of 7\.50\.$' printed
