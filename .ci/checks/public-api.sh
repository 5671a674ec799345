#!/usr/bin/env bash
# The public API is what api/ lists, and no line has ever left those listings.
# After an addition, run this with --write and commit the result.
set -euo pipefail

export PATH=$PWD/target/tools/bin:$PATH
if ! cargo public-api --version 2>/dev/null | grep -qF ' 0.52.0'; then
    cargo install --quiet --locked --debug --root target/tools cargo-public-api --version 0.52.0
fi

# Another crate's items are listed where they are defined, which may change and break nobody.
without_private_modules() {
    perl -pe 's/(?<![\w:])(?!typefence::)([a-z_]+::(?:types::)?+)(?:[a-z_0-9]+::)+(?=[A-Z])/$1/g'
}

# rustdoc's JSON is unstable, so it gets a target directory of its own.
listing() {
    RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --package "$1" --lib --all-features --target-dir target/api \
        -- -Z unstable-options --output-format json
    cargo public-api --rustdoc-json "target/api/doc/${1//-/_}.json" --omit blanket-impls |
        grep -vE 'Freeze|UnsafeUnpin|StructuralPartialEq' | without_private_modules | LC_ALL=C sort -u
}

for pair in typefence:typefence typefence-runtime:runtime typefence-ui-tests:generated; do
    file=api/${pair#*:}.txt
    current=$(listing "${pair%:*}")
    if [[ ${1:-} == --write ]]; then echo "$current" >"$file"; fi
    diff -u "$file" - <<<"$current"
done

if { git log --patch --format= -- api && git diff HEAD -- api; } | grep -E '^-[^-]'; then
    echo "The items above were released, so they must stay as they were." >&2
    exit 1
fi
