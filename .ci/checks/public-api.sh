#!/usr/bin/env bash
# The public API is what api/ lists, and it has all that api/released/ lists for commit a7c423c.
# After an addition, run this with --write and commit the result. At a release, copy api/*.txt
# to api/released/.
set -euo pipefail
source .ci/rustdoc-json.sh

document "$(all_features)" typefence typefence-ui-tests
python3 .ci/checks/public_api.py "$docs" "$@"
