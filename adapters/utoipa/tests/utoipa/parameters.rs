use std::collections::BTreeMap;

use axum::extract::FromRequestParts;
use axum::http::Request;
use typefence::axum::{Headers, Query};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence_utoipa::{InHeaders, InPath};

use crate::document;
use crate::types::*;

#[boundary]
struct Range {
    gte: Option<u8>,
}

#[boundary(impls(typefence_utoipa))]
struct Filter {
    /// How many to list.
    #[field(default = 20, ge = 1)]
    limit: u8,
    size: Option<Size>,
    #[field(default)]
    sku: Vec<Sku>,
    created: Option<Range>,
    #[field(default)]
    labels: BTreeMap<String, u8>,
    page: Option<Page<u8>>,
    #[field(flatten)]
    line: Option<Count>,
    #[field(flatten)]
    payment: Payment,
}

#[boundary]
struct Count {
    count: u8,
}

fn parameters(document: &Value) -> &[Value] {
    document["paths"]["/"]["post"]["parameters"]
        .as_array()
        .unwrap()
}

#[test]
fn each_field_is_a_parameter_of_the_query() {
    let document = document!(params(Filter));
    let all = parameters(&document);
    let listed = |keep: fn(&&Value) -> bool| {
        Value::from_iter(all.iter().filter(keep).map(|one| one["name"].clone()))
    };
    assert_eq!(
        listed(|one| one["in"] == "query"),
        json!([
            "limit", "size", "sku", "created", "labels", "page", "count", "kind", "last", "holder"
        ]),
    );
    assert_eq!(listed(|one| one["required"] == true), json!(["kind"]));
    assert_eq!(
        listed(|one| one["style"] == "deepObject"),
        json!(["created", "labels"])
    );
    assert_eq!(listed(|one| one.get("content").is_some()), json!(["page"]));
    assert_eq!(
        listed(|one| one["allowEmptyValue"] != true),
        json!(["sku", "count", "kind", "last"])
    );
    assert_eq!(all[0]["description"], "How many to list.");
    assert_eq!(
        all[0]["schema"],
        json!({"type": "integer", "default": 20, "minimum": 1, "maximum": 255})
    );
    assert_eq!(
        all[1]["schema"],
        json!({"type": "string", "enum": ["small", "large"]})
    );
    assert_eq!(
        all[7]["schema"],
        json!({"type": "string", "enum": ["cash", "card"]})
    );
    assert!(!document.to_string().contains("$ref"));
}

#[tokio::test]
async fn the_extractor_reads_each_style_that_is_described() {
    let uri = "/?limit=&size=&sku=ABC&sku=XYZ&created[gte]=5&labels[a]=1&page=%7B%22items%22:[1]%7D&kind=card&last=7";
    let (mut parts, ()) = Request::get(uri).body(()).unwrap().into_parts();
    let Query(filter) = Query::<Filter>::from_request_parts(&mut parts, &())
        .await
        .unwrap();
    assert_eq!(
        json!(filter),
        json!({
            "limit": 20, "size": null, "sku": ["ABC", "XYZ"], "created": {"gte": 5}, "labels": {"a": 1},
            "page": {"items": [1], "next": null}, "kind": "card", "last": 7, "holder": null,
        }),
    );
}

#[test]
fn paths_and_headers_have_wrappers() {
    #[boundary]
    struct Caller {
        x_request_id: Option<bool>,
    }
    let document = document!(params(InPath<Caller>, InHeaders<Caller>));
    let schema = json!({"type": "boolean"});
    assert_eq!(
        parameters(&document),
        [
            json!({"name": "x_request_id", "in": "path", "required": true, "schema": schema}),
            json!({"name": "x-request-id", "in": "header", "required": false, "schema": schema}),
        ],
    );
}

#[test]
fn an_enum_of_names_with_other_is_a_plain_parameter() {
    #[boundary]
    enum Kind {
        Food,
        #[variant(other)]
        Other(String),
    }
    #[boundary(impls(typefence_utoipa))]
    struct ByKind {
        kind: Kind,
    }
    let document = document!(params(ByKind));
    assert_eq!(parameters(&document)[0]["schema"]["type"], "string");
}

#[tokio::test]
async fn headers_that_follow_the_description_are_read() {
    #[boundary]
    struct Caller {
        sizes: Vec<Size>,
        #[field(split = false)]
        names: Vec<String>,
        #[field(split = false)]
        ids: Vec<u8>,
        ranges: Vec<Range>,
        range: Range,
        #[field(flatten)]
        payment: Payment,
    }
    let sent = json!({
        "sizes": ["small", "large"], "names": ["Smith, John", "b"], "ids": [1, 2],
        "ranges": [{"gte": 1}, {"gte": 2}], "range": {"gte": 3},
        "kind": "card", "last": 7, "holder": "ada",
    });
    let document = document!(params(InHeaders<Caller>));
    let word = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let mut request = Request::get("/");
    for parameter in parameters(&document) {
        let name = parameter["name"].as_str().unwrap();
        let text = match &sent[name] {
            value if parameter.get("content").is_some() => value.to_string(),
            Value::Array(items) => Vec::from_iter(items.iter().map(word)).join(","),
            value => word(value),
        };
        request = request.header(name, text);
    }
    let (mut parts, ()) = request.body(()).unwrap().into_parts();
    let read = Headers::<Caller>::from_request_parts(&mut parts, &()).await;
    assert_eq!(json!(read.unwrap().0), sent);
}
