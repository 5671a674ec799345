#!/usr/bin/env bash
# The GitHub Actions workflow is valid.
set -euo pipefail
source .ci/conda.sh

conda_install actionlint actionlint
"$tools/actionlint" -verbose .github/workflows/*.yml
