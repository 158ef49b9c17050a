//! A route of the JSON API, a space and a body. No socket is opened.
#![no_main]

use axum::body::Body;
use axum::http::Request;
use tower_service::Service;

thread_local! {
    static RUNTIME: tokio::runtime::Runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    static ROUTES: axum::Router = sprague_web::routes(&sprague_fuzz::budget(), sprague::Solver::new);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((route, body)) = text.split_once(' ') else { return };
    let request = Request::post(format!("/api/{route}")).header("content-type", "application/json");
    let Ok(request) = request.body(Body::from(body.to_owned())) else { return };
    let Ok(response) = RUNTIME.with(|runtime| runtime.block_on(ROUTES.with(Clone::clone).call(request)));
    assert!(!response.status().is_server_error());
});
