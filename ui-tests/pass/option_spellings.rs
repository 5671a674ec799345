//! Options whose values are no plain expressions, that are repeated, or that come from a macro.

use std::collections::BTreeMap;

use typefence::prelude::*;

macro_rules! declare {
    ($name:ident, $krate:path, $($option:meta),*) => {
        #[boundary(crate = $krate, $($option),*)]
        struct $name(Vec<String>);
    };
}

declare!(Tags, typefence, max_length = 2, unique, each(trim, min_length = 1));

#[boundary(
    removed("old-key" = "use `name`"),
    removed(older = "use `name`"),
    computed(length: usize = |order| order.name.len())
)]
#[rule(with = is_known, context = BTreeMap<String, u8>)]
#[rule(when = low < high, holds = high > 1)]
struct Order {
    #[field(alias = "title", alias = "label")]
    #[field(default = "a", check = |name: &String| if name == "?" { Err("is no name") } else { Ok(()) })]
    name: String,
    #[field(r#default)]
    low: u8,
    #[field(default = 1 + 1)]
    high: u8,
}

fn is_known(order: &OrderFields, known: &BTreeMap<String, u8>) -> Result<(), String> {
    known.get(&order.name).map(drop).ok_or("is unknown".into())
}

fn main() {
    assert_eq!(*Tags::from_json(r#"[" a "]"#).unwrap(), ["a"]);
    assert!(Tags::from_json(r#"["a", "a"]"#).is_err());
    assert!(Tags::from_json(r#"["a", "b", "c"]"#).is_err());

    let order = Order::from_json("{}").unwrap();
    assert_eq!((&*order.name, order.low, order.high), ("a", 0, 2));
    assert_eq!(Order::from_json(r#"{"label": "b"}"#).unwrap().name, "b");
    assert!(Order::from_json(r#"{"name": "?"}"#).is_err());
    assert!(Order::from_json(r#"{"high": 1}"#).is_err());
    let errors = Order::from_json(r#"{"old-key": 1}"#).unwrap_err();
    assert!(errors.to_string().contains("use `name`"));
}
