#!/usr/bin/env bash
# The benchmarks and the fuzz targets are packages of their own, and are held to the same lints.
set -euo pipefail

for package in benches fuzz; do
    cargo fmt --manifest-path "$package/Cargo.toml" --check
    cargo clippy --quiet --manifest-path "$package/Cargo.toml" --all-targets --locked -- -D warnings
done
