//! `typefence::model` shows all that a declaration says.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZero;

use typefence::model::{self, Condition, Field, Format, Kind, Sample, Tagging, Type, Variant};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::{Bytes, Patch};

use crate::zoo::{
    Adjacent, Colour, Containers, External, Few, Flattened, Internal, Level, Percent, Ruled,
    Scalars, Tree, Untagged,
};

fn field<T: Boundary>(key: &str) -> Type {
    model::of::<T>().field(key).unwrap().ty()
}

fn options(ty: Type) -> String {
    format!("{:?}", ty.constraints())
}

#[test]
fn each_type_has_its_kind() {
    #[boundary(serde)]
    struct Foreign(Result<u8, u8>);

    let kinds = [
        (model::of::<Value>(), Kind::Any),
        (model::of::<()>(), Kind::Null),
        (model::of::<Option<Box<bool>>>(), Kind::Boolean),
        (model::of::<Percent>(), Kind::Integer),
        (model::of::<f32>(), Kind::Float),
        (model::of::<Secret<Bytes>>(), Kind::Text),
        (model::of::<Colour>(), Kind::Enum),
        (model::of::<[u8; 2]>(), Kind::List),
        (model::of::<(u8, bool)>(), Kind::Tuple),
        (model::of::<BTreeMap<u8, u8>>(), Kind::Map),
        (model::of::<Scalars>(), Kind::Struct),
        (model::of::<External>(), Kind::Union),
        (model::of::<Foreign>(), Kind::Serde),
    ];
    for (ty, kind) in kinds {
        assert_eq!(ty.kind(), kind, "{ty:?}");
    }
    assert_eq!(model::of::<Secret<Bytes>>().format(), Some(Format::Base64));
    assert_eq!(model::of::<IpAddr>().format(), Some(Format::Ip));
    assert_eq!(model::of::<String>().format(), None);
    assert_eq!(model::of::<i8>().integer_range(), Some(-128..=127));
    assert_eq!(model::of::<f64>().float_range(), Some(f64::MIN..=f64::MAX));
    assert!(model::of::<NonZero<i8>>().is_non_zero() && model::of::<BTreeSet<u8>>().is_set());
    assert_eq!(model::of::<[u8; 2]>().fixed_length(), Some(2));
    let positions = model::of::<(u8, bool)>().positions().map(Type::kind);
    assert!(positions.eq([Kind::Integer, Kind::Boolean]));
    let patch = model::of::<Patch<u8>>();
    let option = model::of::<Option<u8>>();
    assert!(patch.is_patch() && patch.is_nullable() && option.is_optional() && !option.is_patch());
}

#[test]
fn a_struct_shows_its_declaration() {
    /// One job.
    #[boundary(
        title = "A job",
        env_prefix = "JOB_",
        extra = "ignore",
        removed(old = "use new")
    )]
    struct Job {
        /// How often.
        #[field(
            rename = "max",
            alias = "most",
            env = "TRIES",
            default = 3,
            example = 5
        )]
        tries: u8,
        #[field(required)]
        owner: Option<String>,
    }

    let job = model::of::<Job>();
    assert_eq!(
        (job.name(), job.title(), job.description()),
        (Some("Job"), Some("A job"), "One job.")
    );
    assert!(
        job.env_prefix() == "JOB_" && job.ignores_extra() && job.removed().eq([("old", "use new")])
    );
    let tries = job.field("most").unwrap();
    assert_eq!(
        (tries.name(), tries.key(), tries.description()),
        ("tries", "max", "How often.")
    );
    assert_eq!(
        (tries.aliases(), tries.env()),
        (&["most"][..], &["TRIES"][..])
    );
    assert_eq!(tries.default().and_then(Sample::value), Some(json!(3)));
    assert_eq!(tries.ty().examples()[0].value(), Some(json!(5)));
    assert!(job.fields().map(Field::is_required).eq([false, true]));
}

#[test]
fn constraints_come_from_the_place_and_then_from_the_type() {
    assert_eq!(
        options(field::<Scalars>("n")),
        "[gt = -2, lt = 100, multiple_of = 3]"
    );
    assert_eq!(options(field::<Scalars>("p")), "[le = 3, ge = 1, le = 100]");
    assert_eq!(field::<Scalars>("p").constraint("le"), Some(json!(3)));
    assert_eq!(
        options(field::<Scalars>("p").inner().unwrap()),
        "[ge = 1, le = 100]"
    );
    assert_eq!(
        options(field::<Scalars>("c")),
        r#"[max_length = 1, pattern = "^[a-c][0-9]?$", trim = true, lowercase = true]"#
    );
    assert_eq!(
        options(field::<Containers>("a")),
        "[max_length = 3, unique = true]"
    );
    assert_eq!(
        options(field::<Containers>("m").key().unwrap()),
        "[max_length = 1]"
    );
    assert_eq!(
        options(field::<Containers>("m").member("any").unwrap()),
        "[ge = 1]"
    );
    assert_eq!(options(model::of::<Few>().item().unwrap()), "[le = 3]");
}

