#!/usr/bin/env bash
# Tests reach at least 95% of the lines in src/, and of those in the runtime and the engine together.
# Run test.sh first.
set -euo pipefail
source .ci/conda.sh
source .ci/tested.sh

# The profile format follows the LLVM inside rustc, so the tools must have its major version.
llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
conda_install "llvm-$llvm" "llvm-tools=$llvm.*"

"$tools/llvm-profdata" merge --sparse "$counts"/*.profraw --output "$counts/all.profdata"
# An inlined function is counted from the first binary that has it, so their order must not vary.
objects=$(test_binaries | LC_ALL=C sort | sed 's/^/--object=/')
for sources in src "engine/src runtime/src"; do
    report=$("$tools/llvm-cov" report --instr-profile "$counts/all.profdata" $objects --sources $sources)
    echo "$report"
    # The tenth column is the share of lines.
    awk '$1 == "TOTAL" { share = $10 + 0 } END { exit share < 95 }' <<<"$report"
done
