//! What the start of a reply shows.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typefence::agent::{Agent, ScriptedModel, extract, extract_partial};
use typefence::codec::AsText;
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

#[pattern("[a-z]+")]
struct Word(String);

#[boundary]
struct Item {
    name: String,
    #[field(default = 1, le = 99)]
    count: u8,
}

#[boundary(partial)]
struct Author {
    #[field(trim, min_length = 2)]
    name: String,
    age: Option<u16>,
}

#[boundary(partial)]
struct Post {
    title: String,
    word: Word,
    #[field(with = AsText)]
    id: u32,
    score: f64,
    author: Author,
    tags: Vec<String>,
    items: Vec<Item>,
    counts: BTreeMap<String, Vec<u8>>,
    pair: (String, bool),
    extra: Value,
}

fn shown<P: Boundary>(text: &str) -> Option<Value> {
    extract_partial::<P>(text).map(|value| json_of(&value))
}

fn json_of(value: &impl Boundary) -> Value {
    Value::from_json(&value.to_json().unwrap()).unwrap()
}

#[test]
fn only_what_is_settled_and_valid_is_shown() {
    for (text, expected) in [
        (r#"{"ti"#, json!({})),
        (r#"{"title":"Ada "#, json!({ "title": "Ada " })),
        (r#"{"title":"a\u00"#, json!({ "title": "a" })),
        (r#"{"score":1.5"#, json!({})),
        (r#"{"score":1.5,"word":"ab"#, json!({ "score": 1.5 })),
        (r#"{"word":"ab","id":"4"#, json!({ "word": "ab" })),
        (r#"{"word":"AB","titel":1,"id":"42""#, json!({ "id": "42" })),
        (r#"{"author":{"name":" A"#, json!({ "author": {} })),
        (
            r#"{"author":{"age":null,"name":"Ad"#,
            json!({ "author": { "name": "Ad", "age": null } }),
        ),
        (r#"{"tags":["a","b"#, json!({ "tags": ["a", "b"] })),
        (
            r#"{"items":[{"name":"a","count":100},{"name":"b"},{"name":"c""#,
            json!({ "items": [{ "name": "b", "count": 1 }] }),
        ),
        (
            r#"{"counts":{"a":[1,300],"b":[2,3"#,
            json!({ "counts": { "a": [1], "b": [2] } }),
        ),
        (r#"{"pair":["a",true"#, json!({})),
        (
            r#"{"extra":{"a":[1,"b"#,
            json!({ "extra": { "a": [1, "b"] } }),
        ),
        (
            "<think>{\"score\":0}</think>```json\n{\"score\":1}\n```",
            json!({ "score": 1.0 }),
        ),
    ] {
        assert_eq!(shown::<PostPartial>(text), Some(expected), "{text}");
    }
    for text in ["", "Let me see", r#"<think>{"title":"draft"}"#, "[1, 2"] {
        assert_eq!(shown::<PostPartial>(text), None, "{text}");
    }
}

#[test]
fn a_type_that_is_not_partial_is_shown_only_whole() {
    assert_eq!(shown::<Item>(r#"{"name":"a","#), None);
    assert_eq!(
        shown::<Item>(r#"{"name":"a"}"#),
        Some(json!({ "name": "a", "count": 1 }))
    );
    assert_eq!(
        shown::<Vec<AuthorPartial>>(r#"[{"name":"Ad"#),
        Some(json!([{ "name": "Ad" }]))
    );
    assert_eq!(shown::<String>(r#""Stur"#), Some(json!("Stur")));
    assert_eq!(shown::<u8>("12"), None);
    assert_eq!(shown::<Vec<Value>>(&"[".repeat(100_000)), None);
}

#[test]
#[cfg(feature = "decimal")]
fn a_number_is_shown_with_all_of_its_digits() {
    let decimals = shown::<Vec<rust_decimal::Decimal>>(r#"[0.1000000000000000000001, "1.5"#);
    assert_eq!(decimals, Some(json!(["0.1000000000000000000001"])));
    let text = format!("[{},", u128::MAX);
    assert_eq!(extract_partial(&text), Some(vec![u128::MAX]));
}

#[test]
fn many_invalid_members_are_left_out_but_not_without_end() {
    let map = |invalid: usize| {
        let members = String::from_iter((0..invalid).map(|key| format!(r#""{key}":-1,"#)));
        shown::<BTreeMap<String, u8>>(&format!(r#"{{{members}"good":1,"#))
    };
    assert_eq!(map(1_200), Some(json!({ "good": 1 })));
    assert_eq!(map(5_000), None);
}

/// Whether `whole` could still come of `part`.
fn is_start_of(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::String(part), Value::String(whole)) => whole.starts_with(part),
        (Value::Array(part), Value::Array(whole)) => {
            let (last, earlier) = part.split_last().unzip();
            whole.starts_with(earlier.unwrap_or_default())
                && last.is_none_or(|last| {
                    whole
                        .get(part.len() - 1)
                        .is_some_and(|it| is_start_of(last, it))
                })
        }
        (Value::Object(part), Value::Object(whole)) => {
            (part.iter()).all(|(key, part)| whole.get(key).is_some_and(|it| is_start_of(part, it)))
        }
        _ => part == whole,
    }
}

fn post() -> impl Strategy<Value = Value> {
    let text = || r#"(```|<think>|[ab{}\[\]"\\\n é😀]){0,6}"#;
    let item =
        (text(), 0..100_u8).prop_map(|(name, count)| json!({ "name": name, "count": count }));
    let lists = (
        prop::collection::vec(text(), 0..3),
        prop::collection::vec(item, 0..3),
    );
    (text(), "[a-z]{1,4}", any::<u32>(), -1e3..1e3_f64, lists, any::<u8>()).prop_map(
        |(text, word, id, score, (tags, items), n)| {
            json!({
                "title": text, "word": word, "id": id.to_string(), "score": score,
                "author": { "name": format!(" {word} x "), "age": n }, "tags": tags, "items": items,
                "counts": { word.clone(): [n, n] }, "pair": [text, true], "extra": [{ "a": score }, text],
            })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_prefix_shows_what_the_whole_reply_contradicts(
        post in post(),
        before in "(|```json\n|<think>\\{\"score\":1\\}</think>)",
        is_pretty: bool,
    ) {
        let json = if is_pretty { format!("{post:#}") } else { post.to_string() };
        let reply = before + &json.replace('😀', r"\ud83d\ude00");
        let whole = json_of(&extract::<Post>(&reply).unwrap());
        for (end, _) in reply.char_indices() {
            let part = shown::<PostPartial>(&reply[..end]);
            prop_assert!(part.is_none_or(|part| is_start_of(&part, &whole)), "{}", &reply[..end]);
        }
        prop_assert_eq!(shown::<PostPartial>(&reply), Some(whole));
    }
}

#[test]
fn a_stream_delivers_each_new_value_and_starts_again_after_a_retry() {
    let model = ScriptedModel::new([
        r#"{"name":"Bob","age":-1}"#,
        r#"{"name":"Ada King","age":36}"#,
    ]);
    let mut seen = Vec::new();
    let agent = Agent::<Author>::new(model);
    let ask = agent
        .ask("")
        .on_partial(|author: AuthorPartial| seen.push(json_of(&author)));
    assert_eq!(ask.run_sync().unwrap().attempts(), 2);
    let name = |name: &str| json!({ "name": name });
    let whole = json!({ "name": "Ada King", "age": 36 });
    assert_eq!(
        seen,
        [
            json!({}),
            name("Bob"),
            json!({}),
            name("Ada"),
            name("Ada Kin"),
            name("Ada King"),
            whole
        ]
    );
}

#[test]
fn a_stream_shows_no_value_that_the_run_would_refuse() {
    let agent = |reply| Agent::<Vec<String>>::new(ScriptedModel::new([reply])).retries(0);
    let mut seen = Vec::new();
    let labels = agent(r#"["outage", "billed", "billing"]"#);
    let quoted = agent(r#"Not ["a"]"#);
    for ask in [
        labels.ask("").allow("", ["billing", "outage"]),
        quoted.ask(""),
    ] {
        assert!(
            ask.on_partial(|labels: Vec<String>| seen.push(labels.join(" ")))
                .run_sync()
                .is_ok()
        );
    }
    assert_eq!(seen, ["", "outage", "outage billing"]);
}

#[test]
fn an_encoded_answer_streams_in_the_shape_of_its_type() {
    type Table = BTreeMap<String, Vec<(String, u8)>>;
    let reply = r#"{"value":[{"key":"first","value":[{"0":"a","1":10},{"0":"b","1":200}]},{"value":[],"key":"second"}]}"#;
    for padding in 0..4 {
        let model =
            ScriptedModel::new([" ".repeat(padding) + reply]).schema_dialect(Dialect::OpenAi);
        let agent = Agent::<Table>::new(model);
        let mut seen = Vec::new();
        assert!(
            agent
                .ask("")
                .on_partial(|table: Table| seen.push(json_of(&table)))
                .run_sync()
                .is_ok()
        );
        let a = json!(["a", 10]);
        let b = json!(["b", 200]);
        let expected = [
            json!({}),
            json!({ "first": [] }),
            json!({ "first": [a] }),
            json!({ "first": [a, b] }),
            json!({ "first": [a, b], "second": [] }),
        ];
        assert!(
            seen.len() >= 4 && seen.iter().all(|it| expected.contains(it)),
            "{seen:?}"
        );
        assert_eq!(seen.last(), expected.last());
    }
}

#[test]
fn all_the_values_of_a_long_stream_are_linear_in_its_length() {
    let delivered = |items: usize| {
        let model = ScriptedModel::new([json!(vec![7; items]).to_string()]);
        let agent = Agent::<Vec<u8>>::new(model);
        let mut total = 0;
        assert!(
            agent
                .ask("")
                .on_partial(|list: Vec<u8>| total += list.len())
                .run_sync()
                .is_ok()
        );
        total
    };
    // Delivering at every piece would add 9 million items.
    assert!(delivered(6_400) - delivered(2_000) < 150 * 4_400);
}
