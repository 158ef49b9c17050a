//! Keeps other sites from using the server through a visitor's browser.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::request::Fault;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn check(State(names): State<Arc<Vec<String>>>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), &names) {
        Some(cause) => Fault::new(StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Another site can point a name of its own at this machine, but it cannot own an address.
fn objection(headers: &HeaderMap, names: &[String]) -> Option<&'static str> {
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let is_ours = |authority: Authority| {
        let name = authority.host();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || names.iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    let is_same = |origin: &str| origin.split_once("://").is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(host));
    if !host.parse().is_ok_and(is_ours) {
        Some("the Host header is not a name of this server; use its address, or give the name to --host")
    } else if !text(header::ORIGIN).is_none_or(is_same) {
        Some("the Origin header is that of another site")
    } else {
        None
    }
}
