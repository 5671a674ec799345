#!/usr/bin/env bash
# The README's test command passes. It leaves the counts that coverage.sh reads.
set -euo pipefail
source .ci/tested.sh

rm -rf "$counts"
export LLVM_PROFILE_FILE=$counts/%4m.profraw RUSTDOC=$PWD/.ci/wrappers/uncounted_rustdoc.sh
cargo test --workspace --all-features
