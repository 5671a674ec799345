#!/usr/bin/env bash
# A crate outside the checkout builds and runs from a git URL and from the packaged crates, and no
# default dependency needs a newer Rust than we state. Clippy checks our own use of std.
set -euo pipefail

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs a new crate whose manifest ends with $2.
try() {
    cargo new --quiet --vcs none "$work/$1"
    printf '%s\n' "$2" >>"$work/$1/Cargo.toml"
    cat >"$work/$1/src/main.rs" <<'RUST'
use typefence::prelude::*;

#[pattern(r"INC-\d+", uppercase)]
struct Id(String);

#[boundary]
struct Lookup {
    id: Id,
}

fn main() -> Result<(), typefence::Errors> {
    println!("{}", Lookup::from_json(r#"{"id": "inc-2"}"#)?.id);
    Ok(())
}
RUST
    (cd "$work/$1" && CARGO_TARGET_DIR="$work/target" cargo run --quiet) | grep -x INC-2
}

try from-git "typefence = { git = \"file://$root\", rev = \"$(git rev-parse HEAD)\" }"

published=$(cargo metadata --format-version 1 --no-deps | python3 -c '
import json, sys
print(*(p["name"] for p in json.load(sys.stdin)["packages"] if p["publish"] != []))
')
cargo package --quiet $(printf -- '--package %s ' $published) --no-verify --allow-dirty --target-dir "$work"
for crate in "$work"/package/*.crate; do tar -xzf "$crate" -C "$work"; done

unpacked() { echo "$1 = { path = \"$(echo "$work/$1"-[0-9]*)\" }"; }
try from-package "$(unpacked typefence)
[patch.crates-io]
$(for name in $published; do [[ $name == typefence ]] || unpacked "$name"; done)"

cargo metadata --format-version 1 --manifest-path "$work/from-package/Cargo.toml" | python3 -c '
import json, sys
needs = {p["name"]: [int(n) for n in (p["rust_version"] or "1.0").split(".")[:2]] for p in json.load(sys.stdin)["packages"]}
newer = [name for name, version in needs.items() if version > needs["typefence"]]
sys.exit(f"these need a newer Rust than typefence states: {newer}" if newer else 0)
'
