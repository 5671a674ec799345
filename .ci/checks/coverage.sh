#!/usr/bin/env bash
# Tests reach at least 95% of the lines in src/, and of those in the runtime and the engine together.
set -euo pipefail

# The profile format follows the LLVM inside rustc, so the tools must have its major version.
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
tools=$PWD/target/tools/llvm-$llvm
if [[ ! -x $tools/bin/cargo-llvm-cov ]]; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge "llvm-tools=$llvm.*" cargo-llvm-cov
fi
export PATH=$PATH:$tools/bin LLVM_COV=$tools/bin/llvm-cov LLVM_PROFDATA=$tools/bin/llvm-profdata

packages=(--package typefence --package typefence-runtime)
if [[ -d engine ]]; then packages+=(--package typefence-engine); fi

cargo llvm-cov clean --workspace
cargo llvm-cov --no-report --quiet --all-features "${packages[@]}" --tests
for ignored in '/(macros|engine|runtime)/src/' "/macros/src/|^$PWD/src/"; do
    cargo llvm-cov report "${packages[@]}" --ignore-filename-regex "$ignored" --fail-under-lines 95
done
