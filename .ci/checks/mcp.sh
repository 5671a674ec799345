#!/usr/bin/env bash
# The example MCP server, driven by the official Python client. Needs Python 3.11 or later.
set -euo pipefail

venv=$PWD/target/mcp-venv
python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check mcp==2.4.1

cargo build --quiet --example mcp_server --all-features
"$venv/bin/python" .ci/checks/mcp_client.py "${CARGO_TARGET_DIR:-target}/debug/examples/mcp_server"
