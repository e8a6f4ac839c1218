//! Serves the editor over HTTP, to its own page and to nothing else.
//!
//! It listens on loopback only. Every path begins with a random token, which keeps out other users and other pages.
//! The check of `Host` keeps out a site whose name was pointed at this machine, and that of `Origin` all other sites.

mod folder;

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HOST, HeaderName, HeaderValue, ORIGIN};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;

pub use self::folder::Folder;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::editor::{Editor, Refusal, page};

/// Room for an upload of 64 MiB in Base64.
const MOST_BYTES: usize = 96 << 20;

/// As much as the main thread has, on which the other commands read and solve.
const STACK_BYTES: usize = 8 << 20;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

type Reply = Response<Full<Bytes>>;

pub struct Server {
    listener: TcpListener,
    port: u16,
    token: String,
}

impl Server {
    /// With a `port` of 0, the system chooses one.
    pub fn bind(port: u16) -> Result<Self> {
        let failed = |error| Failure::io(&format!("listen on port {port}"), &error);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Failure::new(format!("cannot make a token: {error}")))?;
        let port = listener.local_addr().map_err(failed)?.port();
        Ok(Self { listener, port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Serves until the process is ended.
    pub fn run(self, editor: Editor) -> Result<Outcome> {
        let failed = |error| Failure::io("start the server", &error);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build().map_err(failed)?;
        let site = Arc::new(Site { token: self.token, editor });
        runtime.block_on(async {
            self.listener.set_nonblocking(true).map_err(failed)?;
            let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // Out of file handles, most likely, until a connection closes.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                _ = stream.set_nodelay(true);
                let site = site.clone();
                let service = service_fn(move |request| site.clone().respond(request));
                tokio::spawn(
                    http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
                );
            }
        })
    }
}

struct Site {
    token: String,
    editor: Editor,
}

impl Site {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> std::result::Result<Reply, Infallible> {
        Ok(match (self.admit(&request), request.method()) {
            (Err(cause), _) => refuse(StatusCode::FORBIDDEN, Refusal::new(cause)),
            (Ok("request"), &Method::POST) => self.answer(request.into_body()).await,
            (Ok(path), &Method::GET) if let Some((kind, text)) = page::file(path) => {
                reply(StatusCode::OK, kind, text.into())
            }
            _ => refuse(StatusCode::NOT_FOUND, Refusal::new("the editor has no such page")),
        })
    }

    /// The path after the token, if the request is from the editor's own page.
    fn admit<'a>(&self, request: &'a Request<Incoming>) -> std::result::Result<&'a str, &'static str> {
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header(HOST).unwrap_or_default();
        // Any port will do, so that the editor can be reached through a tunnel.
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        if !["127.0.0.1", "localhost"].contains(&name) {
            return Err("the editor answers only at 127.0.0.1 and localhost");
        }
        if !header(ORIGIN)
            .map_or(request.method() == Method::GET, |origin| origin.strip_prefix("http://") == Some(host))
        {
            return Err("the editor takes requests only from its own page");
        }
        let (token, path) = request.uri().path().trim_start_matches('/').split_once('/').unwrap_or_default();
        // Every byte is compared, so that the time taken tells nothing.
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |all, (given, own)| all | (given ^ own));
        if token.len() != self.token.len() || difference != 0 {
            return Err("this is not the editor's address; open the one that `floorsight edit` printed");
        }
        Ok(path)
    }

    async fn answer(self: Arc<Self>, body: Incoming) -> Reply {
        let too_large =
            || refuse(StatusCode::PAYLOAD_TOO_LARGE, Refusal::new("the request passes the limit of 96 MiB"));
        if body.size_hint().lower() > MOST_BYTES as u64 {
            return too_large();
        }
        let bytes = match Limited::new(body, MOST_BYTES).collect().await {
            Ok(whole) => whole.to_bytes(),
            Err(error) if error.is::<LengthLimitError>() => return too_large(),
            Err(_) => return refuse(StatusCode::BAD_REQUEST, Refusal::new("the request was cut short")),
        };
        match tokio::task::spawn_blocking(move || self.editor.reply(&bytes).map(|answer| answer.to_string())).await {
            Ok(Ok(answer)) => reply(StatusCode::OK, "application/json", answer.into()),
            Ok(Err(refusal)) => refuse(StatusCode::BAD_REQUEST, refusal),
            Err(_) => {
                let refusal = Refusal::new("that failed through a bug in floorsight, and the plan is as it was");
                refuse(StatusCode::INTERNAL_SERVER_ERROR, refusal)
            }
        }
    }
}

fn refuse(status: StatusCode, refusal: Refusal) -> Reply {
    reply(status, "application/json", json!({ "refused": refusal }).to_string().into())
}

fn reply(status: StatusCode, kind: &'static str, content: Bytes) -> Reply {
    let mut reply = Response::new(Full::new(content));
    *reply.status_mut() = status;
    let headers =
        HEADERS.map(|(name, value)| (HeaderName::from_static(name), value)).into_iter().chain([(CONTENT_TYPE, kind)]);
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}
