//! Input that no generator is likely to draw, and what a form gets back for it.

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::{Email, HttpUrl, IdnEmail};
use typefence_typescript::Module;

use crate::law::path_of;
use crate::node::{Compiled, Parsed};
use crate::zoo::*;

fn parse_all(compiled: &Compiled, name: &str, values: &[Value]) -> Vec<Parsed> {
    compiled.parse(values.iter().map(|value| (name, value)))
}

/// Both sides give each value the same verdict, and the same paths.
fn assert_agrees<T: Boundary>(compiled: &Compiled, name: &str, values: Value) {
    let values = values.as_array().unwrap();
    for (value, parsed) in values.iter().zip(parse_all(compiled, name, values)) {
        let errors = T::from_value(value).err();
        let mut expected = Vec::from_iter(errors.iter().flatten().map(path_of));
        let mut found = Vec::from_iter(parsed.issues.iter().map(|issue| issue.path.clone()));
        expected.dedup();
        found.dedup();
        assert_eq!(found, expected, "{name} {value}");
    }
}

#[boundary]
struct Address(Email);

#[boundary]
struct AnyAddress(IdnEmail);

#[boundary]
struct Link(HttpUrl);

#[boundary]
struct AnyLink(url::Url);

#[boundary]
struct Moment(jiff::Timestamp);

#[boundary(gt = "0.1", le = 5)]
struct Price(rust_decimal::Decimal);

#[boundary(trim, max_length = 2)]
struct Short(String);

#[boundary]
struct Huge((u128, i128));

#[boundary(multiple_of = 3)]
struct Third(u64);

#[boundary]
#[rule(requires(reason), when = tries != 3)]
struct Retry {
    #[field(lenient, default = 3)]
    tries: u8,
    reason: Option<String>,
}

#[boundary]
struct Login {
    password: Secret,
}

#[test]
#[ignore = "needs Node"]
fn formats_have_the_servers_grammar() {
    let module = Module::new()
        .add::<Address>()
        .add::<AnyAddress>()
        .add::<Link>()
        .add::<AnyLink>();
    let module = module
        .add::<Moment>()
        .add::<Price>()
        .add::<Short>()
        .add::<Huge>()
        .add::<Third>()
        .add::<Retry>()
        .add::<Login>();
    let compiled = Compiled::new("formats", &module.zod().unwrap(), "");

    let long = "a".repeat(64);
    let addresses = json!([
        "a@b",
        "\"a b@c\"@d.e",
        "\"\"@d",
        "\"a\\ b\"@d",
        "\"a\\\"\"@d",
        "a@[192.0.2.1]",
        "a@[IPv6:::1]",
        "a@[ipv6:2001:db8::1]",
        "a@[::1]",
        "a@[300.0.0.1]",
        "a@[IPv6:x]",
        "a@[192.0.02.1]",
        "a@[]",
        "a@[tag]",
        "a..b@c",
        "a@-b",
        "a@b_c",
        "a@b.",
        "a@1.2",
        "A <a@b>",
        "é@b",
        "a@bücher.example",
        "é b@c",
        format!("{long}@b"),
        format!("a{long}@b"),
        format!("a@{long}"),
        "é".repeat(33) + "@b",
    ]);
    assert_agrees::<Address>(&compiled, "Address", addresses.clone());
    assert_agrees::<AnyAddress>(&compiled, "AnyAddress", addresses);

    let links = json!([
        "HTTP://Example.com:80/a/../b",
        "https://u:p@[::1]:8/é?[a]=100%#\\",
        "http:example.com",
        "https:/example.com",
        "http:///a",
        "http://0300.0.2.1",
        "http://3221225985",
        "http://é.example",
        "http://192.0.2.1",
        "http://a/b c",
        " http://a",
        "http://a\\b",
        "http://a:99999",
        "mailto:a@b",
        "file:///a",
        "file:a",
        "file://",
        "file://host/a",
        "ftp:a",
        "x:",
        "//a",
        "",
    ]);
    assert_agrees::<Link>(&compiled, "Link", links.clone());
    assert_agrees::<AnyLink>(&compiled, "AnyLink", links);

    let moments = json!([
        "2016-12-31t23:59:60z",
        "2017-01-01T00:59:60+01:00",
        "2016-12-31T12:00:60Z",
        "2024-02-29T00:00:00Z",
        "2023-02-29T00:00:00Z",
        "0000-02-29T00:00:00.1234567891-23:59",
        "2024-01-01T00:00Z",
        "2024-01-01 00:00:00Z",
        "2024-01-01T24:00:00Z",
        "2024-01-01T00:00:00",
        "2024-01-01T00:00:00+24:00",
    ]);
    assert_agrees::<Moment>(&compiled, "Moment", moments);

    let prices = json!([
        "0.1",
        "0.10000000000000000001",
        "5.000",
        "5.00000000000000000001",
        "1E0",
        5,
        0.1,
        ".5",
        "1e99"
    ]);
    assert_agrees::<Price>(&compiled, "Price", prices);
    let texts = json!(["😀😀", "😀😀😀", "\u{85}ab\u{85}", "\u{feff}ab"]);
    assert_agrees::<Short>(&compiled, "Short", texts);
    assert_agrees::<Huge>(
        &compiled,
        "Huge",
        json!([[u64::MAX, i64::MIN], [-1, 1e39], [1e39, 0.5]]),
    );
    let thirds = json!([9_007_199_254_740_993_u64, 9_007_199_254_740_991_u64, 6, 7]);
    assert_agrees::<Third>(&compiled, "Third", thirds);
    assert_agrees::<Retry>(&compiled, "Retry", json!([{"tries": "3"}]));
    assert_agrees::<Login>(
        &compiled,
        "Login",
        json!([{"password": "*"}, {"password": "**********"}]),
    );
}

