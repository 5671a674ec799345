#!/usr/bin/env bash
# The examples in the released docs pass against today's crates, unless the changelog names their
# break. adapters.sh does the same for the adapters.
set -euo pipefail
source .ci/tested.sh

RUSTDOC=$PWD/.ci/wrappers/released_docs.py cargo test --workspace --all-features --doc
