#!/usr/bin/env bash
# A crate outside the checkout compiles with every adapter, from a git URL and from the packaged crates.
set -euo pipefail

root=$PWD
export CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-adapters/target}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

published() {
    cargo metadata --format-version 1 --no-deps --manifest-path "$1/Cargo.toml" | python3 -c '
import json, sys
print(*(p["name"] for p in json.load(sys.stdin)["packages"] if p["publish"] != []))
'
}
adapters=$(published adapters)

# Checks a new crate. $2 is a function that gives the line of one dependency, and $3 ends the manifest.
try() {
    cargo new --quiet --lib --vcs none "$work/$1"
    {
        for name in typefence $adapters; do "$2" "$name"; done
        printf '%s\n' "${3:-}"
    } >>"$work/$1/Cargo.toml"
    cat >"$work/$1/src/lib.rs" <<'RUST'
#[typefence::boundary(impls(typefence_sqlx, typefence_utoipa))]
pub struct Page<T> {
    pub items: Vec<T>,
}
RUST
    # With the same versions, most libraries have been checked already.
    cp adapters/Cargo.lock "$work/$1"
    cargo check --quiet --manifest-path "$work/$1/Cargo.toml"
}

from_git() { echo "$1 = { git = \"file://$root\", rev = \"$(git rev-parse HEAD)\" }"; }
try from-git from_git

# A lock file could be made only once typefence itself is in a registry.
for workspace in . adapters; do
    cargo package --quiet --manifest-path $workspace/Cargo.toml $(printf -- '--package %s ' $(published $workspace)) \
        --no-verify --allow-dirty --exclude-lockfile --target-dir "$work"
done
for crate in "$work"/package/*.crate; do tar -xzf "$crate" -C "$work"; done

unpacked() { echo "$1 = { path = \"$(echo "$work/$1"-[0-9]*)\" }"; }
try from-package unpacked "[patch.crates-io]
$(for name in $(published .); do unpacked "$name"; done)"
