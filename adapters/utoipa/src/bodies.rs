//! The bodies of responses.

use std::marker::PhantomData;

use typefence::schemars::JsonSchema;
use typefence::serde_json::{Value, json};
use typefence::{Boundary, Errors};
use utoipa::__dev::ComposeSchema;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::components::Description;
use crate::{convert, keywords};

/// Describes what is written for a `T`, as in `body = Output<Order>`. `T` alone describes what is
/// read.
///
/// Here a field with a default is required, a computed one has its type, a `write_only` one is
/// absent, and a secret is its mask.
#[derive(Debug)]
pub struct Output<T>(PhantomData<T>);

impl<T: Boundary> ComposeSchema for Output<T> {
    fn compose(_: Vec<RefOr<Schema>>) -> RefOr<Schema> {
        Description::of_output::<T>().schema()
    }
}

impl<T: Boundary> ToSchema for Output<T> {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.extend(Description::of_output::<T>().components());
    }
}

/// Describes serialized [`Errors`], which is how `typefence::axum` refuses a request.
#[derive(Debug)]
#[non_exhaustive]
pub struct ErrorBody;

impl ComposeSchema for ErrorBody {
    fn compose(_: Vec<RefOr<Schema>>) -> RefOr<Schema> {
        RefOr::T(convert::schema(errors()))
    }
}

impl ToSchema for ErrorBody {}

/// Describes [`Errors::problem_details`], the body of an `application/problem+json` response.
#[derive(Debug)]
#[non_exhaustive]
pub struct ProblemDetails;

impl ComposeSchema for ProblemDetails {
    fn compose(_: Vec<RefOr<Schema>>) -> RefOr<Schema> {
        let shared = &errors()["properties"];
        RefOr::T(convert::schema(json!({
            "description": "Everything that is wrong with the request, as RFC 9457 lays it out.",
            "type": "object",
            "properties": {
                "type": { "type": "string", "format": "uri-reference" },
                "title": { "type": "string", "description": "The phrase of the status." },
                "status": { "type": "integer" },
                "detail": shared["error"],
                "problems": shared["problems"],
                "omitted": shared["omitted"],
            },
            "required": ["type", "title", "status", "detail", "problems"],
        })))
    }
}

impl ToSchema for ProblemDetails {}

/// One problem is written in place, since its name, `Error`, would often clash with a user's.
fn errors() -> Value {
    let settings = keywords::settings().with(|settings| settings.inline_subschemas = true);
    Errors::json_schema(&mut settings.into_generator()).to_value()
}
