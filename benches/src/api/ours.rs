//! The models in typefence. Like serde's, they ignore unknown keys.

use std::collections::BTreeMap;

use serde_json::Value;
use typefence::prelude::*;

type Rest = BTreeMap<String, Value>;

#[boundary]
pub struct Event {
    id: u64,
    kind: String,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none)]
pub struct Link {
    name: String,
    url: Option<String>,
    weight: u32,
    #[field(rest)]
    rest: Rest,
}

#[boundary(untagged, extra = "ignore")]
pub enum RefOr<T> {
    Ref {
        #[field(rename = "$ref")]
        target: String,
    },
    Item(T),
}

#[boundary(extra = "ignore", omit_none)]
pub struct Part {
    name: String,
    size: Option<Size>,
    parts: Option<Vec<RefOr<Part>>>,
}

#[boundary(untagged)]
pub enum Size {
    Count(u32),
    Named(String),
}

#[boundary(extra = "ignore")]
pub struct Job {
    id: u64,
    owner: String,
    #[field(flatten)]
    step: Step,
}

#[boundary(tag = "type", rename_all = "lowercase", extra = "ignore")]
pub enum Step {
    Fetch { url: String, retries: u8 },
    Resize { width: u32, height: u32, crop: bool },
    Notify { channel: String },
}

#[boundary(extra = "ignore")]
pub struct Polygon {
    name: String,
    coordinates: Vec<Vec<[f64; 2]>>,
}

#[boundary(extra = "ignore")]
pub struct Post {
    id: u64,
    text: String,
    author: Author,
    likes: u32,
}

#[boundary(extra = "ignore")]
pub struct Author {
    id: u64,
    handle: String,
}

#[boundary(extra = "ignore", rename_all = "camelCase")]
pub struct Catalogue {
    halls: BTreeMap<String, String>,
    shows: Vec<Show>,
}

#[boundary(extra = "ignore", rename_all = "camelCase")]
pub struct Show {
    id: u64,
    name: Option<String>,
    prices: Vec<Price>,
    sections: Vec<Section>,
    starts_at: u64,
}

#[boundary(extra = "ignore", rename_all = "camelCase")]
pub struct Price {
    amount: u32,
    audience_id: u32,
    section_id: u32,
}

#[boundary(extra = "ignore", rename_all = "camelCase")]
pub struct Section {
    rows: Vec<Row>,
    section_id: u32,
}

#[boundary(extra = "ignore", rename_all = "camelCase")]
pub struct Row {
    row_id: u32,
    blocked_seats: Vec<u32>,
}

#[boundary]
pub struct Document {
    openapi: String,
    paths: BTreeMap<String, RefOr<PathItem>>,
    components: Components,
    #[field(rest)]
    rest: Rest,
}

#[boundary]
pub struct Components {
    schemas: BTreeMap<String, RefOr<Schema>>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none)]
pub struct PathItem {
    summary: Option<String>,
    get: Option<Operation>,
    put: Option<Operation>,
    post: Option<Operation>,
    delete: Option<Operation>,
    patch: Option<Operation>,
    #[field(default, omit_default)]
    parameters: Vec<RefOr<Parameter>>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none, rename_all = "camelCase")]
pub struct Operation {
    #[field(default, omit_default)]
    tags: Vec<String>,
    summary: Option<String>,
    description: Option<String>,
    operation_id: Option<String>,
    #[field(default, omit_default)]
    parameters: Vec<RefOr<Parameter>>,
    request_body: Option<RefOr<Body>>,
    responses: BTreeMap<String, RefOr<Body>>,
    #[field(default, omit_default)]
    deprecated: bool,
    #[field(rest)]
    rest: Rest,
}

#[boundary(tag = "in", rename_all = "lowercase", omit_none)]
pub enum Parameter {
    Query {
        #[field(flatten)]
        data: ParameterData,
        style: Option<String>,
    },
    Path {
        #[field(flatten)]
        data: ParameterData,
    },
    Header {
        #[field(flatten)]
        data: ParameterData,
    },
}

#[boundary(omit_none)]
pub struct ParameterData {
    name: String,
    description: Option<String>,
    #[field(default, omit_default)]
    required: bool,
    schema: Option<RefOr<Schema>>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none)]
pub struct Body {
    description: Option<String>,
    #[field(default, omit_default)]
    content: BTreeMap<String, Media>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none)]
pub struct Media {
    schema: Option<RefOr<Schema>>,
    example: Option<Value>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(omit_none, rename_all = "camelCase")]
pub struct Schema {
    title: Option<String>,
    description: Option<String>,
    #[field(default, omit_default)]
    nullable: bool,
    #[field(default, omit_default)]
    read_only: bool,
    example: Option<Value>,
    #[field(default, omit_default)]
    one_of: Vec<RefOr<Schema>>,
    #[field(flatten)]
    kind: Option<SchemaKind>,
    #[field(rest)]
    rest: Rest,
}

#[boundary(
    tag = "type",
    rename_all = "lowercase",
    rename_all_fields = "camelCase",
    omit_none
)]
pub enum SchemaKind {
    String {
        format: Option<String>,
        #[field(rename = "enum", default, omit_default)]
        choices: Vec<String>,
        max_length: Option<u32>,
    },
    Integer {
        format: Option<String>,
        minimum: Option<i64>,
        maximum: Option<i64>,
    },
    Number,
    Boolean,
    Array {
        items: Option<RefOr<Box<Schema>>>,
        max_items: Option<u32>,
    },
    Object {
        #[field(default, omit_default)]
        properties: BTreeMap<String, RefOr<Box<Schema>>>,
        #[field(default, omit_default)]
        required: Vec<String>,
    },
}
