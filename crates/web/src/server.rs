//! The socket and the table of routes.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use axum::{Router, middleware};
use sprague::{Budget, Solver};

use crate::engines::Engines;
use crate::request::MOST_BYTES;
use crate::{board, guard, page, questions};

/// Each engine takes one of these threads at most, and drawing has the rest.
const MOST_BUSY_THREADS: usize = 8;
/// How often the interrupt is looked at.
const WATCH: Duration = Duration::from_millis(100);

/// A server that has its socket, and has not yet started to answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    names: Vec<String>,
}

impl Server {
    /// Takes a port on an address or a name of this machine. Port 0 is any free one.
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let host = host.trim().trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener, names: vec!["localhost".to_owned(), host.to_owned()] })
    }

    /// Also accepts requests for this name of the machine, unless it listens on loopback alone.
    pub fn answer_to(&mut self, name: &str) {
        if !self.address.ip().is_loopback() {
            self.names.extend([name.to_owned(), format!("{name}.local")]);
        }
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
        format!("http://{}/", SocketAddr::new(ip, self.address.port()))
    }

    /// Answers until the budget is interrupted. Its time limit is for each question, and `solver` is given shares of it.
    pub fn run(self, budget: &Budget, solver: impl Fn(Budget) -> Solver) -> io::Result<()> {
        let routes = routes(budget, solver).layer(middleware::from_fn_with_state(Arc::new(self.names), guard::check));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.max_blocking_threads(MOST_BUSY_THREADS).enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(axum::serve(listener, routes).into_future());
            while !budget.interrupt.is_raised() {
                tokio::time::sleep(WATCH).await;
            }
            Ok(())
        })
    }
}

/// Every route, without the guard against other sites.
#[doc(hidden)]
pub fn routes(budget: &Budget, solver: impl Fn(Budget) -> Solver) -> Router {
    Router::new()
        .route("/api/solve", post(questions::solve))
        .route("/api/explain", post(questions::explain))
        .route("/api/table", post(questions::table))
        .route("/api/plot", post(questions::plot))
        .route("/api/graph", post(questions::graph))
        .route("/api/play", post(questions::play))
        .route("/api/choose", post(questions::choose))
        .route("/api/check", post(questions::check))
        .route("/api/board", post(board::show))
        .route("/api/board/move", post(board::make_move))
        .route("/api/board/ways", post(board::ways))
        .route("/api/board/reply", post(board::reply))
        .route("/api/board/lands", post(board::lands))
        .route("/api/board/svg", post(board::svg))
        .route("/api/board/record", post(board::record))
        .method_not_allowed_fallback(page::wrong_method)
        .fallback(page::file)
        .with_state(Arc::new(Engines::new(budget, solver)))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
}