#[boundary(partial)]
struct Coach {
    seats: Vec<Seat>,
}

#[test]
#[ignore = "needs Node"]
fn aliases_and_odd_keys_are_read_as_the_server_reads_them() {
    let module = Module::new()
        .add::<External>()
        .add::<OpenExternal>()
        .add::<OpenInternal>();
    let module = module
        .add::<Hostile>()
        .add::<ProfilePartial>()
        .add::<CoachPartial>()
        .add::<Server>()
        .add::<Client>()
        .add::<Drawing>()
        .add::<DrawingPartial>();
    let uses = "import type { DrawingInput, LineInput, ProfilePartialInput } from './api.js';
        export const line: LineInput = { sku: 'ABC-1' };
        // @ts-expect-error: a required key is missing.
        export const lacking: LineInput = {};
        // @ts-expect-error: the enum has no such name.
        export const unknown: LineInput = { sku: 'ABC-1', size: 'huge' };
        export const reset: ProfilePartialInput = { page_size: null, line: { sku: 'A', unitCount: null } };
        // @ts-expect-error: the field has no default for null to restore.
        export const nulled: ProfilePartialInput = { line: { sku: null } };
        export const drawing: DrawingInput = { figure: { shape: 'Polygon', corners: [[1, 2]], name: null } };
        // @ts-expect-error: its schema asks for corners.
        export const bare: DrawingInput = { figure: { shape: 'Polygon' } };
        // @ts-expect-error: it is described as a string.
        export const inked: DrawingInput = { figure: { shape: 'Dot' }, ink: 255 };";
    let compiled = Compiled::new("keys", &module.zod().unwrap(), uses);

    let lines = json!([
        {"sku": " abc-1 ", "count": 2, "size": "MID"},
        {"sku": "ABC-1", "count": 0},
        {"sku": "ABC-1", "count": 1, "unitCount": 1},
        {"sku": "ABC-1", "price": 1},
    ]);
    assert_agrees::<Line>(&compiled, "Line", lines);
    let external =
        json!(["Idle", "Number", {"Run": {"arguments": []}}, {"Run": {}}, {"Wait": null}, {}]);
    assert_agrees::<External>(&compiled, "External", external);
    let open = json!(["Dim", "On", {"Dim": 1}, {"Off": 1}, {}]);
    assert_agrees::<OpenExternal>(&compiled, "OpenExternal", open);
    let internal = json!([{}, {"limit": -1}, {"kind": "wares"}, {"kind": "wares", "sku": "ABC-1"}, {"kind": 1}]);
    assert_agrees::<OpenInternal>(&compiled, "OpenInternal", internal);
    let sockets = json!([{"id": 1, "port": 80, "y": 1}, {"port": 80}, {"id": 1, "version": 1, "name": "", "names": []}, {"id": 1, "port": 80, "names": []}, {"id": 1, "port": 80, "area": 0}, {"id": 1}]);
    assert_agrees::<Server>(&compiled, "Server", sockets.clone());
    assert_agrees::<Client>(&compiled, "Client", sockets);
    assert_agrees::<Drawing>(&compiled, "Drawing", json!([{}]));
    let changes = json!([{"ink": "ff", "pen": null}, {"spare_inks": ["1", "2", "3"]}]);
    assert_agrees::<DrawingPartial>(&compiled, "DrawingPartial", changes);
    let changes = json!([{"id": 1}, {"page_size": null}, {"name": null}, {"payment": {"kind": "cash", "last": null}}]);
    assert_agrees::<ProfilePartial>(&compiled, "ProfilePartial", changes);

    let hostile = |key: &str, value: Value| {
        let globals = json!([{}, {"__proto__": "\""}, {"toString": 1}]);
        json!({"new": false, "slashes": "a///\\/\n\u{2028}", "globals": globals, key: value})
    };
    let values = json!([
        hostile("__proto__", json!(9)),
        hostile("__proto__", json!(10)),
        hostile("valueOf", json!(1)),
        hostile("constructor", json!("a")),
        hostile("map", json!({"__proto__": -1})),
        hostile("slashes", json!("a")),
        hostile("new", json!(true)),
    ]);
    assert!(Hostile::from_value(&values[0]).is_ok());
    assert_agrees::<Hostile>(&compiled, "Class", values);

    // No default is filled into a change, where it would reset the field.
    let change = json!({"line": {"sku": "ABC-1"}, "lines": {"a": {"sku": "ABC-1"}}, "theme": {}});
    let parsed = parse_all(&compiled, "ProfilePartial", std::slice::from_ref(&change));
    assert_eq!(parsed[0].data, change);
    let change = json!({"seats": [{"is_free": false}]});
    let parsed = parse_all(&compiled, "CoachPartial", std::slice::from_ref(&change));
    assert_eq!(parsed[0].data, change);
    let parsed = parse_all(
        &compiled,
        "Line",
        &[json!({"sku": " abc-1", "size": "Mid"})],
    );
    assert_eq!(
        parsed[0].data,
        json!({"sku": "ABC-1", "size": "medium", "unitCount": 1})
    );
}

