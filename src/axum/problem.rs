use axum::http::HeaderValue;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::Response;

use super::Rejection;

/// Middleware that answers each [`Rejection`] as `application/problem+json` (RFC 9457).
///
/// Other responses pass unchanged. Add it before any layer that encodes the body.
///
/// ```
/// use axum::{Router, middleware::map_response, routing::post};
/// use typefence::axum::{Json, problem_details};
///
/// let app: Router = Router::new()
///     .route("/ports", post(async |ports: Json<Vec<u16>>| ports))
///     .layer(map_response(problem_details));
/// ```
pub async fn problem_details(mut response: Response) -> Response {
    let Some(rejection) = response.extensions().get::<Rejection>() else {
        return response;
    };
    let details = rejection
        .errors()
        .problem_details(response.status().as_u16());
    *response.body_mut() = details.to_string().into();
    let headers = response.headers_mut();
    headers.insert(
        CONTENT_TYPE,
        HeaderValue::from_static("application/problem+json"),
    );
    // An inner router may have measured the former body.
    headers.remove(CONTENT_LENGTH);
    response
}
