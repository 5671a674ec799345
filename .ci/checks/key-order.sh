#!/usr/bin/env bash
# Only our feature `preserve_order` changes the order of keys in a user's build, and the core works
# without it. test.sh runs the core with it.
set -euo pipefail

# Whether serde_json or schemars keeps keys in order, in the build that the arguments select.
keeps_order() {
    local tree
    tree=$(cargo tree --locked --prefix none --format '{p} {f}' "$@") || exit
    grep -qE '^(serde_json|schemars) .*preserve_order' <<<"$tree"
}

refuse_order() {
    if keeps_order "$@"; then
        echo "preserve_order is on for: $*" >&2
        exit 1
    fi
}

refuse_order --package typefence --edges normal
refuse_order --package typefence --edges normal --features axum,compat,settings,sqlite
refuse_order --package typefence --edges normal --features chrono,decimal,email,idn-email,indexmap,jiff,regex,time,url,uuid
# Otherwise the run of the tests below would prove nothing.
refuse_order --package typefence --edges normal,dev
keeps_order --package typefence --edges normal --features dialect

cargo test --quiet --package typefence --test core
