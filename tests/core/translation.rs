//! Every kind of problem in German, from `constraint()` and `params()` alone.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZero;
use std::time::Duration;

use typefence::codec::{AsText, Seconds};
use typefence::prelude::*;
use typefence::serde_json::{Map, Value, json};
use typefence::types::Patch;
use typefence::{Error, Errors, Mode, Parser};

use crate::support::in_mode;
use crate::zoo::Name;
use crate::zoo::{
    Adjacent, Code, Colour, Containers, External, Few, Level, Ruled, Scalars, Untagged,
};

type Params = Map<String, Value>;

fn german(constraint: Option<&str>, params: &Params) -> String {
    let text = |key: &str| params[key].as_str().unwrap();
    let bound = || &params["bound"];
    let sentence = match (text("kind"), constraint) {
        ("type" | "enum" | "union" | "format", _) => format!("muss {} sein", expected(params)),
        ("missing", _) => "fehlt".into(),
        ("missing_tag", _) => format!("fehlt und muss {} sein", expected(params)),
        ("unknown_field", _) => "ist kein Feld".into(),
        ("duplicate_key", _) => "kommt doppelt vor".into(),
        ("removed", _) => format!("wurde entfernt: {}", text("advice")),
        ("variant_needs_string", _) => format!("muss der Text {} sein", params["variant"]),
        ("variant_needs_object", _) => format!("muss ein Objekt mit {} sein", params["variant"]),
        ("second_variant_key", _) => "ist ein Schlüssel zu viel".into(),
        ("range", _) => {
            let ends = [
                ("ge", "mindestens"),
                ("gt", "über"),
                ("le", "höchstens"),
                ("lt", "unter"),
            ];
            let ends = ends
                .iter()
                .filter_map(|(key, word)| Some(format!("{word} {}", params.get(*key)?)));
            format!("muss {} sein", ends.collect::<Vec<_>>().join(" und "))
        }
        ("length", _) => {
            let side = pick(
                constraint.unwrap_or(""),
                &[
                    ("min_length", "mindestens"),
                    ("max_length", "höchstens"),
                    ("", "genau"),
                ],
            );
            let unit = pick(
                text("unit"),
                &[
                    ("characters", "Zeichen"),
                    ("items", "Elemente"),
                    ("entries", "Einträge"),
                ],
            );
            format!("muss {side} {} {unit} haben", bound())
        }
        ("multiple_of", _) => format!("muss durch {} teilbar sein", bound()),
        ("pattern", _) => format!("muss auf {} passen", text("bound")),
        ("unique", _) => "enthält ein Element doppelt".into(),
        ("not_normalized", Some("trim")) => "darf keinen Leerraum am Rand haben".into(),
        ("not_normalized", Some("lowercase")) => "muss klein geschrieben sein".into(),
        ("zero", _) => "darf nicht null sein".into(),
        ("not_finite", _) => "muss endlich sein".into(),
        ("inexact_integer", _) => "muss ausgeschrieben werden".into(),
        ("grouped_digits", _) => "darf keinen Tausenderpunkt haben".into(),
        ("rounded_digits", _) => "ist vielleicht gerundet".into(),
        ("unwritable", _) => format!("lässt sich nicht als {} schreiben", expected(params)),
        ("not_utf8", _) => "muss UTF-8 sein".into(),
        ("holds_nan", _) => "darf kein NaN enthalten".into(),
        ("mask", _) => "ist die Maske statt des Geheimnisses".into(),
        ("absent_patch", _) => "kann hier nicht fehlen".into(),
        ("rule", Some("requires")) => "ist erforderlich".into(),
        ("rule", Some("forbids")) => "ist verboten".into(),
        ("rule", Some("holds")) => format!("{} muss gelten", text("condition")),
        ("rule", Some(count)) => {
            let count = pick(
                count,
                &[
                    ("at_most_one", "höchstens"),
                    ("exactly_one", "genau"),
                    ("at_least_one", "mindestens"),
                ],
            );
            format!(
                "{count} eines von {} muss gesetzt sein, nicht {}",
                params["fields"], params["set"]
            )
        }
        ("nested_json", _) => "enthält ungültiges JSON".into(),
        ("skipped_index", _) => "fehlt vor einem späteren Eintrag".into(),
        ("too_deep", _) => format!("ist tiefer als {}", params["limit"]),
        ("too_large", _) => format!("ist größer als {} Bytes", params["limit"]),
        ("reserved_key", _) => "hat einen reservierten Schlüssel".into(),
        (kind @ ("invalid_json" | "truncated_json" | "invalid_utf8"), _) => {
            let fault = pick(
                kind,
                &[
                    ("invalid_json", "kein JSON"),
                    ("truncated_json", "Abbruch"),
                    ("invalid_utf8", "kein UTF-8"),
                ],
            );
            format!(
                "{fault} in Zeile {}, Spalte {}",
                params["line"], params["column"]
            )
        }
        ("missing_variant_key", _) => format!("braucht als Schlüssel {}", expected(params)),
        ("not_other", _) => "ist gar nicht unbekannt".into(),
        ("taken_key", _) => "ist schon vergeben".into(),
        ("read_only", _) => "ist schreibgeschützt".into(),
        ("resets_skipped", _) => "würde etwas zurücksetzen".into(),
        ("no_known_key", _) => "hat keinen bekannten Schlüssel".into(),
        ("withheld", _) => "ist aus geheimem Grund ungültig".into(),
        ("needs_precision", _) => "würde gerundet".into(),
        ("lone_surrogate", _) => "enthält ein halbes Zeichen".into(),
        ("unreadable_bound", _) => format!("hat die unlesbare Grenze {}", bound()),
        ("wrong_context", _) => format!("braucht {}", text("context")),
        ("undecodable", _) => format!("ist unlesbar ({})", text("detail")),
        ("lossy", _) => "ginge verloren".into(),
        ("undescribed", _) => "passt nicht in dieses Format".into(),
        ("message", _) => text("message").into(),
        other => panic!("no German for {other:?}"),
    };
    let parts = [
        params.get("subject").map(|subject| {
            format!(
                "{} ",
                pick(
                    subject.as_str().unwrap(),
                    &[("key", "der Schlüssel"), ("default", "die Vorgabe")]
                )
            )
        }),
        Some(sentence),
        params
            .get("when")
            .map(|when| format!(", wenn {}", condition(when))),
        params
            .get("found")
            .or(params.get("found_type"))
            .map(|found| format!("; gefunden: {found}")),
        params
            .get("index")
            .map(|index| format!("; an Stelle {index}")),
        params.get("reason").map(|reason| {
            format!(
                "; {}",
                pick(
                    reason.as_str().unwrap(),
                    &[
                        ("months_or_years", "Monate sind ungleich lang"),
                        ("host_name", "Namen werden nicht aufgelöst"),
                        ("year_range", "nur die Jahre 0000 bis 9999")
                    ]
                )
            )
        }),
        params
            .get("suggestion")
            .map(|name| format!("; vielleicht {name}?")),
    ];
    parts.into_iter().flatten().collect()
}

