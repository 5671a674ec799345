//! The methods, impls and types that a declaration gets, and the options that change them.
#![deny(dead_code)]

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::{Errors, model};

use crate::support::{lines, problems, schema};

#[boundary]
#[derive(Default)]
struct Retry {
    #[field(le = 10)]
    tries: u8,
    #[field(max_length = 8)]
    queue: String,
    #[field(default = 5)]
    seconds: u8,
}

#[boundary]
#[derive(Default)]
struct Job {
    id: u64,
    #[field(flatten)]
    retry: Retry,
}

#[test]
fn default_takes_the_types_own_for_a_key_that_stays_required() {
    let json = r#"{"id":0,"tries":0,"queue":"","seconds":5}"#;
    assert_eq!(Job::default().to_json().unwrap(), json);
    assert_eq!(problems::<Job>("{}").len(), 3);
}

#[test]
fn a_default_that_holds_one_written_by_hand_is_in_no_schema() {
    #[boundary]
    struct Id(u64);

    impl Default for Id {
        fn default() -> Self {
            Self::new(std::process::id().into()).unwrap()
        }
    }

    #[boundary]
    #[derive(Default)]
    struct Run {
        id: Id,
    }

    #[boundary]
    struct Plan {
        #[field(default)]
        run: Run,
        #[field(default)]
        retry: Retry,
    }

    let properties = &schema::<Plan>()["properties"];
    assert_eq!(properties["run"].get("default"), None);
    assert_eq!(properties["retry"]["default"]["seconds"], 5);
}

#[test]
fn update_returns_what_its_closure_does() -> Result<(), Errors> {
    let mut job = Job::default();
    job.update(|job| job.retry.update(|retry| retry.tries = 3))??;
    assert_eq!(job.update(|job| std::mem::replace(&mut job.id, 7))?, 0);
    let inner = job.update(|job| job.retry.update(|retry| retry.tries = 11))?;
    assert_eq!(
        lines(inner),
        ["tries: must be at most 10, found 11 [range]"]
    );
    assert_eq!((job.id, job.retry.tries), (7, 3));
    Ok(())
}

#[test]
fn the_constants_of_an_integer_newtype_are_patterns() {
    #[boundary(ge = 100, le = 599)]
    struct Status(u16);

    impl Status {
        const OK: Self = lit!(Status, 200);
        const GONE: Self = lit!(Status, 410);
    }

    let name = |code| match Status::new(code).unwrap() {
        Status::OK => "ok",
        Status::GONE => "gone",
        _ => "other",
    };
    assert_eq!([200, 410, 500].map(name), ["ok", "gone", "other"]);
}

#[test]
fn a_type_keeps_its_own_impls_and_methods() {
    #[closed_enum(rename_all = "lowercase", without(Debug, Display, FromStr, as_str))]
    enum Shell {
        Zsh,
    }

    impl Shell {
        fn as_str(self) -> &'static str {
            "Z shell"
        }
    }

    impl fmt::Display for Shell {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.as_str())
        }
    }

    impl fmt::Debug for Shell {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "<{self}>")
        }
    }

    impl FromStr for Shell {
        type Err = ();

        fn from_str(path: &str) -> Result<Self, ()> {
            path.ends_with("zsh").then_some(Self::Zsh).ok_or(())
        }
    }

    assert_eq!(
        format!("{:?}", "/bin/zsh".parse::<Shell>()),
        "Ok(<Z shell>)"
    );
    assert_eq!(Shell::Zsh.to_json().unwrap(), r#""zsh""#);
}

#[test]
fn a_constructor_of_ones_own_goes_through_the_checks() {
    #[pattern("[a-z]+", without(new, as_str))]
    struct Host(String);

    #[boundary(ge = 1, without(new))]
    struct Port(u16);

    #[boundary(partial, without(new, into_fields))]
    struct Address {
        host: Host,
        port: Port,
    }

    impl Address {
        fn new(host: &str, port: u16) -> Result<Self, Errors> {
            AddressFields::new(host.try_into()?, port.try_into()?).try_into()
        }
    }

    assert_eq!(Address::new("db", 1).unwrap().host.to_string(), "db");
    assert!(Address::new("db", 0).is_err() && Address::new("DB", 1).is_err());
}

