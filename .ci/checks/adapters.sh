#!/usr/bin/env bash
# The adapters are a workspace of their own. Their tests run on SQLite and on a real PostgreSQL.
set -euo pipefail
source .ci/postgres.sh

# One directory for both workspaces, so that they share what they can.
export CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
cd adapters

cargo fmt --check
cargo clippy --quiet --all-targets --locked -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --no-deps --lib --locked
for database in postgres sqlite; do
    cargo clippy --quiet --locked --package typefence-sqlx --no-default-features --features $database -- -D warnings
done

trap stop_postgres EXIT
start_postgres
DATABASE_URL=$postgres_url cargo test --quiet --locked -- --include-ignored