#[test]
fn a_flattened_struct_is_one_field_and_several_keys() {
    let outer = model::of::<Flattened>();
    assert!(outer.fields().map(Field::is_flattened).eq([false, true]));
    assert!(outer.wire_fields().map(Field::key).eq(["a", "n", "f", "b"]));
    assert_eq!(outer.fields().last().unwrap().ty().rules().count(), 1);
}

#[test]
fn a_tag_names_the_variant_that_the_parser_reads() {
    #[boundary(tag = "v")]
    enum Numbered {
        #[variant(rename = 1, default)]
        First,
        #[variant(rename = 2)]
        Second,
    }
    #[boundary(tag = "v")]
    enum Open {
        #[variant(alias = "old")]
        Known,
        #[variant(other)]
        Other,
    }
    fn index<T: Boundary>(tag: typefence::serde_json::Value) -> Option<usize> {
        let found = model::of::<T>().variant_for(&tag)?;
        (model::of::<T>().variants()).position(|variant| variant.name() == found.name())
    }
    assert_eq!(index::<Numbered>(json!(null)), Some(0));
    assert_eq!(index::<Numbered>(json!(2)), Some(1));
    assert_eq!(index::<Numbered>(json!("2")), Some(1));
    assert_eq!(index::<Numbered>(json!(3)), None);
    assert_eq!(index::<Open>(json!("old")), Some(0));
    assert_eq!(index::<Open>(json!("new")), Some(1));
    assert_eq!(index::<Open>(json!(null)), None);
    assert_eq!(index::<u8>(json!(1)), None);
}

#[test]
fn an_enum_shows_its_variants() {
    assert!(
        model::of::<Level>()
            .variants()
            .map(Variant::value)
            .eq([1, 3])
    );
    let blue = model::of::<Colour>().variant("b").unwrap();
    assert_eq!(
        (blue.name(), blue.aliases(), blue.value()),
        ("blue", &["b"][..], json!("blue"))
    );

    let payloads = model::of::<External>()
        .variants()
        .map(|variant| variant.payload().map(Type::kind));
    assert!(payloads.eq([
        None,
        Some(Kind::Integer),
        Some(Kind::Tuple),
        Some(Kind::Struct)
    ]));
    assert_eq!(model::of::<Untagged>().tagging(), Some(Tagging::Untagged));
    assert!(matches!(
        model::of::<Internal>().tagging(),
        Some(Tagging::Internal { tag: "t", .. })
    ));
    assert!(matches!(
        model::of::<Adjacent>().tagging(),
        Some(Tagging::Adjacent { content: "v", .. })
    ));
    assert_eq!(
        model::of::<Internal>().member("n").unwrap().name(),
        Some("Percent")
    );
    assert_eq!(
        model::of::<Internal>().member("t").unwrap().kind(),
        Kind::Text
    );
}

#[test]
fn rules_are_data() {
    #[boundary]
    #[rule(when = low > 0, holds = low <= high, message = "{low} is too high", code = "order")]
    struct Span {
        #[field(rename = "from")]
        low: u8,
        high: u8,
    }

    let rules: Vec<_> = model::of::<Ruled>().rules().collect();
    let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
    assert_eq!(
        names,
        [
            "requires",
            "forbids",
            "at_most_one",
            "at_least_one",
            "exactly_one"
        ]
    );
    assert!(rules[2].fields().map(Field::key).eq(["a", "f", "v"]));
    assert!(
        matches!(rules[0].when(), Some(Condition::Equals(c, Some(red))) if c.key() == "c" && red == "red")
    );
    assert!(
        matches!(rules[1].when(), Some(Condition::And(not, _)) if matches!(*not, Condition::Not(_)))
    );
    assert_eq!(rules[3].help(), Some("words only"));

    let holds = model::of::<Span>().rules().next().unwrap();
    assert_eq!(holds.code().unwrap(), "from <= high");
    assert_eq!(
        (holds.message().unwrap().as_str(), holds.custom_code()),
        ("from is too high", Some("order"))
    );
    assert!(matches!(holds.when(), Some(Condition::Code(code)) if code == "from > 0"));
}