#[test]
fn the_generated_types_can_be_renamed() {
    #[boundary(fields_name = IssueParts, partial = IssueChange)]
    struct Issue {
        fields: IssueFields,
    }

    #[boundary(unsealed)]
    struct IssueFields {
        summary: String,
    }

    let summary = "a".into();
    let fields = IssueFields { summary };
    let mut issue = Issue::new(IssueParts { fields }).unwrap();
    let change = IssueChange::from_json(r#"{"fields":{"summary":"b"}}"#).unwrap();
    issue.apply(change).unwrap();
    assert_eq!(issue.fields.summary, "b");
}

#[test]
fn the_plain_struct_takes_attributes() {
    #[boundary(fields_derive(bon::Builder), fields_attr(builder(on(String, into))))]
    struct Server {
        host: String,
    }

    let server = Server::new(ServerFields::builder().host("db").build()).unwrap();
    assert_eq!(server.host, "db");
}

#[test]
fn a_macro_that_declares_types_is_not_warned_of_their_methods() {
    macro_rules! declare {
        ($vis:vis $name:ident) => {
            #[boundary(partial)]
            $vis struct $name {
                id: Id,
                code: Code,
                level: Level,
            }

            #[boundary(ge = 1)]
            pub struct Id(u8);

            #[pattern("[a-z]")]
            pub(crate) struct Code(String);

            #[closed_enum]
            pub(super) enum Level {
                Low,
            }
        };
    }
    declare!(pub Row);
    assert_eq!(problems::<Row>("{}").len(), 3);
}

#[test]
fn a_partial_type_changes_a_flattened_rest() {
    #[boundary(partial)]
    struct Labels {
        name: String,
        #[field(rest)]
        rest: BTreeMap<String, u8>,
    }

    #[boundary]
    struct Notes {
        #[field(rest)]
        rest: BTreeMap<String, u8>,
    }

    #[boundary(partial)]
    struct Host {
        id: u8,
        #[field(flatten)]
        labels: Labels,
    }

    #[boundary(partial)]
    struct Page {
        id: u8,
        #[field(flatten)]
        notes: Notes,
    }

    let change = r#"{"id":2,"c":3,"a":null}"#;
    let mut host = Host::from_json(r#"{"id":1,"name":"n","a":1,"b":2}"#).unwrap();
    host.apply(HostPartial::from_json(change).unwrap()).unwrap();
    host.apply(HostPartial::default()).unwrap();
    assert_eq!(
        host.to_json().unwrap(),
        r#"{"id":2,"name":"n","b":2,"c":3}"#
    );

    let mut page = Page::from_json(r#"{"id":1,"a":1,"b":2}"#).unwrap();
    page.apply(PagePartial::from_json(change).unwrap()).unwrap();
    assert_eq!(page.to_json().unwrap(), r#"{"id":2,"b":2,"c":3}"#);
    assert_eq!(
        PagePartial::from_json(change).unwrap().to_json().unwrap(),
        change
    );
}

#[test]
#[deny(deprecated)]
fn what_is_deprecated_says_so_in_the_schema_and_raises_no_warning() {
    #[closed_enum]
    enum Level {
        Low,
        #[deprecated]
        Lowest,
    }

    #[boundary(tag = "kind")]
    enum Store {
        Disk,
        #[deprecated = "use Disk"]
        Tape,
    }

    #[boundary(partial)]
    #[derive(Default)]
    struct Query {
        #[deprecated(since = "0.2.0", note = "use `limit`")]
        count: Option<u8>,
        limit: Option<u8>,
    }

    let properties = &schema::<Query>()["properties"];
    assert_eq!(properties["count"]["deprecated"], true);
    assert_eq!(
        properties["count"]["description"],
        "Deprecated: use `limit`"
    );
    assert_eq!(properties["limit"].get("deprecated"), None);
    assert_eq!(
        schema::<QueryPartial>()["properties"]["count"]["deprecated"],
        true
    );
    let variants = &schema::<Store>()["oneOf"];
    assert_eq!(
        json!([variants[0]["deprecated"], variants[1]["deprecated"]]),
        json!([null, true])
    );
    assert_eq!(
        schema::<Level>()["description"],
        "- \"Lowest\" (deprecated)"
    );

    let notes = Vec::from_iter(model::of::<Store>().variants().map(|it| it.deprecation()));
    assert_eq!(notes, [None, Some("use Disk")]);
    let count = model::of::<Query>().field("count").unwrap();
    assert_eq!(count.deprecation(), Some("use `limit`"));
}