fn expected(params: &Params) -> String {
    match params["expected"].as_str().unwrap() {
        "enum" => format!("eines von {}", params["allowed"]),
        "format" => {
            let noun = pick(
                params["format"].as_str().unwrap(),
                &[
                    ("ip", "eine IP-Adresse"),
                    ("duration", "eine Dauer"),
                    ("date", "ein Datum"),
                ],
            );
            format!("{noun} wie {}", params["example"])
        }
        "variants" => {
            let variants = params["variants"].as_array().unwrap().iter();
            variants
                .map(|variant| expected(variant.as_object().unwrap()))
                .collect::<Vec<_>>()
                .join(" oder ")
        }
        "object" if params.contains_key("keys") => format!("ein Objekt mit {}", params["keys"]),
        other => pick(
            other,
            &[
                ("null", "null"),
                ("integer", "eine ganze Zahl"),
                ("string", "ein Text"),
                ("array", "eine Liste"),
            ],
        )
        .into(),
    }
}

fn condition(when: &Value) -> String {
    let field = when["field"].as_str().unwrap_or_default();
    let of = |at: usize| condition(&when["of"][at]);
    match when["test"].as_str().unwrap() {
        "is_true" => format!("{field} wahr ist"),
        "is_some" => format!("{field} da ist"),
        "equals" => format!("{field} gleich {} ist", when["value"]),
        "not" => format!("nicht {}", of(0)),
        "and" => format!("{} und {}", of(0), of(1)),
        "or" => format!("{} oder {}", of(0), of(1)),
        _ => when["code"].as_str().unwrap().into(),
    }
}

