//! The web page, embedded, and the JSON routes behind it. `docs/web.md` describes both.
//!
//! The server holds no game: each request brings its own. Only the solvers' tables outlive a request.

mod board;
mod engines;
mod guard;
mod page;
mod questions;
mod request;
mod server;
mod strength;

pub use server::{Server, routes};
