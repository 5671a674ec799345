"""Clean debug builds of a small crate, and builds of 200 ten-field structs, beside the peers'."""

import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time

from structs import struct

ROOT = pathlib.Path(__file__).resolve().parent.parent
ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 2

DEPENDENCIES = {
    "typefence": f'typefence = {{ path = "{ROOT}" }}',
    "peers": """garde = { version = "0.23", features = ["derive", "regex"] }
nutype = { version = "0.8", features = ["serde", "regex"] }
regex = "1"
schemars = "1"
serde = { version = "1", features = ["derive"] }
serde_json = "1"
""",
}


def use(side, number):
    """Parses, checks, writes and describes the struct, so that its generic code is built too."""
    if side == "typefence":
        body = f"""use typefence::Boundary;
            (S{number}::from_json(json).ok()?.to_json().ok()? + &S{number}::schema().as_value().to_string()).into()"""
    else:
        body = f"""let value: S{number} = serde_json::from_str(json).ok()?;
            garde::Validate::validate(&value).ok()?;
            (serde_json::to_string(&value).ok()? + &schemars::schema_for!(S{number}).as_value().to_string()).into()"""
    return f"pub fn use{number}(json: &str) -> Option<String> {{ {body} }}\n"


def processor_time():
    times = os.times()
    return times.children_user + times.children_system


def build(crate, source, clean):
    (crate / "src/lib.rs").write_text(source)
    if clean:
        shutil.rmtree(crate / "target", ignore_errors=True)
    start, cpu = time.monotonic(), processor_time()
    environment = {**os.environ, "CARGO_INCREMENTAL": "0", "CARGO_TARGET_DIR": str(crate / "target")}
    subprocess.run(["cargo", "build", "--quiet", "--offline"], cwd=crate, env=environment, check=True)
    return time.monotonic() - start, processor_time() - cpu


CASES = [
    ("Clean build of a small crate", 3, True, True),
    ("200 structs, declared", 200, False, False),
    ("200 structs, each parsed, written and described", 200, True, False),
]

PATTERNS = [r"INC-\d+", r"\p{L}{1,64}", r".{1,255}", r".{1,20000}", r"[\w.+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,63}"]

with tempfile.TemporaryDirectory() as directory:
    crates = {side: pathlib.Path(directory, side) for side in DEPENDENCIES}
    for side, crate in crates.items():
        subprocess.run(["cargo", "new", "--quiet", "--lib", "--vcs=none", "--name=user", crate], check=True)
        with open(crate / "Cargo.toml", "a") as manifest:
            manifest.write(DEPENDENCIES[side])
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=crate, check=True)

    print("| Debug build | typefence (s) | Peers (s) | Ratio | Ratio of CPU time |\n|---|---|---|---|---|")
    for name, count, is_used, is_clean in CASES:
        best = dict.fromkeys(crates, (float("inf"), 0))
        for _ in range(ROUNDS):
            for side, crate in crates.items():
                source = "".join(struct(side, n) + (use(side, n) if is_used else "") for n in range(count))
                best[side] = min(best[side], build(crate, source, is_clean))
        (ours, our_cpu), (theirs, their_cpu) = best.values()
        print(f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} | {our_cpu / their_cpu:.2f} |", flush=True)

    print("\n| Pattern | Build of a crate that holds only it (s) |\n|---|---|")
    for pattern in PATTERNS:
        source = f'#[typefence::pattern(r"{pattern}")] pub struct Text(String);'
        print(f"| `{pattern}` | {min(build(crates['typefence'], source, False)[0] for _ in range(3)):.2f} |")
