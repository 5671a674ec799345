#!/usr/bin/env bash
# The adapters are a workspace of their own. Their tests run on SQLite, a real PostgreSQL and Node.
set -euo pipefail
source .ci/node.sh
source .ci/postgres.sh

root=$PWD
export CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-adapters/target}")
need_node
trap stop_postgres EXIT
start_postgres

# Every command has the same features, so that each library is checked once and built once.
cd adapters
everything=(--quiet --workspace --all-features --locked)
cargo fmt --check
cargo clippy "${everything[@]}" --all-targets -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc "${everything[@]}" --no-deps --lib
DATABASE_URL=$postgres_url cargo test "${everything[@]}" -- --include-ignored
RUSTDOC=$root/.ci/wrappers/released_docs.py cargo test "${everything[@]}" --doc

cd "$root"
bash .ci/adapters/client.sh
bash .ci/adapters/schemathesis.sh sqlite::memory: "$postgres_url"
bash .ci/adapters/install.sh
