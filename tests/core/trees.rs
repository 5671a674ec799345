//! Trees of values, in and out.

use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::tree::{Node, Origin, Tree};
use typefence::types::Bytes;
use typefence::{Error, Mode, Parser};

use crate::support::lines;
use crate::zoo::{Untagged, for_each_type};

#[boundary(extra = "ignore")]
struct Server {
    port: u16,
    #[field(default, each(min_length = 1))]
    hosts: Vec<String>,
    #[field(max_length = 4)]
    key: Option<Bytes>,
}

fn object<const N: usize>(entries: [(&str, Tree); N]) -> Tree {
    Node::Object(entries.map(|(key, value)| (key.to_owned(), value)).into()).into()
}

#[test]
fn a_value_taken_apart_parses_back() {
    fn check<T: Boundary>(samples: &[&str]) {
        for sample in samples {
            let value = T::from_json(sample).unwrap();
            let tree = Tree::of(&value).unwrap();
            assert_eq!(
                Parser::new().mode(Mode::Exact).tree(&tree).as_ref(),
                Ok(&value)
            );
            let json: Value = serde_json::from_str(&value.to_json().unwrap()).unwrap();
            let converted = Tree::from(json.clone());
            if cfg!(feature = "preserve_order") {
                assert_eq!(converted, tree);
            }
            assert_eq!(converted.into_json(), json);
            assert_eq!(tree.into_json(), json);
        }
    }
    for_each_type!(check);
}

#[test]
fn a_problem_gets_the_deepest_origin_on_its_path() {
    let file = Origin::new("app.ini");
    let hosts = vec![
        Tree::from(json!("")),
        Tree::from(json!(1)).with_origin(file.with_line(9)),
    ];
    let tree = object([(
        "hosts",
        Tree::new(Node::List(hosts)).with_origin(Origin::new("--hosts")),
    )]);
    let errors = Parser::new()
        .tree::<Server>(&tree.with_origin(file))
        .unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Server is invalid:\n\
         - hosts[0] (--hosts): must not be empty\n\
         - hosts[1] (app.ini, line 9): must be a string, found 1\n\
         - port (app.ini): is required"
    );
    assert!(errors.iter().map(Error::line).eq([None, Some(9), None]));
}

#[test]
fn untyped_text_is_read_by_its_field_in_any_mode() {
    let tree = |port| object([("port", Tree::new(port))]);
    assert_eq!(
        Parser::new()
            .tree::<Server>(&tree(Node::Untyped("80".into())))
            .unwrap()
            .port,
        80
    );
    assert!(
        Parser::new()
            .tree::<Server>(&tree(Node::Text("80".into())))
            .is_err()
    );
}

#[test]
fn bytes_are_the_data_itself_and_meet_its_constraints() {
    let with_key = |key: &[u8]| {
        let tree = object([
            ("port", json!(1).into()),
            ("key", Node::Bytes(key.into()).into()),
        ]);
        Parser::new().tree::<Server>(&tree)
    };
    assert_eq!(
        with_key(b"\xff\0").unwrap().key.as_deref(),
        Some(&b"\xff\0"[..])
    );
    assert_eq!(
        lines(with_key(b"abcd")),
        ["key: must have at most 4 characters of base64, found 8 [length]"]
    );
    assert_eq!(
        lines(Parser::new().tree::<String>(&Node::Bytes(vec![255]).into())),
        ["must be a string, found raw bytes [type]"]
    );
}

#[test]
fn an_unreadable_value_is_reported_among_the_others_unless_it_is_ignored() {
    let unreadable = || Tree::new(Error::custom("cannot be decrypted").into());
    let tree = object([
        ("port", unreadable()),
        ("other", unreadable()),
        ("hosts", json!(1).into()),
    ]);
    assert_eq!(
        lines(Parser::new().tree::<Server>(&tree)),
        [
            "port: cannot be decrypted [custom]",
            "hosts: must be an array, found 1 [type]"
        ]
    );
    assert_eq!(
        lines(Parser::new().tree::<Untagged>(&unreadable())),
        ["cannot be decrypted [custom]"]
    );
    assert_eq!(
        lines(Parser::new().tree::<Value>(&unreadable())),
        ["cannot be decrypted [custom]"]
    );
}

#[test]
fn a_tree_keeps_to_the_depth_limit() {
    let tree = Tree::from(json!([[[1]]]));
    assert!(Parser::new().max_depth(3).tree::<Value>(&tree).is_ok());
    assert_eq!(
        lines(Parser::new().max_depth(2).tree::<Value>(&tree)),
        ["must not nest more than 2 levels deep [limit]"]
    );
}

#[test]
fn debug_shows_no_scalar() {
    let shown = format!("{:?}", Tree::from(json!({"key": "hunter2", "pin": [1234]})));
    assert!(
        shown.contains("key") && !shown.contains("hunter2") && !shown.contains("1234"),
        "{shown}"
    );
}

#[test]
fn a_tree_of_any_nodes_is_read_written_and_shown_without_its_values() {
    let nodes = || {
        [
            Node::Null,
            Node::Boolean(true),
            Node::Integer(-1),
            Node::Float(0.5),
            Node::Digits("7".into()),
            Node::Bytes(b"hi".into()),
            Node::Untyped("a".into()),
        ]
    };
    let tree = Tree::new(Node::List(nodes().map(Tree::new).into()));
    assert_eq!(
        Parser::new().tree::<Value>(&tree),
        Ok(json!([null, true, -1, 0.5, 7, "hi", "a"]))
    );
    assert_eq!(
        serde_json::to_string(&tree).unwrap(),
        r#"[null,true,-1,0.5,7,[104,105],"a"]"#
    );
    assert_eq!(tree.into_json()[5], "aGk=");
    let shown = format!("{:?}", nodes());
    assert!(
        !shown.contains(|c: char| c.is_ascii_digit()) && !shown.contains("true"),
        "{shown}"
    );
    assert_eq!(
        Parser::new()
            .tree::<Bytes>(&Node::Bytes(vec![0xff]).into())
            .unwrap()
            .into_vec(),
        [0xff]
    );
}
