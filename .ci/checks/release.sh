#!/usr/bin/env bash
# The examples and the public-API tests of the released commit pass against today's crates.
set -euo pipefail
source .ci/data.sh

release=a7c423c
root=$PWD
export CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# The same place each time, so that cargo can keep what it built.
tree=$CARGO_TARGET_DIR/released/tree

rm -rf "$tree"
mkdir -p "$tree"
git archive "$release" Cargo.toml examples tests .ci/checks | tar -x -C "$tree"
cp Cargo.lock "$tree"
cd "$tree"

patch --quiet -p1 <"$root/.ci/released/hidden-api.patch"
python3 "$root/.ci/released/manifest.py" "$root"

excused=$(sed -E '/^(#|$)/d; s/ .*//' "$root/.ci/released/excused.txt")
cargo build --quiet --tests --examples
for suite in tests/*/ tests/*.rs; do
    suite=$(basename "$suite" .rs)
    listed=$(cargo test --quiet --test "$suite" -- --list)
    skips=()
    for name in $(sed -n "s/^$suite:://p" <<<"$excused"); do
        skips+=(--skip "$name")
        if grep -qxF "$name: test" <<<"$listed"; then excused=$(sed "/^$suite::$name\$/d" <<<"$excused"); fi
    done
    echo "released tests: $suite"
    cargo test --quiet --test "$suite" -- --exact "${skips[@]}"
done
if [[ $excused ]]; then
    echo "These are excused, but the release has no such test:" $excused >&2
    exit 1
fi

# The released scripts name the outside data and its counts, so these copies name the samples.
sample_database samples.db
for example in incidents settings sqlite triage; do
    echo "released example: $example"
    sed -E "s|$outside/incidents.json|examples/data/incidents.json|; s|$outside/incidents.db|samples.db|
        s/(Valid incidents|Incidents|Services): [0-9]+/\1: 3/" ".ci/checks/$example.sh" >on-samples.sh
    bash on-samples.sh >/dev/null
done

cd "$root"
if has_outside_data; then
    ln -sfn "$root/../shared" "$tree/../shared"
    for example in incidents sqlite; do
        echo "released example, on outside data: $example"
        (cd "$tree" && bash ".ci/checks/$example.sh" >/dev/null)
    done
fi

echo "released example: mcp_server"
bash .ci/checks/mcp.sh "$tree"
