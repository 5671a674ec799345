#!/usr/bin/env bash
# Tests reach at least 95% of the lines in src/, and of those in the runtime crate.
set -euo pipefail

# The profile format follows the LLVM inside rustc, so the tools must have its major version.
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
tools=$PWD/target/tools/llvm-$llvm
if [[ ! -x $tools/bin/cargo-llvm-cov ]]; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "llvm-tools=$llvm.*" cargo-llvm-cov
fi
export PATH=$PATH:$tools/bin LLVM_COV=$tools/bin/llvm-cov LLVM_PROFDATA=$tools/bin/llvm-profdata

cargo llvm-cov clean --workspace
cargo llvm-cov --no-report --quiet --all-features --package typefence --package typefence-runtime --tests
for ignored in '/(macros|runtime)/src/' "/macros/src/|^$PWD/src/"; do
    cargo llvm-cov report --package typefence --package typefence-runtime \
        --ignore-filename-regex "$ignored" --fail-under-lines 95
done
