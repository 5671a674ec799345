use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use typefence::Mode;
use typefence::prelude::*;
use typefence::types::Patch;

use crate::domain::{IncidentId, Severity, Slug};
use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};

#[boundary]
struct TriageReport {
    incident_id: IncidentId,
    severity: Severity,
    #[field(min_length = 1, unique)]
    affected_services: Vec<Slug>,
    #[field(trim, min_length = 1, max_length = 500)]
    hypothesis: String,
    #[field(default, each(min_length = 1))]
    proposed_actions: Vec<String>,
}

fn fields() -> TriageReportFields {
    TriageReportFields::new(
        lit!(IncidentId, "INC-1"),
        Severity::Sev1,
        vec![lit!(Slug, "db")],
        " full ".into(),
    )
}

#[test]
fn one_pass_reports_every_problem_in_order() {
    let json = r#"{"incident_id":"../../etc/passwd","severity":"extremely bad","affected_services":["db",42],"hypotesis":"x"}"#;
    let expected = r#"TriageReport is invalid:
- incident_id: must match ^INC-[0-9]+$ (such as "INC-002"), found "../../etc/passwd"
- severity: must be one of "SEV1", "SEV2", "SEV3", found "extremely bad"
- affected_services[1]: must be a string, found 42
- hypotesis: unknown field; did you mean "hypothesis"?
- hypothesis: is required"#;
    assert_eq!(
        TriageReport::from_json(json).unwrap_err().to_string(),
        expected
    );
    let through_serde = serde_json::from_str::<TriageReport>(json).unwrap_err();
    assert!(through_serde.to_string().starts_with(expected));
}

#[test]
fn the_constructor_normalizes_and_checks() {
    let report = TriageReport::new(fields()).unwrap();
    assert_eq!(
        (report.hypothesis.as_str(), report.proposed_actions.len()),
        ("full", 0)
    );
    assert_eq!(
        TriageReport::try_from(report.clone().into_fields()),
        Ok(report)
    );
    let broken = TriageReportFields {
        affected_services: Vec::new(),
        proposed_actions: vec!["restart".into(), String::new()],
        ..fields()
    };
    assert_eq!(
        lines(TriageReport::new(broken)),
        [
            "affected_services: must not be empty [length]",
            "proposed_actions[1]: must not be empty [length]"
        ],
    );
}

#[test]
fn update_checks_again_and_leaves_the_value_alone_on_error() {
    let mut report = TriageReport::new(fields()).unwrap();
    report
        .update(|fields| fields.hypothesis = " slow ".into())
        .unwrap();
    let before = report.clone();
    assert_eq!(before.hypothesis, "slow");
    let result = report.update(|fields| {
        fields.severity = Severity::Sev3;
        fields.hypothesis.clear();
    });
    assert_eq!(
        (lines(result), report),
        (
            vec!["hypothesis: must not be empty [length]".into()],
            before
        )
    );
}

