#!/usr/bin/env bash
# The published crates, what their macros generate, and the adapters that state the same version
# compile on the oldest Rust that we state.
set -euo pipefail
source .ci/conda.sh

oldest=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
conda_install "rust-$oldest" "rust=$oldest"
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

adapters=$(packages adapters/Cargo.toml)
echo "$adapters"
"$cargo" check --quiet --locked --all-features --lib --manifest-path adapters/Cargo.toml $adapters
