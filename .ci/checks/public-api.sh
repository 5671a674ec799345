#!/usr/bin/env bash
# The public API is what .ci/api lists, so that every change to it shows in review. After one, run
# this with --write and commit the result.
set -euo pipefail
source .ci/rustdoc-json.sh

document "$every_feature" typefence typefence-ui-tests
python3 .ci/checks/public_api.py "$docs" "$@"
