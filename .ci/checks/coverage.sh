#!/usr/bin/env bash
# Tests reach at least 95% of the lines in src/, and of those in the runtime and the engine together.
set -euo pipefail
source .ci/conda.sh

# Cleaning also removes what trybuild has built, which the tests may be using in the usual directory.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/coverage

# The profile format follows the LLVM inside rustc, so the tools must have its major version.
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
conda_install "llvm-$llvm" "llvm-tools=$llvm.*" cargo-llvm-cov
export PATH=$PATH:$tools LLVM_COV=$tools/llvm-cov LLVM_PROFDATA=$tools/llvm-profdata

packages=(--package typefence --package typefence-runtime --package typefence-engine)

cargo llvm-cov clean --workspace
cargo llvm-cov --no-report --quiet --all-features "${packages[@]}" --tests
for ignored in '/(macros|engine|runtime)/src/' "/macros/src/|^$PWD/src/"; do
    cargo llvm-cov report "${packages[@]}" --ignore-filename-regex "$ignored" --fail-under-lines 95
done
