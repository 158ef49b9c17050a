//! What all routes share: JSON bodies, errors, and work that must not hold up the socket.

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sprague::{Convention, ParseError};

/// The largest body.
pub const MOST_BYTES: usize = 1 << 20;

pub type Answer = Result<Json<Value>, Fault>;

/// Why a request gets no answer.
#[derive(Debug)]
pub struct Fault {
    status: StatusCode,
    cause: String,
}

impl Fault {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }

    /// The body has the right form, but says something impossible.
    pub fn bad(cause: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"error": self.cause}))).into_response()
    }
}

/// A JSON body, whose faults are reported as JSON too.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Fault;

    async fn from_request(request: Request, state: &S) -> Result<Self, Fault> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Self(body)),
            Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Fault::new(rejection.status(), format!("a body may have up to {MOST_BYTES} bytes")))
            }
            Err(rejection) => Err(Fault::new(rejection.status(), rejection.body_text())),
        }
    }
}

/// An error in a text as one sentence, with the words that caused it.
pub fn in_words(text: &str, error: &ParseError) -> String {
    let cause: String = text.get(error.span()).unwrap_or_default().trim().chars().take(40).collect();
    let place = if cause.is_empty() { String::new() } else { format!(" (at `{cause}`)") };
    format!("{error}{place}{}", error.help().map_or(String::new(), |help| format!("; {help}")))
}

/// The answer to something that a player may well try, and that the rules or a limit turn down.
pub fn refused(reason: impl ToString) -> Json<Value> {
    Json(json!({"refused": reason.to_string()}))
}

pub fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

/// Does work on another thread.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

/// What is said of an error that no request should be able to cause.
pub fn failed(_cause: impl std::error::Error) -> Fault {
    Fault::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; please report this request")
}
