//! The files of the page.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::IntoResponse;

use crate::request::Fault;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub async fn file(method: Method, uri: Uri) -> Result<impl IntoResponse, Fault> {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let file = Page::get(path).ok_or_else(|| Fault::new(StatusCode::NOT_FOUND, "there is no such file or route"))?;
    if method != Method::GET && method != Method::HEAD {
        return Err(wrong_method().await);
    }
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.data))
}

pub async fn wrong_method() -> Fault {
    Fault::new(StatusCode::METHOD_NOT_ALLOWED, "routes under /api take POST, and files take GET")
}
