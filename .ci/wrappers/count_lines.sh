#!/usr/bin/env bash
# Cargo calls this around rustc, for our own crates only. They then count the lines that they run.
exec "$@" -C instrument-coverage
