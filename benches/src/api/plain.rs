//! The models in plain serde.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

type Rest = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
pub struct Event {
    id: u64,
    kind: String,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
pub struct Link {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    weight: u32,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum RefOr<T> {
    Ref {
        #[serde(rename = "$ref")]
        target: String,
    },
    Item(T),
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<RefOr<Part>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Size {
    Count(u32),
    Named(String),
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    id: u64,
    owner: String,
    #[serde(flatten)]
    step: Step,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Step {
    Fetch { url: String, retries: u8 },
    Resize { width: u32, height: u32, crop: bool },
    Notify { channel: String },
}

#[derive(Serialize, Deserialize)]
pub struct Polygon {
    name: String,
    coordinates: Vec<Vec<[f64; 2]>>,
}

#[derive(Serialize, Deserialize)]
pub struct Post {
    id: u64,
    text: String,
    author: Author,
    likes: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Author {
    id: u64,
    handle: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    halls: BTreeMap<String, String>,
    shows: Vec<Show>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Show {
    id: u64,
    name: Option<String>,
    prices: Vec<Price>,
    sections: Vec<Section>,
    starts_at: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Price {
    amount: u32,
    audience_id: u32,
    section_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Section {
    rows: Vec<Row>,
    section_id: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    row_id: u32,
    blocked_seats: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Document {
    openapi: String,
    paths: BTreeMap<String, RefOr<PathItem>>,
    components: Components,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
pub struct Components {
    schemas: BTreeMap<String, RefOr<Schema>>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
pub struct PathItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    get: Option<Operation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    put: Option<Operation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    post: Option<Operation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delete: Option<Operation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patch: Option<Operation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parameters: Vec<RefOr<Parameter>>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operation_id: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parameters: Vec<RefOr<Parameter>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    request_body: Option<RefOr<Body>>,
    responses: BTreeMap<String, RefOr<Body>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    deprecated: bool,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "in", rename_all = "lowercase")]
pub enum Parameter {
    Query {
        #[serde(flatten)]
        data: ParameterData,
        #[serde(skip_serializing_if = "Option::is_none")]
        style: Option<String>,
    },
    Path {
        #[serde(flatten)]
        data: ParameterData,
    },
    Header {
        #[serde(flatten)]
        data: ParameterData,
    },
}

#[derive(Serialize, Deserialize)]
pub struct ParameterData {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<RefOr<Schema>>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    content: BTreeMap<String, Media>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
pub struct Media {
    #[serde(skip_serializing_if = "Option::is_none")]
    schema: Option<RefOr<Schema>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<Value>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    nullable: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    read_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    one_of: Vec<RefOr<Schema>>,
    #[serde(flatten)]
    kind: Option<SchemaKind>,
    #[serde(flatten, deserialize_with = "extensions")]
    rest: Rest,
}

/// serde offers the keys of a flattened enum to the map as well, so the map must pick its own.
fn extensions<'de, D: Deserializer<'de>>(source: D) -> Result<Rest, D::Error> {
    struct Extensions;

    impl<'de> Visitor<'de> for Extensions {
        type Value = Rest;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Rest, M::Error> {
            let mut rest = Rest::new();
            while let Some(key) = map.next_key::<&str>()? {
                if key.starts_with("x-") {
                    rest.insert(key.into(), map.next_value()?);
                } else {
                    map.next_value::<IgnoredAny>()?;
                }
            }
            Ok(rest)
        }
    }

    source.deserialize_map(Extensions)
}

#[derive(Serialize, Deserialize)]
#[serde(
    tag = "type",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub enum SchemaKind {
    String {
        #[serde(skip_serializing_if = "Option::is_none")]
        format: Option<String>,
        #[serde(rename = "enum", default, skip_serializing_if = "Vec::is_empty")]
        choices: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        max_length: Option<u32>,
    },
    Integer {
        #[serde(skip_serializing_if = "Option::is_none")]
        format: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        minimum: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        maximum: Option<i64>,
    },
    Number,
    Boolean,
    Array {
        #[serde(skip_serializing_if = "Option::is_none")]
        items: Option<RefOr<Box<Schema>>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        max_items: Option<u32>,
    },
    Object {
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        properties: BTreeMap<String, RefOr<Box<Schema>>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        required: Vec<String>,
    },
}
