# Source this to share the one build of the tests, which counts lines for the check of coverage.

counts=$PWD/target/coverage
export RUSTC_WORKSPACE_WRAPPER=$PWD/.ci/wrappers/count_lines.sh LLVM_PROFILE_FILE=/dev/null

# Prints the path of each test binary that the arguments select.
test_binaries() {
    cargo test --quiet --workspace --all-features --no-run --message-format json "$@" | python3 -c '
import json, sys
built = [it for it in map(json.loads, sys.stdin) if it.get("executable") and it["profile"]["test"]]
print(*(it["executable"] for it in built), sep="\n")
'
}
