# Shared by the checks that read rustdoc's JSON.

# That format is unstable, and allowing it would make cargo rebuild the usual target directory.
export RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/api
docs=$CARGO_TARGET_DIR/doc

# Every feature of typefence but `sqlite-bundled`, which adds only a long C build.
all_features() {
    python3 -c '
import tomllib
features = tomllib.load(open("Cargo.toml", "rb"))["features"]
print(*(f"typefence/{name}" for name in features if name != "sqlite-bundled"))
'
}

# Writes to $docs the JSON of the packages after $1, with the features in $1. A public item may be
# defined in a hidden module of a crate beneath them, so those crates and modules are included.
document() {
    local features=$1 packages=("${@:2}" typefence-runtime typefence-engine)
    rm -rf "$docs"
    RUSTDOCFLAGS='-Z unstable-options --output-format json --document-hidden-items --cap-lints allow' \
        cargo doc --quiet --lib --no-deps --document-private-items --features "$features" "${packages[@]/#/--package=}"
}
