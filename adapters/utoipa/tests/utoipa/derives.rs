//! The derives of utoipa and ts-rs describe our types as they describe their serde twins.

use std::collections::BTreeMap;

use ts_rs::TS;
use typefence::prelude::*;
use typefence::serde_json::{self, Value};
use utoipa::{PartialSchema, ToSchema};

mod ours {
    use super::*;

    #[closed_enum(rename_all = "snake_case")]
    #[derive(TS, ToSchema)]
    pub enum State {
        InReview,
        #[variant(rename = "done!", alias = "closed")]
        Done,
    }

    #[boundary(unsealed, rename_all = "camelCase")]
    #[cfg_attr(test, derive(Default, TS, ToSchema))]
    pub struct Position {
        pub line_number: u32,
        #[field(default = 1, alias = "col")]
        pub column: u32,
        #[field(omit_none, rename = "type")]
        pub kind: Option<String>,
        #[field(omit_default, default)]
        pub tags: Vec<String>,
        #[field(skip, default)]
        pub cache: u8,
    }

    #[boundary(
        tag = "kind",
        rename_all = "snake_case",
        rename_all_fields = "camelCase"
    )]
    #[derive(TS, ToSchema)]
    pub enum Event {
        WasMoved {
            new_state: State,
            #[field(flatten)]
            at: Position,
        },
        WasClosed,
    }

    #[boundary(tag = "t", content = "c", rename_all = "lowercase")]
    #[derive(TS, ToSchema)]
    pub enum Adjacent {
        Number(u8),
    }

    #[boundary(untagged)]
    #[derive(TS, ToSchema)]
    pub enum Either {
        Number(u8),
        Open {
            #[field(rest)]
            rest: BTreeMap<String, u8>,
        },
    }
}

#[allow(dead_code)]
mod twins {
    use serde::Serialize;

    use super::*;

    #[derive(Serialize, TS, ToSchema)]
    #[serde(rename_all = "snake_case")]
    pub enum State {
        InReview,
        #[serde(rename = "done!")]
        Done,
    }

    #[derive(Serialize, TS, ToSchema)]
    #[serde(rename_all = "camelCase")]
    pub struct Position {
        pub line_number: u32,
        #[serde(default)]
        pub column: u32,
        #[serde(skip_serializing_if = "Option::is_none", rename = "type")]
        pub kind: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty", default)]
        pub tags: Vec<String>,
        #[serde(skip)]
        pub cache: u8,
    }

    #[derive(Serialize, TS, ToSchema)]
    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Event {
        #[serde(rename_all = "camelCase")]
        WasMoved {
            new_state: State,
            #[serde(flatten)]
            at: Position,
        },
        WasClosed,
    }

    #[derive(Serialize, TS, ToSchema)]
    #[serde(tag = "t", content = "c", rename_all = "lowercase")]
    pub enum Adjacent {
        Number(u8),
    }

    #[derive(Serialize, TS, ToSchema)]
    #[serde(untagged)]
    pub enum Either {
        Number(u8),
        Open {
            #[serde(flatten)]
            rest: BTreeMap<String, u8>,
        },
    }
}

fn typescript<T: TS>() -> String {
    T::decl(&ts_rs::Config::default())
}

fn described<T: TS + PartialSchema>() -> (String, Value) {
    (
        typescript::<T>(),
        serde_json::to_value(T::schema()).unwrap(),
    )
}

#[test]
fn they_see_the_names_on_the_wire() {
    assert_eq!(
        typescript::<ours::State>(),
        r#"type State = "in_review" | "done!";"#
    );
    assert_eq!(described::<ours::State>(), described::<twins::State>());
    assert_eq!(
        described::<ours::Position>(),
        described::<twins::Position>()
    );
    assert_eq!(described::<ours::Event>(), described::<twins::Event>());
    assert_eq!(
        described::<ours::Adjacent>(),
        described::<twins::Adjacent>()
    );
    assert_eq!(described::<ours::Either>(), described::<twins::Either>());
}

#[test]
fn a_sealed_type_is_described_as_what_it_holds() {
    #[pattern("u[0-9]+")]
    #[derive(TS)]
    struct UserId(String);

    #[boundary(ge = 1)]
    #[derive(TS)]
    struct Port(u16);

    #[boundary(rename_all = "camelCase")]
    #[derive(TS)]
    struct Server {
        owner_id: UserId,
        port: Port,
        #[field(with = typefence::codec::AsText)]
        #[ts(type = "string")]
        size: u64,
    }

    assert_eq!(typescript::<UserId>(), "type UserId = string;");
    assert_eq!(typescript::<Port>(), "type Port = number;");
    assert_eq!(
        typescript::<Server>(),
        "type Server = { ownerId: UserId, port: Port, size: string, };"
    );
}

#[test]
fn fields_with_only_serdes_derives_keep_their_own_form() {
    #[boundary(rename_all = "camelCase", fields_derive(serde::Deserialize))]
    struct Retry {
        queue_name: Option<String>,
    }

    let stored: RetryFields = serde_json::from_str(r#"{"queue_name":"a"}"#).unwrap();
    assert_eq!(stored.queue_name.as_deref(), Some("a"));
}

#[test]
fn serde_itself_is_told_only_what_it_can_do() {
    #[boundary(rename_all = "camelCase", fields_derive(serde::Deserialize))]
    #[derive(TS)]
    struct Retry {
        #[field(alias = "queue")]
        queue_name: String,
        #[field(default = 3)]
        tries: u8,
    }

    let read = serde_json::from_str::<RetryFields>;
    assert_eq!(read(r#"{"queue":"a","tries":1}"#).unwrap().queue_name, "a");
    assert!(read(r#"{"queueName":"a"}"#).is_err());
}
