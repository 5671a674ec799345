//! The routes, and their OpenAPI document.

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::map_response;
use axum::routing::get;
use jiff::Timestamp;
use typefence::Errors;
use typefence::axum::{Json, Path, Query, Rejection, problem_details};
use typefence::serde_json::json;
use typefence_utoipa::{InPath, Output, ProblemDetails};
use utoipa::{IntoResponses, OpenApi};
use uuid::Uuid;

use crate::store::{Failure, Store};
use crate::types::{Details, DetailsPartial, Filter, Key, Order, OrderFields};

#[derive(OpenApi)]
#[openapi(paths(create, list, read, change), components(schemas(ProblemDetails)))]
struct Document;

/// The request is refused.
#[derive(IntoResponses)]
#[response(status = "4XX", content_type = "application/problem+json")]
struct Refusal(#[allow(dead_code)] ProblemDetails);

/// The whole service. Its document is at `/openapi.json`.
pub fn router(store: Store) -> Router {
    Router::new()
        .route("/orders", get(list).post(create))
        .route("/orders/{id}", get(read).patch(change))
        .route(
            "/openapi.json",
            get(async || Json(json!(Document::openapi()))),
        )
        .layer(map_response(problem_details))
        .with_state(store)
}

/// Places an order.
#[utoipa::path(
    post, path = "/orders", request_body = Details,
    responses((status = 201, description = "The new order.", body = Output<Order>), Refusal),
)]
async fn create(
    State(store): State<Store>,
    Json(details): Json<Details>,
) -> Result<(StatusCode, Json<Order>), Rejection> {
    let order = Order::new(OrderFields::new(Uuid::new_v4(), Timestamp::now(), details))?;
    Ok((StatusCode::CREATED, Json(store.create(&order).await?)))
}

/// Lists orders, the newest first.
#[utoipa::path(
    get, path = "/orders", params(Filter),
    responses((status = 200, description = "The orders.", body = Output<Vec<Order>>), Refusal),
)]
async fn list(
    State(store): State<Store>,
    Query(filter): Query<Filter>,
) -> Result<Json<Vec<Order>>, Rejection> {
    Ok(Json(store.list(&filter).await?))
}

/// Reads an order.
#[utoipa::path(
    get, path = "/orders/{id}", params(InPath<Key>),
    responses((status = 200, description = "The order.", body = Output<Order>), Refusal),
)]
async fn read(State(store): State<Store>, Path(key): Path<Key>) -> Result<Json<Order>, Rejection> {
    Ok(Json(store.read(key.id).await?))
}

/// Changes the fields that are sent. A change that would leave the order invalid gets a 409.
#[utoipa::path(
    patch, path = "/orders/{id}", params(InPath<Key>), request_body = DetailsPartial,
    responses((status = 200, description = "The changed order.", body = Output<Order>), Refusal),
)]
async fn change(
    State(store): State<Store>,
    Path(key): Path<Key>,
    Json(change): Json<DetailsPartial>,
) -> Result<Json<Order>, Rejection> {
    Ok(Json(store.change(key.id, change).await?))
}

impl From<Failure> for Rejection {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotFound => Self::new(
                StatusCode::NOT_FOUND,
                Errors::custom("names no order").at("id"),
            ),
            Failure::Conflict(errors) => Self::new(StatusCode::CONFLICT, errors),
            Failure::Unstorable(errors) => errors.into(),
            Failure::Database(error) => {
                // The client is not told what the database holds.
                eprintln!("{error}");
                let errors = Errors::custom("the database failed");
                Self::new(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    errors.with_heading("The request failed"),
                )
            }
        }
    }
}