#[test]
fn a_type_that_holds_itself_is_known_by_its_id() {
    let tree = model::of::<Tree<u8>>();
    assert_eq!(
        tree.field("c").unwrap().ty().item().unwrap().id(),
        tree.id()
    );
    assert_ne!(model::of::<Tree<bool>>().id(), tree.id());
    assert_eq!(model::of::<Vec<u8>>().id(), None);
}

#[test]
fn secrets_are_marked_and_their_defaults_are_not_shown() {
    #[boundary]
    #[rule(when = pin == 1234, requires(key))]
    struct Login {
        #[field(default = "hunter2")]
        key: Secret,
        #[field(sensitive, default = 4321)]
        pin: u16,
        name: String,
    }

    let key = field::<Login>("key");
    let pin = field::<Login>("pin");
    assert!(key.is_secret() && !key.is_sensitive() && pin.is_sensitive() && !pin.is_secret());
    assert!(model::of::<Vec<Login>>().holds_secret() && !field::<Login>("name").holds_secret());
    assert_eq!(pin.default().unwrap().expose(), Some(json!(4321)));
    let rule = model::of::<Login>().rules().next().unwrap();
    let shown = format!(
        "{:?} {:?} {rule:?} {:?}",
        key.default(),
        pin.default(),
        rule.when()
    );
    assert!(
        !["hunter2", "4321", "1234"]
            .iter()
            .any(|secret| shown.contains(secret)),
        "{shown}"
    );
}

#[test]
fn a_change_is_marked_in_its_own_place() {
    #[typefence::boundary]
    struct Access {}
    #[typefence::boundary]
    struct Request(typefence::types::Change<Access>);
    #[typefence::boundary(partial)]
    struct Page {
        access: Option<Access>,
    }

    assert!(field::<PagePartial>("access").is_change());
    assert!(!field::<Page>("access").is_change());
    let request = typefence::model::of::<Request>();
    assert!(!request.is_change() && request.inner().unwrap().is_change());
}

#[test]
fn constraints_and_variants_show_their_wording_and_their_parts() {
    #[typefence::boundary(
        ge = 18,
        message = "must be an adult",
        code = "too_young",
        default = 30
    )]
    struct Age(u8);
    let ty = typefence::model::of::<Age>();
    let bound = ty.constraints()[0];
    assert_eq!(
        (bound.message(), bound.custom_code()),
        (Some("must be an adult"), Some("too_young"))
    );
    assert_eq!(
        format!("{bound:?} {:?}", ty.default().unwrap()),
        "ge = 18 Sample(Some(Number(30)))"
    );

    #[typefence::boundary]
    enum Step {
        /// Does nothing.
        Wait,
    }
    let wait = typefence::model::of::<Step>().variant("Wait").unwrap();
    assert_eq!(wait.description(), "Does nothing.");
    assert_eq!(
        format!("{wait:?}"),
        r#"Variant { name: "Wait", payload: None, .. }"#
    );
}

#[test]
fn a_type_shows_its_own_message_name_and_schema() {
    #[boundary]
    enum Step {
        Retry {
            #[field(message = "is no count")]
            times: typefence::serde_json::Number,
        },
    }

    let step = model::of::<Step>();
    let mut generator = typefence::schemars::SchemaGenerator::default();
    assert!(step.rust_name().unwrap().ends_with("::Step"));
    assert_eq!(step.schema(&mut generator), json!({"$ref": "#/$defs/Step"}));

    let retry = step.variant("Retry").unwrap().payload().unwrap();
    let schema = retry.schema(&mut generator);
    assert_eq!(schema.get("required"), Some(&json!(["times"])));

    let times = retry.field("times").unwrap().ty();
    assert_eq!(times.message(), Some("is no count"));
    assert!(times.keeps_integers() && !model::of::<f64>().keeps_integers());
}

#[test]
fn a_partial_type_shows_what_it_refuses_and_what_null_resets() {
    #[boundary(tag = "kind")]
    enum Plan {
        Free,
    }
    #[boundary(partial)]
    struct Account {
        #[field(read_only, alias = "number")]
        id: u8,
        #[field(default = 20)]
        page: u8,
        name: String,
        #[field(flatten)]
        plan: Plan,
    }

    let partial = model::of::<AccountPartial>();
    let refused = BTreeSet::from_iter(partial.refused_keys());
    assert_eq!(refused, ["id", "number"].into());
    let is_reset = |key| partial.field(key).unwrap().is_reset_by_null();
    assert_eq!((is_reset("page"), is_reset("name")), (true, false));

    let leading = model::of::<Account>().fields().map(Field::leading_key);
    assert_eq!(Vec::from_iter(leading), ["id", "page", "name", "kind"]);
}
