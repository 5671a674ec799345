//! Query strings and CSV rows, as browsers and spreadsheets write them.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{FromText, Mode};

use crate::domain::Slug;
use crate::support::in_mode;

/// The value as JSON, or its problems.
fn outcome<T: Boundary>(read: Result<FromText<T>, impl ToString>) -> Value {
    match read {
        Ok(value) => Value::from_json(&value.to_json().unwrap()).unwrap(),
        Err(error) => error.to_string().lines().skip(1).collect(),
    }
}

fn query<T: Boundary>(text: &str) -> Value {
    outcome::<T>(serde_urlencoded::from_str(text))
}

fn rows<T: Boundary>(text: &str) -> Value {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(outcome::<T>)
        .collect()
}

#[boundary]
struct Range {
    gte: Option<u8>,
    #[field(default)]
    not: Vec<u8>,
}

#[boundary]
struct Search {
    #[field(default)]
    ids: Vec<u32>,
    #[field(default)]
    tag: Vec<String>,
    #[field(default, split = false)]
    name: Vec<String>,
    created: Option<Range>,
    #[field(default)]
    ranges: Vec<Range>,
    #[field(default)]
    meta: BTreeMap<String, String>,
}

#[test]
fn brackets_make_lists_and_nested_fields() {
    let read = |text, key: &str| query::<Search>(text)[key].take();
    assert_eq!(read("ids[]=1&tag=x&ids%5B%5D=2", "ids"), json!([1, 2]));
    assert_eq!(
        read("ids[10]=3&ids[2]=2&ids[0]=1&ids[0]=1", "ids"),
        json!([1, 1, 2, 3])
    );
    assert_eq!(read("tag[]=a,b", "tag"), json!(["a,b"]));
    assert_eq!(
        read(
            "created[gte]=5&created[not][]=6&created[not][]=7",
            "created"
        ),
        json!({"gte": 5, "not": [6, 7]})
    );
    assert_eq!(
        read(
            "ranges[1][gte]=2&ranges[0][gte]=1&ranges[0][not]=3,4",
            "ranges"
        ),
        json!([{"gte": 1, "not": [3, 4]}, {"gte": 2, "not": []}])
    );
    assert_eq!(
        read("meta[a]=007&meta[b]=", "meta"),
        json!({"a": "007", "b": ""})
    );
    assert_eq!(query::<BTreeMap<String, u8>>("a[b]=1"), json!({"a[b]": 1}));
}

#[test]
fn brackets_lose_no_value() {
    assert_eq!(
        query::<Search>("ids=1&ids[]=2"),
        json!(["- ids: is given more than once"])
    );
    assert_eq!(
        query::<Search>("created[gte]=1&created[gte]=2"),
        json!(["- created.gte: is given more than once"])
    );
    assert_eq!(
        query::<Search>("created[gt]=1"),
        json!([r#"- created.gt: unknown field; did you mean "gte"?"#])
    );
    assert_eq!(
        query::<Search>("ids[first]=1"),
        json!([r#"- ["ids[first]"]: unknown field"#])
    );
    assert_eq!(
        query::<Search>("created[gte]=x"),
        json!([r#"- created.gte: must be an integer, found "x""#])
    );
}

#[test]
fn commas_and_brackets_in_a_list_of_text() {
    let read = |text, key: &str| query::<Search>(text)[key].take();
    assert_eq!(read("tag=%5Bbug%5D", "tag"), json!(["[bug]"]));
    assert_eq!(
        read("tag=[2024] plan,[ui]", "tag"),
        json!(["[2024] plan", "[ui]"])
    );
    assert_eq!(read("tag=a,b,", "tag"), json!(["a", "b"]));
    assert_eq!(
        read("name=Smith%2C%20John&tag=Smith%2C%20John", "tag"),
        json!(["Smith", "John"])
    );
    assert_eq!(read("name=Smith%2C%20John", "name"), json!(["Smith, John"]));
    assert_eq!(read("name=a,b&name=c", "name"), json!(["a,b", "c"]));
    assert_eq!(read(r#"name=["a,b","c"]"#, "name"), json!(["a,b", "c"]));
    assert_eq!(read("name=", "name"), json!([]));
}

#[test]
fn a_cell_reads_as_a_query_value_does() {
    #[boundary(untagged)]
    enum Code {
        S(String),
        N(f64),
    }
    #[boundary]
    struct Row {
        code: Code,
        ids: Vec<u32>,
        any: Value,
        maybe: Option<Code>,
    }
    let expected = json!({"code": "00420", "ids": [7], "any": "1e3", "maybe": "true"});
    assert_eq!(
        query::<Row>("code=00420&ids=7&any=1e3&maybe=true"),
        expected
    );
    assert_eq!(
        rows::<Row>("code,ids,any,maybe\n00420,7,1e3,true\n"),
        json!([expected])
    );
}

#[test]
fn the_empty_cell_of_another_variant_is_no_unknown_field() {
    #[boundary(tag = "kind", rename_all = "lowercase")]
    enum Tagged {
        Buy { qty: u8 },
        Note { text: String, by: Option<String> },
    }
    #[boundary(untagged)]
    enum Bare {
        Buy { qty: u8 },
        Note { text: String },
    }
    #[boundary(tag = "kind", content = "data")]
    enum Beside {
        Stop,
        Code(String),
    }
    assert_eq!(
        rows::<Tagged>("kind,qty,text,by\nbuy,3,,\nnote,,,\nbuy,3,hi,\nbuy,,,\n"),
        json!([{"kind": "buy", "qty": 3}, {"kind": "note", "text": "", "by": null}, ["- text: unknown field"], ["- qty: is required"]]),
    );
    assert_eq!(
        rows::<Bare>("qty,text\n3,\n,007\n"),
        json!([{"qty": 3}, {"text": "007"}])
    );
    assert_eq!(
        rows::<Beside>("kind,data\nStop,\nCode,007\n"),
        json!([{"kind": "Stop"}, {"kind": "Code", "data": "007"}])
    );
    assert_eq!(
        rows::<Tagged>("kind,qty,other\nbuy,3,\n"),
        json!([["- other: unknown field"]])
    );
}

#[test]
fn untidy_headers_read_like_clean_ones() {
    #[boundary(extra = "ignore")]
    struct Open {
        pin: String,
    }
    #[boundary]
    struct Row {
        pin: String,
        #[field(alias = "count")]
        qty: u8,
    }
    for text in [
        "pin,qty\n007,1\n",
        "PIN, Qty \n007,1\n",
        "\u{feff}Pin,Count,,\r\n007,1,,\r\n",
    ] {
        assert_eq!(
            rows::<Row>(text),
            json!([{"pin": "007", "qty": 1}]),
            "{text}"
        );
    }
    assert_eq!(
        rows::<Row>("pin,qty,\n007,1,x\n"),
        json!([[r#"- [""]: unknown field"#]])
    );
    assert_eq!(rows::<Open>("PIN,pin\n1,2\n"), json!([{"pin": "2"}]));
}

#[test]
fn lenient_takes_empty_text_for_none_only_where_it_is_no_value() {
    type All = (
        Option<u8>,
        Option<Slug>,
        Option<std::net::IpAddr>,
        Option<String>,
    );
    let json = r#"["", "", "", ""]"#;
    assert_eq!(
        in_mode::<All>(Mode::Lenient, json),
        Ok((None, None, None, Some(String::new())))
    );
    assert_eq!(All::from_json(json).unwrap_err().len(), 3);
}