#[test]
fn debug_reads_as_a_plain_struct() {
    #[boundary]
    struct Point {
        x: u8,
        r#type: bool,
    }

    let point = round_trips::<Point>(r#"{"x":1,"type":true}"#);
    assert_eq!(format!("{point:?}"), "Point { x: 1, type: true }");
    assert_eq!(
        format!("{:?}", point.into_fields()),
        "PointFields { x: 1, type: true }"
    );
}

#[test]
fn keys_may_be_renamed_aliased_removed_or_ignored() {
    #[boundary(rename_all = "camelCase", extra = "ignore", removed(retries = "use `maxTries`", "time-out" = "drop it"))]
    struct Policy {
        #[field(alias = "tries")]
        max_tries: u8,
        #[field(rename = "@id", default)]
        id: u8,
    }

    rewrites::<Policy>(r#"{"tries":1,"other":[{}]}"#, r#"{"maxTries":1,"@id":0}"#);
    assert_eq!(
        problems::<Policy>(r#"{"maxTries":1,"tries":2,"retries":3,"time-out":4}"#),
        [
            "tries: is given more than once [duplicate_key]",
            "retries: was removed; use `maxTries` [removed]",
            "time-out: was removed; drop it [removed]",
        ],
    );
    assert_eq!(
        lines(in_mode::<Policy>(Mode::Exact, r#"{"tries":1}"#)),
        ["maxTries: is required [missing]"]
    );
}

#[test]
fn an_option_may_be_absent_unless_required() {
    type Note = Option<Box<String>>;
    #[boundary]
    struct Entry {
        #[field(trim, max_length = 2)]
        note: Note,
        #[field(required)]
        closed: Option<bool>,
        #[field(required)]
        owner: Patch<u8>,
    }

    rewrites::<Entry>(
        r#"{"closed":null,"owner":1}"#,
        r#"{"note":null,"closed":null,"owner":1}"#,
    );
    assert_eq!(
        problems::<Entry>(r#"{"note":" abc "}"#),
        [
            "note: must have at most 2 characters, found 3 [length]",
            "closed: is required [missing]",
            "owner: is required [missing]"
        ],
    );
    let fields = EntryFields::new(Some(Box::new(" a ".into())), None, Patch::Absent);
    assert_eq!(lines(Entry::new(fields)), ["owner: is required [missing]"]);
}

#[test]
fn a_literal_default_is_read_like_input() {
    const HOST: &str = "localhost";
    #[boundary(fields_derive(Default, Eq))]
    #[derive(Default, Debug, Clone)]
    struct Server {
        #[field(default = " API ")]
        name: Option<Slug>,
        #[field(default = "SEV2")]
        severity: Severity,
        #[field(default = HOST)]
        host: String,
        #[field(default = ["eu"], each(min_length = 2))]
        zones: BTreeSet<String>,
        #[field(default = -1)]
        offset: i8,
        #[field(default, le = 5)]
        level: u8,
        #[field(default, max_length = 5)]
        label: String,
        note: Option<String>,
    }

    let written = r#"{"name":"api","severity":"SEV2","host":"localhost","zones":["eu"],"offset":-1,"level":0,"label":"","note":null}"#;
    let server = rewrites::<Server>("{}", written);
    assert_eq!(in_mode(Mode::Exact, "{}").as_ref(), Ok(&server));
    assert_eq!(
        (&Server::default(), &ServerFields::default()),
        (&server, &ServerFields::new())
    );
    assert_eq!(server.into_fields(), ServerFields::new());
    assert_eq!(schema::<Server>()["properties"]["name"]["default"], "api");
}

#[test]
fn each_value_gets_its_own_default_and_the_schema_shows_none() {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    #[boundary]
    struct Job {
        #[field(default = NEXT.fetch_add(1, Ordering::Relaxed))]
        id: u32,
    }

    assert_ne!(Job::from_json("{}"), Job::from_json("{}"));
    assert!(schema::<Job>()["properties"]["id"].get("default").is_none());
}

#[boundary]
struct BadDefault {
    #[field(min_length = 2, default = "x".to_owned())]
    name: String,
}

#[test]
fn a_bad_computed_default_is_an_error_when_parsing() {
    assert_eq!(
        problems::<BadDefault>("{}"),
        ["name: its default must have at least 2 characters, found 1 [length]"]
    );
}

#[test]
#[should_panic(expected = "the default of `name` is invalid")]
fn a_bad_computed_default_panics_in_the_plain_constructor() {
    let _ = BadDefaultFields::new();
}

#[test]
fn a_check_sees_through_wrappers_and_runs_only_on_a_sound_value() {
    fn is_sorted(items: &[u8]) -> Result<(), String> {
        items
            .is_sorted()
            .then_some(())
            .ok_or_else(|| format!("must be sorted,\nunlike {items:?}"))
    }
    #[boundary]
    struct Series {
        #[field(check = is_sorted, each(check = |n| if *n == 7 { Err("is unlucky") } else { Ok(()) }))]
        points: Option<Vec<u8>>,
    }

    round_trips::<Series>(r#"{"points":null}"#);
    assert_eq!(
        problems::<Series>(r#"{"points":[2,1]}"#),
        [r"points: must be sorted,\nunlike [2, 1] [custom]"]
    );
    assert_eq!(
        problems::<Series>(r#"{"points":[7,1]}"#),
        ["points[0]: is unlucky [custom]"]
    );
    assert_eq!(
        lines(Series::new(SeriesFields {
            points: Some(vec![7])
        })),
        ["points[0]: is unlucky [custom]"]
    );
}

#[boundary(removed(size = "use `limit`"))]
#[rule(holds = limit > 0)]
struct Paging {
    limit: u8,
    #[field(default)]
    offset: u8,
}

#[test]
fn a_flattened_struct_shares_the_object_and_brings_its_rules() {
    #[boundary]
    #[rule(when = all, forbids(paging))]
    struct Query {
        #[field(default)]
        all: bool,
        #[field(flatten)]
        paging: Option<Box<Paging>>,
    }

    assert_eq!(rewrites::<Query>("{}", r#"{"all":false}"#).paging, None);
    let query = round_trips::<Query>(r#"{"all":false,"limit":1,"offset":2}"#);
    assert_eq!(Query::new(query.clone().into_fields()), Ok(query));
    assert_eq!(
        problems::<Query>(r#"{"offset":1,"size":1,"limt":1}"#),
        [
            "size: was removed; use `limit` [removed]",
            r#"limt: unknown field; did you mean "limit"? [unknown_field]"#,
            "limit: is required [missing]",
        ],
    );
    assert_eq!(
        problems::<Query>(r#"{"limit":0,"all":true}"#),
        ["limit > 0 must hold [rule]"]
    );
    assert_eq!(
        problems::<Query>(r#"{"limit":1,"all":true}"#),
        ["limit: must not be set when all is true [rule]"]
    );
}

#[test]
fn a_foreign_type_goes_through_its_own_impls() {
    #[derive(
        Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
    )]
    struct Size {
        width: u8,
    }
    fn is_wide(size: &Size) -> Result<(), &'static str> {
        (size.width > 1).then_some(()).ok_or("is too narrow")
    }
    #[boundary]
    #[rule(at_most_one(thumbnail, small))]
    struct Image {
        #[field(serde, check = is_wide)]
        size: Size,
        #[field(serde)]
        thumbnail: Option<Size>,
        #[field(default)]
        small: bool,
    }

    let image = rewrites::<Image>(
        r#"{"size":{"width":2}}"#,
        r#"{"size":{"width":2},"thumbnail":null,"small":false}"#,
    );
    assert_eq!(
        in_mode(Mode::Text, r#"{"size":"{\"width\":2}","thumbnail":""}"#),
        Ok(image)
    );
    assert_eq!(
        problems::<Image>(r#"{"size":{"width":1},"thumbnail":{}}"#),
        [
            "size: is too narrow [custom]",
            "thumbnail: missing field `width` [custom]"
        ],
    );
    assert_eq!(
        lines(Image::new(ImageFields::new(Size { width: 0 }))),
        ["size: is too narrow [custom]"]
    );
    assert_eq!(
        problems::<Image>(r#"{"size":{"width":2},"thumbnail":{"width":1},"small":true}"#).len(),
        1
    );
    assert_eq!(
        schema::<Image>()["properties"]["size"]["$ref"],
        "#/$defs/Size"
    );
}

#[test]
fn it_may_be_generic_recursive_empty_or_conditional() {
    #[boundary]
    #[derive(Eq, Hash, PartialOrd, Ord)]
    struct Page<T, const N: usize = 2> {
        #[field(max_length = N)]
        items: Vec<T>,
        next: Option<Box<Self>>,
        #[cfg(any())]
        gone: NoSuchType,
        #[cfg(true)]
        #[field(default)]
        kept: bool,
    }
    #[boundary]
    struct Nothing;

    let page = round_trips::<Page<Slug>>(
        r#"{"items":["a"],"next":{"items":[],"next":null,"kept":true},"kept":false}"#,
    );
    assert!(page > **page.next.as_ref().unwrap() && page.clone().cmp(&page).is_eq());
    assert_eq!(
        problems::<Page<u8, 1>>(r#"{"items":[],"next":{"items":[1,2]}}"#),
        ["next.items: must have at most 1 item, found 2 [length]"],
    );
    round_trips::<Nothing>("{}");
}

#[test]
fn a_list_of_valid_literals_is_a_proved_default() {
    #[boundary]
    #[derive(Default)]
    struct Tree {
        #[field(default = [" EU ", "us"])]
        zones: Option<Vec<Slug>>,
        #[field(default = [[1], []])]
        grid: Vec<Vec<u8>>,
        #[field(default = [])]
        children: Vec<Tree>,
    }
    assert_eq!(
        Tree::default().to_json().unwrap(),
        r#"{"zones":["eu","us"],"grid":[[1],[]],"children":[]}"#
    );
}

#[test]
fn a_nan_in_a_foreign_field_is_refused() {
    #[boundary]
    struct Gauge {
        #[field(serde)]
        level: std::cell::Cell<f64>,
    }
    assert_eq!(
        lines(Gauge::new(GaugeFields::new(f64::NAN.into()))),
        ["level: must not hold a NaN [type]"]
    );
}

#[test]
fn a_struct_is_read_from_one_object_only() {
    #[boundary]
    struct Lookup {
        incident_id: IncidentId,
    }

    assert_eq!(
        problems::<Lookup>(r#"["INC-002"]"#),
        ["must be an object, found an array [type]"]
    );
    assert_eq!(
        lines(Lookup::from_json(r#"{"incident_id":"INC-002"} x"#)),
        ["invalid JSON at line 1, column 27: trailing characters [syntax]"],
    );
}
