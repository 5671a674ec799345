"""Turns the release's Cargo.toml, in the working directory, into that of a user of today's crates."""

import json
import pathlib
import re
import sys

manifest = pathlib.Path("Cargo.toml")
text = manifest.read_text()

for pattern, replacement in [
    (r"^members = .*", ""),
    # A test reads the package's name, so it is the version that tells the two apart.
    (r'^version = "0.1.0"', 'version = "0.0.0"'),
    (r"^typefence-macros = .*\ntypefence-runtime = .*", f'typefence = {{ path = {json.dumps(sys.argv[1])}, features = ["full"] }}'),
    (r'"typefence-runtime/\w+"', ""),
    # Every command then has the same features, and one build serves them all.
    (r"^\[features\]", '[features]\ndefault = ["full", "sqlite-bundled"]'),
]:
    text, count = re.subn(pattern, lambda _: replacement, text, flags=re.MULTILINE)
    assert count, pattern

manifest.write_text(text)
