"""The CPU time of `cargo check` beside serde, of debug builds beside the peers, and of patterns."""

import os
import pathlib
import shutil
import subprocess
import sys

from structs import api_type, struct

HERE = pathlib.Path(__file__).resolve().parent
ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 2

DEPENDENCIES = {
    "typefence": f'typefence = {{ path = "{HERE.parent}" }}',
    "serde": 'serde = { version = "1", features = ["derive"] }\nserde_json = "1"',
    "peers": """garde = { version = "0.23", features = ["derive", "regex"] }
nutype = { version = "0.8", features = ["serde", "regex"] }
regex = "1"
schemars = "1"
serde = { version = "1", features = ["derive"] }
serde_json = "1"
""",
}


def crate(side):
    """A crate with the side's dependencies."""
    path = HERE / "target" / f"compile-{side}"
    (path / "src").mkdir(parents=True, exist_ok=True)
    package = '[workspace]\n[package]\nname = "user"\nedition = "2024"\n'
    (path / "Cargo.toml").write_text(f"{package}[dependencies]\n{DEPENDENCIES[side]}")
    return path


def cargo(command, side, source, without=None):
    """The CPU seconds that the command takes on the source, once the directory `without` is removed."""
    path = crate(side)
    (path / "src/lib.rs").write_text(source)
    if without:
        shutil.rmtree(path / without, ignore_errors=True)
    # A check is incremental, as it is in an editor.
    environment = {**os.environ, "CARGO_INCREMENTAL": "1" if command == "check" else "0"}
    before = os.times()
    subprocess.run(["cargo", command, "--quiet", "--target-dir", "target"], cwd=path, env=environment, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def compare(name, command, sources, without=None, rounds=ROUNDS):
    """Prints a row with the best time of each of two sides, which take turns."""
    times = [[cargo(command, side, source, without) for side, source in sources.items()] for _ in range(rounds)]
    ours, theirs = map(min, zip(*times))
    print(f"| {name} | {ours:.1f} | {theirs:.1f} | {ours / theirs:.2f} |", flush=True)


def checks():
    print("| `cargo check` of 400 types | typefence (s) | serde (s) | Ratio |\n|---|---|---|---|")
    sides = ["typefence", "serde"]
    for side in sides:
        cargo("check", side, "")
    for name, declare in [
        ("No constraints", api_type),
        ("The same, `unsealed`", lambda side, number: api_type(side, number, "unsealed")),
    ]:
        sources = {side: "".join(declare(side, number) for number in range(400)) for side in sides}
        compare(f"{name}, from cold", "check", sources, without="target/debug/incremental")
        compare(f"{name}, after a touch", "check", sources, rounds=2 * ROUNDS)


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


def builds():
    print("| Debug build | typefence (s) | Peers (s) | Ratio |\n|---|---|---|---|")
    for name, count, is_used, without in [
        ("A small crate, from clean", 3, True, "target"),
        ("200 structs", 200, False, None),
        ("200 structs, each parsed, written and described", 200, True, None),
    ]:
        sources = {
            side: "".join(struct(side, n) + (use(side, n) if is_used else "") for n in range(count))
            for side in ["typefence", "peers"]
        }
        compare(name, "build", sources, without)


PATTERNS = [r"INC-\d+", r"\p{L}{1,64}", r".{1,255}", r".{1,20000}", r"[\w.+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,63}"]

EVERY_CLAIM = "safe_as(path_segment, url_segment, shell_word, header_value)"
PROOFS = [
    (r"[a-z0-9]+(?:-[a-z0-9]+)*", EVERY_CLAIM),
    (r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", EVERY_CLAIM),
    (r"user_\w{1,64}", EVERY_CLAIM),
    (r"(?i)inc-[a-z0-9]{1,32}", EVERY_CLAIM),
    (r"[\p{L}\p{N}_-]{1,64}", "safe_as(path_segment)"),
]


def pattern_time(pattern, options="", copies=1):
    source = "".join(f'#[typefence::pattern(r"{pattern}", {options})] pub struct Text{n}(String);' for n in range(copies))
    return min(cargo("build", "typefence", source) for _ in range(3)) / copies


def patterns():
    print("| Pattern | Build (s) |\n|---|---|")
    for pattern in PATTERNS:
        print(f"| `{pattern}` | {pattern_time(pattern):.2f} |")
    print("\n| Pattern | Its proofs add (s) |\n|---|---|")
    for pattern, claims in PROOFS:
        # With one copy, the difference is lost in the time that cargo takes to start.
        added = pattern_time(pattern, claims, copies=10) - pattern_time(pattern, copies=10)
        print(f"| `{pattern}` | {added:.3f} |")


if __name__ == "__main__":
    for table in [checks, builds, patterns]:
        table()
        print()
