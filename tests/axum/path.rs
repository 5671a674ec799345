use std::collections::BTreeMap;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use axum::routing::get;
use typefence::axum::{Json, Path};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::{send, summary};

#[boundary(ge = 1)]
struct Id(u64);

#[boundary]
struct Line {
    id: Id,
    code: String,
}

async fn call<T: Boundary + Send>(route: &str, path: &str) -> (u16, Value) {
    let router = Router::new().route(route, get(async |Path(value): Path<T>| Json(value)));
    send(router, Request::get(path).body(Body::empty()).unwrap()).await
}

#[tokio::test]
async fn parameters_are_read_by_their_types() {
    assert_eq!(call::<Id>("/{id}", "/7").await, (200, json!(7)));
    assert_eq!(call::<String>("/{*rest}", "/a+b/%2541").await.1, "a+b/%41");
    assert_eq!(
        call::<(Id, String)>("/{a}/{b}", "/7/007").await.1,
        json!([7, "007"])
    );
    assert_eq!(
        call::<BTreeMap<String, u8>>("/{a}/{b}", "/1/2").await.1,
        json!({"a": 1, "b": 2})
    );
    assert_eq!(
        call::<Line>("/{shop}/{code}/{id}", "/x/007/7").await.1,
        json!({"id": 7, "code": "007"})
    );
}

#[tokio::test]
async fn a_problem_has_the_name_of_its_parameter() {
    assert_eq!(summary(call::<Id>("/{id}", "/0").await), "422 id:range");
    assert_eq!(
        summary(call::<(Id, u8)>("/{a}/{b}", "/0/x").await),
        "422 a:range b:type"
    );
    assert_eq!(
        summary(call::<Line>("/{id}/{code}", "/x/y").await),
        "422 id:type"
    );
    assert_eq!(
        summary(call::<String>("/{name}", "/%FF").await),
        "400 :syntax"
    );
}

#[tokio::test]
async fn a_route_that_does_not_fit_is_the_servers_fault() {
    assert_eq!(summary(call::<Id>("/{a}/{b}", "/1/2").await), "500 :length");
    assert_eq!(summary(call::<(Id, Id)>("/{a}", "/1").await), "500 :length");
    assert_eq!(
        summary(call::<Line>("/{id}", "/1").await),
        "500 code:missing"
    );
}

#[tokio::test]
async fn a_flattened_enum_reads_its_parameters() {
    #[boundary(tag = "by", content = "key", rename_all = "lowercase")]
    enum Lookup {
        Id(u8),
        Name(String),
    }
    #[boundary]
    struct Wanted {
        #[field(flatten)]
        lookup: Lookup,
    }
    assert_eq!(
        call::<Wanted>("/{shop}/{by}/{key}", "/x/id/7").await,
        (200, json!({"by": "id", "key": 7}))
    );
}
