use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::{Error, Errors};

use crate::support::{lines, problems, schema};

#[closed_enum(rename_all = "kebab-case")]
enum Provider {
    Gemini,
    OpenaiCompatible,
}

#[boundary(rename_all = "camelCase")]
#[rule(when = provider == Provider::OpenaiCompatible, requires(base_url, api_key), help = "For Ollama use a local URL.")]
#[rule(when = provider == Provider::Gemini, at_most_one(google_key, enterprise))]
#[rule(when = provider == Provider::Gemini && enterprise, requires(project))]
#[rule(holds = min_workers <= max_workers, message = "{min_workers} must not exceed {max_workers} {{sic}}")]
struct Settings {
    #[field(default = "gemini")]
    provider: Provider,
    base_url: Option<String>,
    api_key: Option<Secret>,
    google_key: Option<Secret>,
    #[field(default)]
    enterprise: bool,
    project: Option<String>,
    #[field(default = 1)]
    min_workers: u8,
    #[field(default = 4)]
    max_workers: u8,
}

#[test]
fn requires_names_each_field_that_is_not_set() {
    assert_eq!(
        problems::<Settings>(r#"{"provider":"openai-compatible","baseUrl":"x","apiKey":"  "}"#),
        [
            r#"apiKey: is required when provider is "openai-compatible". For Ollama use a local URL. [rule]"#
        ],
    );
}

#[test]
fn a_rule_runs_when_its_own_fields_are_sound() {
    assert_eq!(
        problems::<Settings>(
            r#"{"googleKey":"k","enterprise":true,"maxWorkers":"x","minWorkers":9}"#
        ),
        [
            r#"maxWorkers: must be an integer, found "x" [type]"#,
            r#"set only one of googleKey and enterprise when provider is "gemini" [rule]"#,
            r#"project: is required when provider is "gemini" and enterprise is true [rule]"#,
        ],
    );
}

#[test]
fn the_constructor_runs_rules_and_messages_use_wire_names() {
    let fields = SettingsFields {
        min_workers: 5,
        ..SettingsFields::new()
    };
    assert_eq!(
        lines(Settings::new(fields)),
        ["minWorkers must not exceed maxWorkers {sic} [rule]"]
    );
}

#[test]
fn a_default_that_meets_the_condition_needs_no_key() {
    let schema = schema::<Settings>();
    let given = json!({"properties": {"provider": {"const": "openai-compatible"}}, "required": ["provider"]});
    assert_eq!(schema["allOf"][0]["if"], given);
    assert_eq!(
        schema["allOf"][1]["if"],
        json!({"properties": {"provider": {"const": "gemini"}}})
    );
    assert_eq!(
        schema["description"],
        "Rule: minWorkers must not exceed maxWorkers {sic}."
    );
}

#[test]
fn counting_rules_say_what_to_set() {
    #[boundary]
    #[rule(exactly_one(a, b, c))]
    #[rule(when = !(a.is_some() || b == Some(true)) && (c.is_none() || d != "x"), at_least_one(c, e))]
    struct Pick {
        a: Option<u8>,
        b: Option<bool>,
        c: Option<Vec<u8>>,
        #[field(default)]
        d: String,
        e: Option<u8>,
    }

    assert_eq!(
        problems::<Pick>(r#"{"b":false,"c":[]}"#),
        [
            "exactly one of a, b and c must be set [rule]",
            r#"at least one of c and e must be set when a is not given and b is not true and (c is not given or d is not "x") [rule]"#,
        ],
    );
    assert_eq!(
        problems::<Pick>(r#"{"a":0,"c":[1]}"#),
        ["set only one of a and c [rule]"]
    );
}

#[test]
fn a_field_is_a_place_of_its_own_type_and_locals_hide_it() {
    const LIMIT: usize = 2;
    const MAIN: &str = "main";
    fn is_small(n: &u8) -> bool {
        *n < 100
    }
    #[boundary]
    #[rule(holds = items.iter().all(|name| *name <= max) && items.iter().all(is_small))]
    #[rule(when = !(items.len() <= LIMIT), requires(fallback))]
    #[rule(when = name == MAIN, holds = !matches!(&fallback, Some(other) if *other == name))]
    #[rule(when = matches!(max, 0 | 1), forbids(fallback))]
    #[rule(holds = if let Some(max) = &fallback { let name = max.len(); name < 9 } else { max != 42 })]
    struct Plan {
        items: Vec<u8>,
        max: u8,
        name: String,
        fallback: Option<String>,
    }

    assert_eq!(
        problems::<Plan>(r#"{"items":[1,2,3],"max":2,"name":"a"}"#),
        [
            "items.iter().all(|name| *name <= max) && items.iter().all(is_small) must hold [rule]",
            "fallback: is required when not (items.len() <= LIMIT) [rule]",
        ],
    );
    assert_eq!(
        problems::<Plan>(r#"{"items":[],"max":1,"name":"main","fallback":"main"}"#),
        [
            r#"!matches!(&fallback, Some(other) if *other == name) must hold when name is "main" [rule]"#,
            "fallback: must not be set when max is 0 or max is 1 [rule]",
        ],
    );
    assert_eq!(
        problems::<Plan>(r#"{"items":[],"max":42,"name":""}"#).len(),
        1
    );
}

#[test]
fn a_function_needs_every_field_and_may_give_paths() {
    fn within_budget(trip: &TripFields) -> Result<(), Errors> {
        let over = trip
            .costs
            .iter()
            .enumerate()
            .filter(|(_, cost)| **cost > trip.budget);
        Errors::collect(
            over.map(|(index, _)| Error::custom("is over budget").at_index(index).at("costs")),
        )
    }
    #[boundary]
    #[rule(with = within_budget, help = "Raise it.")]
    #[rule(when = budget == 0, with = |_: &TripFields| Err("there is no budget"))]
    #[rule(when = budget == 7, with = Self::unlucky)]
    struct Trip {
        budget: u8,
        costs: Vec<u8>,
    }
    impl Trip {
        fn unlucky(_: &TripFields) -> Result<(), Error> {
            Err(Error::custom("is unlucky").at("budget"))
        }
    }

    assert_eq!(
        problems::<Vec<Trip>>(
            r#"[{"budget":0,"costs":[0,1]},{"budget":0},{"budget":7,"costs":[]}]"#
        ),
        [
            "[0].costs[1]: is over budget. Raise it. [custom]",
            "[0]: there is no budget [rule]",
            "[1].costs: is required [missing]",
            "[2].budget: is unlucky [custom]",
        ],
    );
    let description = schema::<Trip>()["description"].clone();
    assert!(
        description
            .as_str()
            .unwrap()
            .starts_with("Rule: the check `within_budget` must pass.")
    );
}

#[test]
fn a_secret_that_a_rule_compares_with_is_not_shown() {
    const WEAK: Option<Secret> = None;
    #[boundary]
    #[rule(when = key == WEAK, requires(reason))]
    struct Login {
        key: Option<Secret>,
        reason: Option<String>,
    }

    assert_eq!(
        problems::<Login>("{}"),
        ["reason: is required when key is a certain value [rule]"]
    );
}

#[test]
fn a_flattened_option_goes_by_its_keys() {
    #[boundary]
    struct Tcp {
        port: Option<u16>,
        host: String,
    }
    #[boundary]
    struct Unix {
        path: String,
    }
    #[boundary]
    #[rule(exactly_one(tcp, unix))]
    #[rule(when = tls, requires(tcp))]
    struct Listen {
        #[field(default)]
        tls: bool,
        #[field(flatten)]
        tcp: Option<Tcp>,
        #[field(flatten)]
        unix: Option<Unix>,
    }
    assert_eq!(
        problems::<Listen>(r#"{"tls": true}"#),
        [
            "exactly one of host and path must be set [rule]",
            "host: is required when tls is true [rule]"
        ],
    );
    let oracle = jsonschema::validator_for(&schema::<Listen>()).unwrap();
    for (sent, is_valid) in [
        (json!({"host": "h", "tls": true}), true),
        (json!({"path": "p"}), true),
        (json!({"path": "p", "tls": true}), false),
        (json!({"path": "p", "host": "h"}), false),
        (json!({}), false),
    ] {
        assert_eq!(Listen::from_value(&sent).is_ok(), is_valid, "{sent}");
        assert_eq!(oracle.is_valid(&sent), is_valid, "{sent}");
    }
}

#[test]
fn a_comparison_of_what_a_newtype_holds_reaches_the_schema() {
    #[boundary(ge = 1)]
    struct Port(u16);
    #[boundary]
    #[rule(when = *port == 443, requires(cert))]
    #[rule(with = |fields| if fields.cert.as_deref() == Some("x") { Err("no x") } else { Ok(()) })]
    struct Site {
        port: Port,
        cert: Option<String>,
    }
    assert_eq!(
        schema::<Site>()["allOf"][0]["if"],
        json!({"properties": {"port": {"const": 443}}, "required": ["port"]}),
    );
    assert_eq!(
        problems::<Site>(r#"{"port": 443}"#),
        ["cert: is required when port is 443 [rule]"]
    );
    assert_eq!(
        problems::<Site>(r#"{"port": 1, "cert": "x"}"#),
        ["no x [rule]"]
    );
}
