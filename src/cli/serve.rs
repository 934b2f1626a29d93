//! `patchfind serve`: a site on the loopback address, to try before publishing it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use clap::Args;
use percent_encoding::percent_decode_str;
use tower_http::services::ServeFile;

use super::{assets, disk, terminal};

const USUAL_PORT: u16 = 8080;

/// A data file is read in one piece.
const CHUNK_BYTES: usize = 1 << 20;

#[derive(Args)]
pub struct Arguments {
    /// The folder that `patchfind build` wrote
    site: PathBuf,
    #[command(flatten)]
    port: Port,
}

#[derive(Args)]
pub struct Port {
    /// The port to listen on; 0 takes any free one [default: 8080 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    serve(&arguments.site, &arguments.port)
}

/// Serves a site until the process is stopped.
pub fn serve(site: &Path, port: &Port) -> Result<()> {
    disk::require_site(site)?;
    let root = site.canonicalize()?;
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port.port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on any port")?,
    };
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    terminal::say(format_args!("Serving {} at http://{address}/ (Ctrl-C stops)", site.display()))?;

    Ok(runtime.block_on(async {
        // Without this, the end of each small file waits 40 ms for an ACK.
        let listener =
            tokio::net::TcpListener::from_std(listener)?.tap_io(|it| _ = it.set_nodelay(true));
        axum::serve(listener, Router::new().fallback(answer).with_state(root)).await
    })?)
}

async fn answer(State(root): State<PathBuf>, request: Request) -> Response {
    if !is_addressed_to_loopback(&request) {
        let why = "this server answers only to localhost and 127.0.0.1";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let Ok(file) = locate(&root, request.uri().path()) else {
        return (StatusCode::NOT_FOUND, "not found").into_response();
    };
    match ServeFile::new(file).with_buf_chunk_size(CHUNK_BYTES).try_call(request).await {
        Ok(response) => ([(header::CACHE_CONTROL, "no-cache")], response).into_response(),
        // As at the limit of open files, which passes.
        Err(cause) => (StatusCode::SERVICE_UNAVAILABLE, cause.to_string()).into_response(),
    }
}

/// A web page can point a name of its own at 127.0.0.1, and would then be let to read the site.
fn is_addressed_to_loopback(request: &Request) -> bool {
    request.headers().get_all(header::HOST).iter().all(|host| {
        let name = host.to_str().unwrap_or_default().split(':').next().unwrap_or_default();
        let name = name.to_lowercase();
        name == "127.0.0.1" || name == "localhost" || name.ends_with(".localhost")
    })
}

/// The file that a URL's path names, if it is not hidden and, with links followed, lies within the
/// site.
fn locate(root: &Path, url_path: &str) -> io::Result<PathBuf> {
    let path = percent_decode_str(url_path).decode_utf8_lossy();
    let relative = Path::new(path.trim_start_matches('/'));
    let is_plain = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    if !relative.components().all(is_plain) {
        return Err(io::ErrorKind::NotFound.into());
    }
    let mut path = root.join(relative);
    if path.is_dir() {
        path.push(assets::PAGE);
    }
    let real = path.canonicalize()?;
    if !real.starts_with(root) || !real.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(path)
}
