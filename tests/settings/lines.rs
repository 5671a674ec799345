//! The line that each error gives.

use typefence::prelude::*;

use crate::Folder;

#[boundary]
struct Peer {
    port: u16,
}

#[boundary]
struct App {
    name: Option<String>,
    port: Option<u16>,
    #[field(default)]
    peers: Vec<Peer>,
    #[field(default)]
    sizes: Vec<u8>,
}

fn lines(name: &str, text: &str) -> Vec<String> {
    let folder = Folder::new();
    let errors = folder.loader::<App>(name, text).load().unwrap_err();
    let line = |error: &typefence::Error| {
        let line = error.line().unwrap();
        let origin = folder.relative(error.origin().unwrap());
        let shown = error.to_string();
        assert!(origin == name || origin == format!(".env, line {line}"));
        assert_eq!(shown.matches(&format!("line {line}")).count(), 1, "{shown}");
        format!("{}:{line}", error.path())
    };
    errors.iter().map(line).collect()
}

#[test]
fn values_items_and_unknown_keys() {
    let toml = "name = '''é\n'''\nport = -1\nsizes = [1,\n300]\n[[peers]]\nport = -1\n[[peers]]\n[other]\na = 1";
    let yaml =
        "name: |\n  é\nport: -1\nsizes: [1,\n  300]\npeers:\n- port: -1\n- {}\nother:\n  a: 1";
    let json = "{\"name\": \"é\\\",[\\\\\"\n,\n\"port\": -1,\n\"sizes\": [1,\n300],\n\"peers\": [\n{\"port\": -1},\n{}],\n\"other\":\n[]}";
    for (name, text) in [("a.toml", toml), ("a.yaml", yaml), ("a.json", json)] {
        for text in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        ] {
            assert_eq!(
                lines(name, &text),
                [
                    "port:3",
                    "sizes[1]:5",
                    "peers[0].port:7",
                    "peers[1].port:8",
                    "other:9"
                ],
                "{name}"
            );
        }
    }
}

#[test]
fn repeated_keys_and_syntax() {
    for (name, text, expected) in [
        ("a.toml", "port = 1\n\nport = 2", ":3"),
        ("a.yaml", "port: 1\n\nport: 2", ":3"),
        (
            "a.json",
            "{\"peers\": [{\"port\": 1,\n\n\"port\": 2}]}",
            "peers[0].port:3",
        ),
        ("a.toml", "\nport = ", ":2"),
        ("a.yaml", "\nport: a: b", ":2"),
        ("a.json", "{\n\"port\" 1}", ":2"),
        (".env", "\nPORT=x", "PORT:2"),
        (".env", "\nPORT x", ":2"),
    ] {
        assert_eq!(lines(name, text), [expected], "{text}");
    }
}

#[test]
fn a_merged_yaml_value_has_the_line_of_its_anchor() {
    let text = "peers:\n- &base\n  port: -1\n- <<: *base\n- *base";
    assert_eq!(
        lines("a.yaml", text),
        ["peers[0].port:3", "peers[1].port:3", "peers[2].port:3"]
    );
}

#[test]
fn a_long_key_has_its_line() {
    let found = lines("a.toml", &format!("port = 1\n{} = 1", "k".repeat(100)));
    assert!(found[0].ends_with(":2"), "{found:?}");
}
