#!/usr/bin/env bash
# Modules form layers, the runtime stays thin, and the boundaries use only public API.
set -euo pipefail

python3 .ci/checks/layers.py
