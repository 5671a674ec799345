//! The service through its router. The PostgreSQL test is ignored unless asked for, and needs a
//! `DATABASE_URL`.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use orders::store::Store;
use orders::types::{Details, DetailsPartial, Filter, Order};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use tower::ServiceExt;
use typefence::Boundary;
use typefence::serde_json::{self, Value, json};
use typefence_proptest::{any, invalid};
use typefence_typescript::Module;

async fn send(app: &Router, method: &str, uri: &str, body: &Value) -> (u16, Value) {
    let request = Request::builder().method(method).uri(uri);
    let request = request.header("content-type", "application/json");
    let request = request.body(Body::from(body.to_string())).unwrap();
    let response = app.clone().oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, serde_json::from_slice(&body).unwrap())
}

fn samples<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    let sample = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..50).map(sample).collect()
}

async fn an_order_is_placed_changed_and_listed(app: &Router) {
    let customer = format!("{}@shop.example", uuid::Uuid::new_v4());
    let sent = json!({
        "customer": customer, "delivery": {"kind": "pickup"}, "note": "'; DROP TABLE orders; --",
        "lines": [{"sku": "TEA-1", "quantity": 3, "unit_cents": 250}],
    });
    let (status, order) = send(app, "POST", "/orders", &sent).await;
    assert_eq!(
        (status, &order["total"], &order["note"]),
        (201, &json!("7.50"), &sent["note"])
    );
    let uri = format!("/orders/{}", order["id"].as_str().unwrap());

    let (status, refusal) = send(app, "PATCH", &uri, &json!({"status": "shipped"})).await;
    assert_eq!(
        (status, &refusal["problems"][0]["path"]),
        (409, &json!("tracking_code"))
    );
    assert_eq!(
        send(app, "GET", &uri, &Value::Null).await,
        (200, order.clone())
    );

    let change = json!({"status": "shipped", "tracking_code": "AB123456", "note": null});
    let (status, changed) = send(app, "PATCH", &uri, &change).await;
    assert_eq!(
        (status, &changed["note"], &changed["lines"]),
        (200, &Value::Null, &order["lines"])
    );

    let since = format!("since={}", order["placed"].as_str().unwrap());
    for (filter, is_listed) in [
        ("status=shipped", true),
        ("status=open", false),
        (&since, true),
        ("since=9000-01-01T00:00:00Z", false),
        ("offset=1", false),
    ] {
        let uri = format!("/orders?customer={customer}&{filter}");
        let expected = Value::from_iter(is_listed.then(|| changed.clone()));
        assert_eq!(
            send(app, "GET", &uri, &Value::Null).await,
            (200, expected),
            "{filter}"
        );
    }
    let unknown = format!("/orders/{}", uuid::Uuid::nil());
    assert_eq!(send(app, "PATCH", &unknown, &json!({})).await.0, 404);
}

async fn generated_orders_are_stored_or_refused(app: &Router, stores_nul: bool) {
    for details in samples(any::<Details>()) {
        let sent = json!(details);
        let (status, body) = send(app, "POST", "/orders", &sent).await;
        if !stores_nul && sent.to_string().contains(r"\u0000") {
            assert_eq!(status, 422, "{body}");
        } else {
            assert_eq!(Order::from_value(&body).unwrap().details, details);
        }
    }
    for (sent, path) in samples(invalid::<Details>()) {
        let (status, body) = send(app, "POST", "/orders", &sent).await;
        assert_eq!(
            (status, &body["problems"][0]["pointer"]),
            (422, &json!(path.pointer()))
        );
    }
}

#[tokio::test]
async fn on_sqlite() {
    let app = orders::api::router(Store::open("sqlite::memory:").await.unwrap());
    an_order_is_placed_changed_and_listed(&app).await;
    generated_orders_are_stored_or_refused(&app, true).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    let url = std::env::var("DATABASE_URL").unwrap();
    let app = orders::api::router(Store::open(&url).await.unwrap());
    an_order_is_placed_changed_and_listed(&app).await;
    generated_orders_are_stored_or_refused(&app, false).await;
}

#[test]
fn the_typescript_module_is_fresh() -> Result<(), typefence::Errors> {
    let module = Module::new()
        .add::<Order>()
        .add::<DetailsPartial>()
        .add::<Filter>();
    module.check("web/api.ts")
}
