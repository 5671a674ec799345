#!/usr/bin/env bash
# Turning on a feature breaks no crate that compiled without it, apart from the released rusqlite
# impls. Features only add, so none and all stand for every choice between.
set -euo pipefail
source .ci/rustdoc-json.sh

# Prints what the declarations in tests/bystander have with these features.
generated() {
    # rustdoc does not look inside functions.
    cargo check --quiet --package typefence-bystander --features "$1" || return
    document "$1" typefence typefence-bystander || return
    python3 .ci/checks/public_api.py "$docs" --print typefence_bystander
}

without=$(generated "")
with=$(generated "$every_feature")

# Two empty listings would agree, so each must have a line that is known.
grep -qF 'pub fn typefence_bystander::declarations::Port::new' <<<"$without"
grep -qF 'impl rusqlite::ToSql for typefence_bystander::declarations::Port' <<<"$with"

others() { grep -vE '^impl(<[^>]*>)? rusqlite::(ToSql|FromSql) for ' <<<"$1"; }
diff -u --label 'no features' --label 'all features' <(others "$without") <(others "$with")
