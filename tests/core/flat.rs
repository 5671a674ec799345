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
    #[field(default, split)]
    word: Vec<String>,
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
        read("ids[]=4&ids[2]=3&ids[0]=1&ids[1]=2", "ids"),
        json!([1, 2, 3, 4])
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
fn a_value_for_a_list_of_text_is_one_item_as_typed() {
    for key in ["tag", "name"] {
        let read = |value: &str| query::<Search>(&format!("{key}={value}"))[key].take();
        assert_eq!(read("Smith%2C+John"), json!(["Smith, John"]));
        assert_eq!(read("+a+"), json!([" a "]));
        assert_eq!(read("%5B%22x%22%5D"), json!([r#"["x"]"#]));
        assert_eq!(read(&format!("a,b&{key}=c")), json!(["a,b", "c"]));
        assert_eq!(read(""), json!([]));
    }
}

#[test]
fn split_asks_for_commas_in_a_list_of_text() {
    let read = |text| query::<Search>(text)["word"].take();
    assert_eq!(read("word=a,+b,"), json!(["a", "b"]));
    assert_eq!(read("word=a,b&word=c"), json!(["a", "b", "c"]));
    assert_eq!(
        read("word=[2024] plan,[ui]"),
        json!(["[2024] plan", "[ui]"])
    );
    assert_eq!(read(r#"word=["a,b","c"]"#), json!(["a,b", "c"]));
}

#[test]
fn a_query_splits_only_items_that_cannot_hold_a_comma() {
    #[closed_enum]
    enum Size {
        S,
        M,
    }
    #[boundary]
    enum Open {
        S,
        #[variant(other)]
        Other(String),
    }
    #[pattern("[A-Za-z,]+")]
    struct Letters(String);
    #[boundary(tag = "kind", content = "data")]
    enum Beside {
        Tags(Vec<String>),
    }
    fn read<T: Boundary>(text: &str) -> Value {
        query::<BTreeMap<String, Vec<T>>>(text)["v"].take()
    }
    assert_eq!(read::<u8>("v=1,2&v=3"), json!([1, 2, 3]));
    assert_eq!(read::<Size>("v=S,M"), json!(["S", "M"]));
    assert_eq!(read::<Slug>("v=ab,cd"), json!(["ab", "cd"]));
    assert_eq!(read::<std::net::IpAddr>("v=::1,::2"), json!(["::1", "::2"]));
    assert_eq!(read::<Open>("v=S,M"), json!(["S,M"]));
    assert_eq!(read::<Letters>("v=S,M"), json!(["S,M"]));
    assert_eq!(read::<Value>("v=S,M"), json!(["S,M"]));
    assert_eq!(
        query::<Beside>("kind=Tags&data=a,b")["data"],
        json!(["a,b"])
    );
    assert_eq!(
        rows::<Search>("tag\n\"a, b\"\n")[0]["tag"],
        json!(["a", "b"])
    );
}

#[test]
fn an_index_is_kept_unless_it_only_groups_a_row() {
    let gap = "is missing, but a later item is given; number the items from 0, with no gap";
    assert_eq!(
        query::<Search>("ids[1]=1"),
        json!([format!("- ids[0]: {gap}")])
    );
    assert_eq!(
        query::<Search>("tag[0]=a&tag[4000000000]=b"),
        json!([format!("- tag[1]: {gap}")])
    );
    assert_eq!(
        query::<Search>("ids[0]=1&ids[0]=2"),
        json!(["- ids[0]: is given more than once"])
    );
    assert_eq!(
        query::<Search>("ranges[7][gte]=2&ranges[3][gte]=1")["ranges"],
        json!([{"gte": 1, "not": []}, {"gte": 2, "not": []}])
    );
}

#[test]
fn hidden_inputs_and_stray_spaces_add_nothing() {
    #[boundary]
    struct Signup {
        #[field(default)]
        news: bool,
        #[field(default = ["all"])]
        teams: Vec<String>,
        #[field(trim, min_length = 1)]
        nick: Option<String>,
        age: Option<u8>,
        note: Option<String>,
    }
    let read = |text, key: &str| query::<Signup>(text)[key].take();
    assert_eq!(read("news=0&age=1&news=1", "news"), json!(true));
    assert_eq!(read("news=&news=on", "news"), json!(true));
    assert_eq!(read("news=0", "news"), json!(false));
    // Some frameworks mean true by this order, and others false.
    assert_eq!(
        query::<Signup>("news=1&news=0"),
        json!(["- news: is given more than once"])
    );
    assert_eq!(read("teams[]=", "teams"), json!([]));
    assert_eq!(read("teams[]=&teams[]=a", "teams"), json!(["a"]));
    assert_eq!(read("teams=&teams=a", "teams"), json!(["a"]));
    assert_eq!(read("teams[0]=&teams[1]=a", "teams"), json!(["", "a"]));
    assert_eq!(
        query::<Signup>("nick=+&age=+&note=+"),
        json!({"news": false, "teams": ["all"], "nick": null, "age": null, "note": " "})
    );
}

#[test]
fn a_yaml_list_keeps_its_items_as_typed() {
    let read = |text, key: &str| outcome::<Search>(serde_saphyr::from_str(text))[key].take();
    assert_eq!(read("tag: [main]", "tag"), json!(["main"]));
    assert_eq!(
        read("tag: [3.10, 7, 'a,b']", "tag"),
        json!(["3.10", "7", "a,b"])
    );
    assert_eq!(read("tag: a,b", "tag"), json!(["a", "b"]));
    assert_eq!(read("ids: [1, '2']", "ids"), json!([1, 2]));
    assert_eq!(
        read("ranges:\n- {gte: 1, not: [2]}", "ranges"),
        json!([{"gte": 1, "not": [2]}])
    );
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

#[test]
fn a_form_cannot_hold_a_none_that_would_be_read_as_the_default() {
    #[boundary]
    struct Page {
        #[field(default = 20)]
        size: Option<u8>,
    }
    let page = Page::new(PageFields { size: None }).unwrap();
    let error = serde_html_form::to_string(&page).unwrap_err();
    assert!(error.to_string().contains("has no null"), "{error}");
}