fn pick<'a>(key: &str, table: &[(&str, &'a str)]) -> &'a str {
    table
        .iter()
        .find(|(known, _)| *known == key)
        .unwrap_or_else(|| panic!("no German for {key}"))
        .1
}

fn refused<T: Boundary>(json: &str) -> Errors {
    T::from_json(json).unwrap_err()
}

fn built<T: Boundary>(value: T) -> Errors {
    Parser::new().check(value).unwrap_err()
}

#[boundary]
#[rule(when = low > 0, holds = low <= high)]
struct Span {
    low: u8,
    #[field(le = 5, default = 1 + 9)]
    high: u8,
    #[field(serde, default)]
    weight: f64,
    #[field(check = |_| Err("ist vergeben"))]
    name: Option<String>,
}

#[rustfmt::skip]
fn cases() -> Vec<(Errors, &'static str)> {
    let not_utf8 = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(vec![255]);
    vec![
        (refused::<u8>("[]"), r#"muss eine ganze Zahl sein; gefunden: "array""#),
        (refused::<Scalars>("{}"), "fehlt"),
        (refused::<Adjacent>("{}"), r#"fehlt und muss eines von ["a","b","c"] sein"#),
        (refused::<Span>(r#"{"low": 0, "high": 1, "nmae": 1}"#), r#"ist kein Feld; vielleicht "name"?"#),
        (refused::<Scalars>(r#"{"a": "a", "a": "a"}"#), "kommt doppelt vor"),
        (refused::<Containers>(r#"{"z": 1}"#), "wurde entfernt: use `a`"),
        (refused::<Colour>(r#""rde""#), r#"muss eines von ["red","blue"] sein; gefunden: "rde"; vielleicht "red"?"#),
        (refused::<Level>("2"), "muss eines von [1,3] sein; gefunden: 2"),
        (refused::<Untagged>("true"), r#"muss null oder eine ganze Zahl oder ein Text oder eine Liste oder ein Objekt mit ["a","b"] oder ein Objekt mit ["a","n"] sein; gefunden: true"#),
        (refused::<External>(r#"{"a": 1}"#), r#"muss der Text "a" sein"#),
        (refused::<External>(r#""b""#), r#"muss ein Objekt mit "b" sein"#),
        (refused::<External>(r#"{"b": 1, "c": 1}"#), "ist ein Schlüssel zu viel"),
        (refused::<Scalars>(r#"{"a": "a", "x": 0}"#), "muss über 0 und höchstens 2.5 sein; gefunden: 0"),
        (refused::<u8>("18446744073709551615"), "muss höchstens 255 sein; gefunden: 18446744073709551615"),
        (refused::<Scalars>(r#"{"a": "a", "n": 4}"#), "muss durch 3 teilbar sein; gefunden: 4"),
        (refused::<Scalars>(r#"{"a": "abc"}"#), "muss höchstens 2 Zeichen haben; gefunden: 3"),
        (refused::<Few>("[]"), "muss mindestens 1 Elemente haben; gefunden: 0"),
        (refused::<[u8; 2]>("[1]"), "muss genau 2 Elemente haben; gefunden: 1"),
        (refused::<Containers>(r#"{"m": {"a": 1, "b": 1, "c": 1}}"#), "muss höchstens 2 Einträge haben; gefunden: 3"),
        (refused::<Code>(r#""x""#), r#"muss auf ^[a-c][0-9]?$ passen; gefunden: "x""#),
        (refused::<BTreeSet<u8>>("[1, 1]"), "enthält ein Element doppelt; gefunden: 1"),
        (refused::<Containers>(r#"{"v": [[], []]}"#), "enthält ein Element doppelt; an Stelle 1"),
        (in_mode::<Lower>(Mode::Exact, r#"" a""#).unwrap_err(), r#"darf keinen Leerraum am Rand haben; gefunden: " a""#),
        (in_mode::<Lower>(Mode::Exact, r#""A""#).unwrap_err(), r#"muss klein geschrieben sein; gefunden: "A""#),
        (refused::<NonZero<i8>>("0"), "darf nicht null sein"),
        (built(f64::INFINITY), r#"muss endlich sein; gefunden: "inf""#),
        (refused::<u64>("1e18"), "muss ausgeschrieben werden; gefunden: 1e+18"),
        (in_mode::<u32>(Mode::Text, r#""1.000""#).unwrap_err(), r#"darf keinen Tausenderpunkt haben; gefunden: "1.000""#),
        (in_mode::<u32>(Mode::Text, r#""1E+3""#).unwrap_err(), r#"ist vielleicht gerundet; gefunden: "1E+3""#),
        (refused::<IpAddr>(r#""x""#), r#"muss eine IP-Adresse wie "192.0.2.1" sein; gefunden: "x"; Namen werden nicht aufgelöst"#),
        (refused::<Duration>(r#""P1M""#), r#"muss eine Dauer wie "PT1H30M" sein; gefunden: "P1M"; Monate sind ungleich lang"#),
        #[cfg(feature = "jiff")]
        (built(jiff::civil::Date::MIN), r#"lässt sich nicht als ein Datum wie "2025-01-31" schreiben; nur die Jahre 0000 bis 9999"#),
        (built(std::path::PathBuf::from(not_utf8)), "muss UTF-8 sein"),
        (Span::new(SpanFields { low: 0, high: 1, weight: f64::NAN, name: None }).unwrap_err(), "darf kein NaN enthalten"),
        (refused::<Secret>(r#""**********""#), "ist die Maske statt des Geheimnisses"),
        (built(vec![Patch::<u8>::Absent]), "kann hier nicht fehlen"),
        (refused::<Ruled>("{}"), r#"ist erforderlich, wenn c gleich "red" ist"#),
        (refused::<Ruled>(r#"{"c": "blue", "p": 2, "v": [1]}"#), r#"ist verboten, wenn nicht c gleich "red" ist und f wahr ist"#),
        (refused::<Ruled>(r#"{"a": "a"}"#), r#"höchstens eines von ["a","f","v"] muss gesetzt sein, nicht ["a","f"], wenn n gleich 3 ist oder nicht p da ist"#),
        (refused::<Span>(r#"{"low": 2, "high": 1}"#), "low <= high muss gelten, wenn low > 0"),
        (refused::<Span>(r#"{"low": 0}"#), "die Vorgabe muss höchstens 5 sein; gefunden: 10"),
        (refused::<BTreeMap<u8, u8>>(r#"{"-1": 1}"#), "der Schlüssel muss mindestens 0 sein; gefunden: -1"),
        (refused::<Span>(r#"{"low": 0, "high": 1, "name": ""}"#), "ist vergeben"),
        (in_mode::<Vec<u8>>(Mode::Text, r#""[1""#).unwrap_err(), "enthält ungültiges JSON"),
        (typefence::Parser::new().mode(Mode::Text).deserializer::<std::collections::BTreeMap<String, Vec<u8>>>(json!({"v[1]": 1})).unwrap_err(), "fehlt vor einem späteren Eintrag"),
        (Parser::new().max_depth(1).json::<Value>("[[]]").unwrap_err(), "ist tiefer als 1"),
        (Parser::new().max_bytes(1).json::<u8>("10").unwrap_err(), "ist größer als 1 Bytes; gefunden: 2"),
        (refused::<u8>(r#"{"$__toml_private_datetime": "1"}"#), "hat einen reservierten Schlüssel"),
        (refused::<Either>("{}"), r#"braucht als Schlüssel eines von ["a","b","c","n"]"#),
        (built(Name::Unknown("a".into())), "ist gar nicht unbekannt"),
        (Kept::new(KeptFields { a: 1, rest: [("a".into(), 1)].into() }).unwrap_err(), "ist schon vergeben"),
        (refused::<VaultPartial>(r#"{"id": 1}"#), "ist schreibgeschützt"),
        (cached().apply(Boundary::from_json(r#"{"cache": {}}"#).unwrap()).unwrap_err(), "würde etwas zurücksetzen"),
        (Parser::new().require_known_key().json::<Containers>(r#"{"error": 1}"#).unwrap_err(), "hat keinen bekannten Schlüssel"),
        (refused::<Vault>(r#"{"id": 1, "key": "bad"}"#), "ist aus geheimem Grund ungültig"),
        (refused::<Value>("18446744073709551617"), r#"würde gerundet; gefunden: "18446744073709551617""#),
        (refused::<Value>(r#""\ud83d""#), "enthält ein halbes Zeichen"),
        (refused::<Wait>("1"), r#"hat die unlesbare Grenze "soon"; gefunden: 1"#),
        (refused::<Brief>("61"), r#"muss höchstens "1m" sein; gefunden: 61"#),
        (typefence::verify(Either::from_json(r#"{"b": 1}"#).unwrap(), &()).unwrap_err(), "braucht u8"),
        (refused::<Digits>(r#""""#), "ist unlesbar (cannot parse integer from empty string)"),
        (Brief::new(Duration::from_millis(1)).unwrap_err(), "ginge verloren"),
        (Value::from_deserializer(&mut postcard::Deserializer::from_bytes(&[1])).unwrap_err(), "passt nicht in dieses Format"),
        (refused::<u8>("\n x"), "kein JSON in Zeile 2, Spalte 2"),
        (refused::<Value>("[1"), "Abbruch in Zeile 1, Spalte 2"),
        (u8::from_json_bytes(b"\xff1").unwrap_err(), "kein UTF-8 in Zeile 1, Spalte 1"),
    ]
}

#[boundary]
#[rule(context = u8, with = |_, _| Ok::<(), &str>(()))]
struct Either {
    #[field(flatten)]
    one: External,
}

#[boundary]
struct Kept {
    a: u8,
    #[field(rest)]
    rest: BTreeMap<String, u8>,
}

#[boundary(with = Seconds, le = "soon")]
struct Wait(Duration);

#[boundary(with = Seconds, le = "1m")]
struct Brief(Duration);

#[boundary(with = AsText)]
struct Digits(u8);

#[boundary]
struct Cache {
    #[field(skip, default)]
    hits: u8,
}

#[boundary(partial)]
struct Cached {
    cache: Cache,
}

fn cached() -> Cached {
    let cache = Cache::new(CacheFields { hits: 1 }).unwrap();
    Cached::new(CachedFields { cache }).unwrap()
}

#[boundary(partial)]
struct Vault {
    #[field(read_only)]
    id: u8,
    #[field(check = |_| Err(String::from("is a bad key")))]
    key: Secret,
}

#[boundary(trim, lowercase)]
struct Lower(String);

#[test]
fn each_problem_is_worded_from_its_data() {
    for (errors, expected) in cases() {
        let reworded = errors.reworded(|error| Some(german(error.constraint(), &error.params())));
        let messages: Vec<_> = reworded.iter().map(Error::message).collect();
        assert_eq!(messages, [expected], "{errors}");
    }
}

#[test]
#[cfg_attr(not(feature = "jiff"), ignore = "one of the cases needs jiff")]
fn the_cases_are_all_the_kinds_that_the_manual_lists() {
    let page = include_str!("../../docs/translating.md");
    let (_, table) = page.split_once("| `kind` |").unwrap();
    let rows = table
        .lines()
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let cells = rows.map(|row| row.split('|').nth(1).unwrap());
    let listed: BTreeSet<_> = cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect();

    let kind = |(errors, _): &(Errors, _)| errors.iter().next().unwrap().params()["kind"].clone();
    let met: Vec<_> = cases().iter().map(kind).collect();
    assert_eq!(
        met.iter()
            .filter_map(Value::as_str)
            .collect::<BTreeSet<_>>(),
        listed
    );
}

#[test]
fn rewording_keeps_all_but_the_message() {
    let errors = refused::<Scalars>(r#"{"a": "", "n": 4}"#);
    let reworded =
        errors.reworded(|error| (error.constraint()? == "min_length").then(|| "ist\nleer".into()));
    let mut before = json!(errors)["problems"].take();
    let after = json!(reworded)["problems"].take();
    before[0]["message"] = r"ist\nleer".into();
    assert_eq!(after, before);
    assert!(
        reworded
            .iter()
            .map(Error::params)
            .eq(errors.iter().map(Error::params))
    );
}
