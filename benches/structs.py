"""The ten-field struct that build times and sizes are measured on."""

# Each field's type, its options in typefence, and its rule in garde.
FIELDS = [
    ("String", "min_length = 1, max_length = 64", "length(min = 1, max = 64)"),
    ("String", "min_length = 1", "length(min = 1)"),
    ("u16", "ge = 1", "range(min = 1)"),
    ("i64", "ge = 0, le = 1000", "range(min = 0, max = 1000)"),
    ("f64", "ge = 0, le = 1", "range(min = 0.0, max = 1.0)"),
    ("bool", "", "skip"),
    ("Option<String>", "max_length = 500", "length(max = 500)"),
    ("Option<u32>", "", "skip"),
    ("Vec<String>", "max_length = 10", "length(max = 10)"),
    ("Vec<u32>", "", "skip"),
]


def struct(side, number):
    if side == "typefence":
        head = "#[typefence::boundary]"
        attributes = [f"#[field({ours})]" if ours else "" for _, ours, _ in FIELDS]
    else:
        derives = "serde::Serialize, serde::Deserialize, schemars::JsonSchema, garde::Validate"
        head = f"#[derive(Debug, Clone, PartialEq, {derives})]"
        attributes = [f"#[garde({theirs})]" for _, _, theirs in FIELDS]
    fields = "".join(f"{attributes[at]} pub f{at}: {ty},\n" for at, (ty, _, _) in enumerate(FIELDS))
    return f"{head}\npub struct S{number} {{\n{fields}}}\n"
