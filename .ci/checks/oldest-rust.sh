#!/usr/bin/env bash
# The published crates, what their macros generate, and the adapters that state the same version
# compile on the oldest Rust that we state. What the macros generate also builds for WebAssembly.
set -euo pipefail
source .ci/conda.sh

oldest=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
wasm=wasm32-unknown-unknown
conda_install "rust-$oldest" "rust=$oldest" "rust-std-$wasm=$oldest"
# Only these two are replaced, so the system's C compiler is still the one that links.
export RUSTC=$tools/rustc CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/oldest-rust
cargo=$tools/cargo
"$RUSTC" --version | grep -F "rustc $oldest."

# Prints an option for each published package of a workspace that states the oldest version.
packages() {
    cargo metadata --format-version 1 --no-deps --manifest-path "$1" | python3 -c '
import json, sys
packages = json.load(sys.stdin)["packages"]
names = [p["name"] for p in packages if p["publish"] != [] and p["rust_version"] == sys.argv[1]]
assert names, f"no package states Rust {sys.argv[1]}"
print(*(f"--package={name}" for name in names))
' "$oldest"
}

# The two unpublished libraries are made of declarations, so they expand the macros.
crates="$(packages Cargo.toml) --package=typefence-bystander --package=typefence-ui-tests"
echo "$crates"
"$cargo" build --quiet --locked --all-features --lib $crates

# Their packages turn on features that need an operating system, so one file of declarations is built alone.
"$cargo" build --quiet --locked --package=typefence --target "$wasm"
built=$CARGO_TARGET_DIR/$wasm/debug
"$RUSTC" tests/bystander/declarations.rs --edition 2024 --crate-type lib --target "$wasm" --out-dir "$built" \
    --extern typefence="$built/libtypefence.rlib" -L "$built/deps" -L "$CARGO_TARGET_DIR/debug/deps"

adapters=$(packages adapters/Cargo.toml)
echo "$adapters"
"$cargo" check --quiet --locked --all-features --lib --manifest-path adapters/Cargo.toml $adapters