#[pattern("[a-z]+", message = "must be a word")]
struct Word(String);

#[boundary]
#[rule(requires(email), when = age == 1, message = "{email} is needed", help = "Ask a parent.")]
struct Form {
    #[field(ge = 1, message = "must be a \"year\" or more")]
    age: u8,
    word: Option<Word>,
    #[field(message = "must be your name")]
    name: Option<Word>,
    #[field(message = "must reach you")]
    email: Option<Email>,
    #[field(default, each(max_length = 1), message = "must be initials")]
    initials: Vec<String>,
}

#[test]
#[ignore = "needs Node"]
fn a_declared_message_is_the_issues_message() {
    let compiled = Compiled::new("messages", &Module::new().add::<Form>().zod().unwrap(), "");
    let values = [
        json!({"age": 0}),
        json!({"age": 1}),
        json!({"age": 2, "word": "?"}),
        json!({"age": 2, "name": "?"}),
        json!({"age": 2, "email": "?"}),
        json!({"age": 2, "initials": ["ab"]}),
    ];
    for (value, parsed) in values.iter().zip(parse_all(&compiled, "Form", &values)) {
        let errors = Form::from_value(value).unwrap_err();
        let expected = Vec::from_iter(errors.iter().map(|error| error.message()));
        assert_eq!(
            Vec::from_iter(parsed.issues.iter().map(|issue| &issue.message)),
            expected
        );
    }
}
