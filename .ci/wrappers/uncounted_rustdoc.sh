#!/usr/bin/env bash
# Cargo calls this in place of rustdoc, so that the examples in the docs add nothing to coverage.
LLVM_PROFILE_FILE=/dev/null exec rustdoc "$@"
