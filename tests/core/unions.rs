use typefence::Mode;
use typefence::prelude::*;
use typefence::serde_json::json;

use crate::domain::{IncidentId, Slug};
use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema};

#[boundary]
#[rule(when = force, requires(reason))]
struct Restart {
    service: Slug,
    #[field(default)]
    force: bool,
    reason: Option<String>,
}

macro_rules! action {
    ($name:ident, $($options:tt)*) => {
        #[boundary(rename_all = "snake_case", rename_all_fields = "camelCase", $($options)*)]
        enum $name {
            Restart(Restart),
            #[variant(alias = "close")]
            Resolve {
                incident_id: IncidentId,
                #[field(default = 1.5)]
                hours: f64,
            },
            /// Do nothing.
            Wait,
            #[cfg(any())]
            Gone(NoSuchType),
        }
    };
}

action!(External,);
action!(Internal, tag = "kind");
action!(Adjacent, tag = "kind", content = "data");
action!(Untagged, untagged);

const RESTART: &str = r#""service":"db","force":false,"reason":null"#;
const RESOLVE: &str = r#""incidentId":"INC-1","hours":1.5"#;

#[test]
fn each_tagging_has_the_shape_that_serde_gives_it() {
    round_trips::<Vec<External>>(&format!(
        r#"[{{"restart":{{{RESTART}}}}},{{"resolve":{{{RESOLVE}}}}},"wait"]"#
    ));
    round_trips::<Vec<Internal>>(&format!(
        r#"[{{"kind":"restart",{RESTART}}},{{"kind":"resolve",{RESOLVE}}},{{"kind":"wait"}}]"#
    ));
    round_trips::<Vec<Adjacent>>(&format!(
        r#"[{{"kind":"restart","data":{{{RESTART}}}}},{{"kind":"wait"}}]"#
    ));
    let all = round_trips::<Vec<Untagged>>(&format!("[{{{RESTART}}},{{{RESOLVE}}},null]"));
    assert_eq!(
        format!("{:?}", &all.clone()[1..]),
        r#"[Resolve { incident_id: IncidentId("INC-1"), hours: 1.5 }, Wait]"#
    );
    assert_ne!(all[0], all[2]);
}

