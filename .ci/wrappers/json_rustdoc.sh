#!/usr/bin/env bash
# Cargo calls this in place of rustdoc, whose JSON is unstable. If cargo itself saw this variable, it
# would build many dependencies again.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"
