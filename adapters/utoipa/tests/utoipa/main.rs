//! Whole documents from utoipa's macros, checked by an independent validator.

mod components;
mod derives;
mod laws;
mod parameters;
mod types;

use typefence::serde_json::{Value, json};

/// The document of one operation, which is described as in `#[utoipa::path]`.
macro_rules! document {
    ($($operation:tt)*) => {{
        #[utoipa::path(post, path = "/", $($operation)*)]
        #[allow(dead_code)]
        fn operation() {}

        #[derive(utoipa::OpenApi)]
        #[openapi(paths(operation))]
        struct Api;

        typefence::serde_json::json!(<Api as utoipa::OpenApi>::openapi())
    }};
}
use document;

const REQUEST: &str = "/paths/~1/post/requestBody/content/application~1json/schema";
const RESPONSE: &str = "/paths/~1/post/responses/200/content/application~1json/schema";

/// It cannot be built if a reference leads nowhere.
fn validator(document: &Value, pointer: &str) -> jsonschema::Validator {
    let schema = document.pointer(pointer).unwrap();
    let whole = json!({ "allOf": [schema], "components": document["components"] });
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    options.build(&whole).unwrap()
}
