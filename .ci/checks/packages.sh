#!/usr/bin/env bash
# The benchmarks and the fuzz targets are packages of their own, and are held to the same lints.
set -euo pipefail

# With one directory, the dependencies that they have in common are checked once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/packages

for package in benches fuzz; do
    cargo fmt --manifest-path "$package/Cargo.toml" --check
    cargo clippy --quiet --manifest-path "$package/Cargo.toml" --all-targets --locked -- -D warnings
done
