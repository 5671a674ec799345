#![deny(warnings)]

use std::collections::BTreeMap;

use typefence::prelude::*;

#[boundary]
struct Audit {
    by: String,
}

#[boundary]
#[derive(Eq)]
struct Page<T, K = String>
where
    K: Ord,
{
    #[field(min_length = 1)]
    items: BTreeMap<K, T>,
}

impl<T, K: Ord> Page<T, K> {
    fn count(&self) -> usize {
        self.items.len()
    }
}

#[boundary]
struct Stamped<M, F> {
    #[field(flatten)]
    meta: M,
    #[field(serde)]
    foreign: F,
}

#[boundary]
struct Transparent<T>(T);

#[boundary(tag = "status", content = "body")]
enum Reply<T, E> {
    Ok(T),
    Err { cause: E },
}

fn parse<T: Boundary>(json: &str) -> Reply<Page<T>, Stamped<Audit, ()>> {
    Reply::from_json(json).unwrap()
}

fn main() {
    let reply = parse::<Transparent<u8>>(r#"{"status": "Ok", "body": {"items": {"a": 1}}}"#);
    assert!(matches!(reply, Reply::Ok(page) if page.count() == 1));
    let reply = parse::<u8>(r#"{"status": "Err", "body": {"cause": {"by": "me", "foreign": null}}}"#);
    assert!(matches!(reply, Reply::Err { cause } if cause.meta.by == "me"));
}
