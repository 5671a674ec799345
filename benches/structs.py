"""The types that build times and sizes are measured on."""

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

SERDE = "#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]"


def struct(side, number):
    """A struct of ten fields. The side `serde` cannot state its constraints, so it has none."""
    if side == "typefence":
        head = "#[typefence::boundary]"
        attributes = [f"#[field({ours})]" if ours else "" for _, ours, _ in FIELDS]
    elif side == "serde":
        head = SERDE
        attributes = [""] * len(FIELDS)
    else:
        derives = "serde::Serialize, serde::Deserialize, schemars::JsonSchema, garde::Validate"
        head = f"#[derive(Debug, Clone, PartialEq, {derives})]"
        attributes = [f"#[garde({theirs})]" for _, _, theirs in FIELDS]
    fields = "".join(f"{attributes[at]} pub f{at}: {ty},\n" for at, (ty, _, _) in enumerate(FIELDS))
    return f"{head}\npub struct S{number} {{\n{fields}}}\n"


def api_type(side, number, options=""):
    """A type with no constraints. Of each ten, two are enums, and the rest are structs with `options` that hold them."""
    first = number - number % 10
    if number == first:
        ours, theirs = "#[typefence::closed_enum]", SERDE
        item = f"enum T{number} {{ Open, Pending, Closed, Failed, Unknown }}"
    elif number == first + 1:
        ours, theirs = '#[typefence::boundary(tag = "type")]', f'{SERDE} #[serde(tag = "type")]'
        item = f"enum T{number} {{ Text {{ text: String }}, Link {{ url: String, size: u64 }}, Empty }}"
    else:
        ours, theirs = f"#[typefence::boundary({options})]", SERDE
        types = ["String", "u64", "bool", "Option<String>", "Option<i64>", "Vec<String>", f"T{first}", f"Option<T{number - 1}>"]
        fields = ", ".join(f"pub field{at}: {ty}" for at, ty in enumerate(types))
        item = f"struct T{number} {{ {fields} }}"
    return f"{ours if side == 'typefence' else theirs}\npub {item}\n"
