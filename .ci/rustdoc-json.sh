# Shared by the checks that read rustdoc's JSON.

export RUSTDOC=$PWD/.ci/wrappers/json_rustdoc.sh
docs=${CARGO_TARGET_DIR:-target}/doc
every_feature="typefence/full typefence/sqlite-bundled"

# Writes to $docs the JSON of the packages after $1, with the features in $1. A public item may be
# defined in a hidden module of a crate beneath them, so those crates and modules are included.
document() {
    local features=$1 packages=("${@:2}" typefence-runtime typefence-engine)
    rm -f "$docs"/*.json
    RUSTDOCFLAGS='-Z unstable-options --output-format json --document-hidden-items --cap-lints allow' \
        cargo doc --quiet --lib --no-deps --document-private-items --features "$features" "${packages[@]/#/--package=}"
}