#[test]
fn the_tag_may_stand_anywhere() {
    rewrites::<Internal>(
        r#"{"incidentId":"inc-1","kind":"close"}"#,
        &format!(r#"{{"kind":"resolve",{RESOLVE}}}"#),
    );
    rewrites::<Adjacent>(
        r#"{"data":{"incidentId":"inc-1"},"kind":"resolve"}"#,
        &format!(r#"{{"kind":"resolve","data":{{{RESOLVE}}}}}"#),
    );
    let expected = [
        "x: unknown field [unknown_field]",
        "reason: is required when force is true [rule]",
    ];
    assert_eq!(
        problems::<Internal>(r#"{"kind":"restart","service":"a","x":1,"force":true}"#),
        expected
    );
    assert_eq!(
        problems::<Internal>(r#"{"service":"a","x":1,"force":true,"kind":"restart"}"#),
        expected
    );
}

#[test]
fn a_wrong_tag_lists_the_right_ones() {
    let tags = r#"one of "restart", "resolve", "wait""#;
    for json in [r#"{"kind":"wiat","x":[1]}"#, r#"{"x":[1],"kind":"wiat"}"#] {
        assert_eq!(
            problems::<Internal>(json),
            [format!(
                r#"kind: must be {tags}, found "wiat"; did you mean "wait"? [enum]"#
            )]
        );
    }
    assert_eq!(
        problems::<Internal>("{}"),
        [format!("kind: is required, and must be {tags} [missing]")]
    );
    assert_eq!(
        problems::<Adjacent>(r#"{"kind":1}"#),
        [format!("kind: must be {tags}, found 1 [type]")]
    );
    assert_eq!(
        problems::<Internal>(r#""wait""#),
        [r#"must be an object, found "wait" [type]"#]
    );
    assert!(in_mode::<Internal>(Mode::Exact, r#"{"kind":"close","incidentId":"INC-1"}"#).is_err());
    assert_eq!(
        in_mode(Mode::Lenient, r#"{"kind":"WAIT"}"#),
        Ok(Internal::Wait)
    );
}

#[test]
fn a_repeated_tag_or_content_is_an_error() {
    let twice = ["kind: is given more than once [duplicate_key]"];
    assert_eq!(
        problems::<Internal>(r#"{"kind":"wait","kind":"wait"}"#),
        twice
    );
    assert_eq!(
        problems::<Internal>(r#"{"service":"a","kind":"restart","kind":"wait"}"#),
        twice
    );
    assert_eq!(
        problems::<Adjacent>(r#"{"kind":"restart","data":{},"data":1,"kind":1,"x":1}"#),
        [
            "data.service: is required [missing]",
            "data: is given more than once [duplicate_key]",
            twice[0],
            "x: unknown field [unknown_field]",
        ],
    );
    assert_eq!(
        problems::<Adjacent>(r#"{"kind":"restart"}"#),
        ["data: is required [missing]"]
    );
}

#[test]
fn an_external_tag_says_which_form_it_wants() {
    assert_eq!(
        problems::<Vec<External>>(
            r#"["restart",{"wait":null},{},{"x":1},{"restart":{},"wait":1},{"restart":{"service":"a"},"restart":1}]"#
        ),
        [
            r#"[0]: must be an object, as in {"restart": ..}, found a string [type]"#,
            r#"[1]: must be the string "wait", found an object [type]"#,
            r#"[2]: must be {"restart": ..}, {"resolve": ..} or "wait", found an empty object [type]"#,
            r#"[3]: must be one of "restart", "resolve", "wait", found "x" [enum]"#,
            "[4].restart.service: is required [missing]",
            "[4].wait: unknown field; this object takes one key, the variant's name [unknown_field]",
            "[5].restart: is given more than once [duplicate_key]",
        ],
    );
}

#[test]
fn the_first_untagged_match_wins_and_no_near_one_lists_the_shapes() {
    #[boundary(untagged)]
    enum Size<T> {
        Small(u8),
        Large(T),
        Pair(u8, u8),
        Named(Restart),
        Nested(Box<Untagged>),
    }

    assert_eq!(
        round_trips::<Vec<Size<u32>>>("[1,300,[1,2]]"),
        [Size::Small(1), Size::Large(300), Size::Pair(1, 2)]
    );
    assert_eq!(
        problems::<Size<u32>>("-1"),
        ["must be at least 0, found -1 [range]"]
    );
    for (json, found) in [("true", "true"), ("1.5", "1.5"), (r#""x""#, r#""x""#)] {
        let shapes = "an integer, an array, {service, force, reason} or Untagged";
        assert_eq!(
            problems::<Size<u32>>(json),
            [format!("must be {shapes}, found {found} [union]")]
        );
    }
    let shapes = "{service, force, reason}, {incidentId, hours} or null";
    assert_eq!(
        problems::<Untagged>("{}"),
        [format!(
            "must be {shapes}, found an object that fits none [union]"
        )]
    );
    assert_eq!(
        problems::<Untagged>("[]"),
        [format!("must be {shapes}, found an array [union]")]
    );
    assert_eq!(
        problems::<Untagged>(r#"{"hours":1}"#),
        ["incidentId: is required [missing]"]
    );
}

#[test]
fn an_untagged_union_that_holds_itself_ends() {
    #[boundary(untagged)]
    enum Loop {
        Again(Box<Self>),
        Done(u8),
    }

    assert_eq!(Loop::from_json("1"), Ok(Loop::Done(1)));
    assert_eq!(
        problems::<Loop>("null"),
        ["must be Loop or an integer, found null [union]"]
    );
}

#[test]
fn untagged_unions_may_hold_each_other() {
    #[boundary(untagged)]
    enum Even {
        Odd(Box<Odd>),
    }
    #[boundary(untagged)]
    enum Odd {
        Even(Even),
        Done { n: u8 },
    }

    let done = Even::Odd(Odd::Done { n: 1 }.into());
    assert_eq!(Even::from_json(r#"{"n":1}"#), Ok(done));
}

#[test]
fn floats_in_variants_are_checked_on_entering_a_sealed_type() {
    #[boundary]
    enum Point {
        Line(f64),
        Plane(f64, f64),
    }
    #[boundary]
    struct Holder((External, Internal, Adjacent, Untagged, [Point; 2]));

    let incident_id = lit!(IncidentId, "INC-1");
    let hours = f64::NAN;
    let held = (
        External::Resolve {
            incident_id: incident_id.clone(),
            hours,
        },
        Internal::Resolve {
            incident_id: incident_id.clone(),
            hours,
        },
        Adjacent::Resolve {
            incident_id: incident_id.clone(),
            hours,
        },
        Untagged::Resolve { incident_id, hours },
        [Point::Line(hours), Point::Plane(0.0, hours)],
    );
    let errors = Holder::new(held).unwrap_err();
    let paths: Vec<_> = errors
        .iter()
        .map(|error| error.path().to_string())
        .collect();
    assert_eq!(
        paths,
        [
            "[0].resolve.hours",
            "[1].hours",
            "[2].data.hours",
            "[3].hours",
            "[4][0].Line",
            "[4][1].Plane[1]"
        ]
    );
    assert_eq!(
        lines(Point::Line(hours).to_json()),
        ["Line: must be a finite number, found NaN [type]"]
    );
}

#[test]
fn extra_keys_follow_the_enum() {
    action!(Open, tag = "kind", extra = "ignore");
    action!(
        OpenAdjacent,
        tag = "kind",
        content = "data",
        extra = "ignore"
    );

    rewrites::<Open>(
        r#"{"kind":"restart","service":"db","x":1}"#,
        &format!(r#"{{"kind":"restart",{RESTART}}}"#),
    );
    rewrites::<OpenAdjacent>(r#"{"kind":"wait","x":1}"#, r#"{"kind":"wait"}"#);
}

#[test]
fn a_variant_is_described_with_its_tag_first() {
    #[boundary]
    enum Plain {
        On,
        Off,
    }

    let wait = json!({
        "type": "object",
        "properties": {"kind": {"type": "string", "const": "wait"}},
        "required": ["kind"],
        "additionalProperties": false,
        "description": "Do nothing.",
    });
    assert_eq!(schema::<Internal>()["oneOf"][2], wait);
    assert_eq!(
        schema::<Internal>()["oneOf"][0]["required"],
        json!(["kind", "service"])
    );
    assert_eq!(
        schema::<Plain>(),
        json!({"type": "string", "enum": ["On", "Off"]})
    );
}
