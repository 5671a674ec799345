"""What a ten-field struct adds to a stripped release binary, beside serde with schemars."""

import pathlib
import subprocess

from structs import struct

HERE = pathlib.Path(__file__).resolve().parent
CRATE = HERE / "target" / "sizes"
FEW, MANY = 1, 21

MANIFEST = f"""[workspace]
[package]
name = "sizes"
edition = "2024"
[dependencies]
garde = {{ version = "0.23", features = ["derive"] }}
schemars = "1"
serde = {{ version = "1", features = ["derive"] }}
serde_json = "1"
typefence = {{ path = "{HERE.parent}" }}
[profile.release]
strip = true
"""

# What is done with each struct `S`, given `json` and a `parser` whose mode is not a constant.
PARSE = "let value = black_box(S::from_json(json).unwrap());"
WRITE = 'println!("{} {}", value.to_json().unwrap(), S::schema().as_value());'
CASES = [
    ("typefence, parsed", "typefence", PARSE),
    ("serde_json, parsed", "serde", "black_box(serde_json::from_str::<S>(json).unwrap());"),
    ("typefence, parsed, written and described", "typefence", PARSE + WRITE),
    ("The same, in a mode that is chosen at run time", "typefence", "let value = parser.json::<S>(json).unwrap();" + WRITE),
    (
        "serde and schemars, parsed, written and described",
        "peers",
        """let value: S = serde_json::from_str(json).unwrap();
        println!("{} {}", serde_json::to_string(&value).unwrap(), schemars::schema_for!(S).as_value());""",
    ),
]


def size(side, body, count):
    # Each has keys of its own, or the linker would make them one.
    structs = "".join(struct(side, n).replace("pub f", f"pub s{n}_f") for n in range(count))
    uses = "".join(f"{{ type S = S{n}; {body} }}" for n in range(count))
    (CRATE / "src/main.rs").write_text(f"""#![allow(unused)]
        use std::hint::black_box;
        use typefence::Boundary;
        {structs}
        fn main() {{ let (json, parser) = black_box(("", typefence::Parser::new())); {uses} }}""")
    subprocess.run(["cargo", "build", "--quiet", "--release", "--target-dir", HERE / "target"], cwd=CRATE, check=True)
    return (HERE / "target/release/sizes").stat().st_size / 1000


(CRATE / "src").mkdir(parents=True, exist_ok=True)
(CRATE / "Cargo.toml").write_text(MANIFEST)
print("| Program | With one struct (KB) | Each further struct (KB) |\n|---|---|---|")
for name, side, body in CASES:
    few, many = size(side, body, FEW), size(side, body, MANY)
    print(f"| {name} | {few:.0f} | {(many - few) / (MANY - FEW):.1f} |", flush=True)
