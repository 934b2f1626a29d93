//! A IIIF server on this machine, which a test can make slow, busy or broken.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use patchfind::index::Hash;
use patchfind::picture::encode_jpeg;
use serde_json::{Value, json};

use crate::drawing::patchwork;

/// What the server does in place of answering as it should.
#[derive(Clone)]
pub enum Trouble {
    /// A status, and any further lines of the head.
    Status(u16, String),
    Body(&'static str),
    /// A length that the body does not have.
    Claim(usize),
    Slow(Duration),
    HangUp,
    CutShort,
}

#[derive(Clone)]
pub struct Request {
    pub path: String,
    /// In lower case.
    pub head: String,
    pub time: Instant,
    pub status: u16,
}

/// Is asked with a request's path, and how many came for that path before it.
type Rule = Box<dyn FnMut(&str, usize) -> Option<Trouble> + Send>;

#[derive(Default)]
pub struct State {
    files: HashMap<String, Vec<u8>>,
    rule: Option<Rule>,
    pub log: Vec<Request>,
    open: usize,
    pub most_open: usize,
}

pub struct Server {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let state = server.state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                thread::spawn(move || answer(&stream, &state));
            }
        });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// Serves a document, and returns its address.
    pub fn put(&self, path: &str, document: impl ToString) -> String {
        self.state().files.insert(path.into(), document.to_string().into());
        format!("{}{path}", self.url)
    }

    pub fn misbehave(&self, rule: impl FnMut(&str, usize) -> Option<Trouble> + Send + 'static) {
        self.state().rule = Some(Box::new(rule));
    }

    /// The requests since the last call, as `STATUS PATH`, in order of path.
    pub fn asked(&self) -> Vec<String> {
        let mut log = std::mem::take(&mut self.state().log);
        log.sort_by(|a, b| a.path.cmp(&b.path));
        log.iter().map(|it| format!("{} {}", it.status, it.path)).collect()
    }

    /// Serves the picture of a seed at level 0, as a tenth of its original. Returns its service.
    pub fn service(&self, seed: u64, version: u8) -> Value {
        let context = format!("http://iiif.io/api/image/{version}/context.json");
        let (id, sizes) = (format!("{}/{seed}", self.url), json!([{"width": 240, "height": 160}]));
        let info = json!({"@context": context, "profile": "level0", "width": 2400, "height": 1600, "sizes": sizes});
        self.put(&format!("/{seed}/info.json"), info);
        let whole = if version == 3 { "max" } else { "full" };
        let jpeg = encode_jpeg(&patchwork(seed, 240, 160), 95);
        self.state().files.insert(format!("/{seed}/full/{whole}/0/default.jpg"), jpeg);
        json!({"@id": id, "@context": context, "profile": "level0"})
    }

    /// A manifest of Presentation 3 with a canvas for each seed.
    pub fn manifest(&self, label: &str, seeds: impl IntoIterator<Item = u64>) -> Value {
        let canvas = |seed| {
            let body = json!({"type": "Image", "service": [self.service(seed, 3)]});
            let page = json!({"type": "AnnotationPage", "items": [{"motivation": "painting", "body": body}]});
            json!({"type": "Canvas", "label": {"none": [format!("p. {seed}")]}, "items": [page]})
        };
        json!({"type": "Manifest", "label": {"en": [label]}, "items": Vec::from_iter(seeds.into_iter().map(canvas))})
    }
}

fn answer(mut stream: &TcpStream, state: &Mutex<State>) {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
    let (path, head) = (head.split(' ').nth(1).unwrap_or_default().to_owned(), head.to_lowercase());

    let mut locked = state.lock().unwrap();
    let before = locked.log.iter().filter(|it| it.path == path).count();
    let trouble = locked.rule.as_mut().and_then(|rule| rule(&path, before));
    let file = locked.files.get(&path).cloned();
    let tag = format!("\"{}\"", Hash::of(file.as_deref().unwrap_or_default()));
    let (status, lines, body) = match (&trouble, file) {
        (Some(Trouble::Status(status, lines)), _) => (*status, lines.clone(), Vec::new()),
        (Some(Trouble::Body(body)), _) => (200, String::new(), body.as_bytes().to_vec()),
        (_, Some(_)) if head.contains(&tag) => (304, String::new(), Vec::new()),
        (_, Some(file)) => (200, format!("ETag: {tag}\r\n"), file),
        (_, None) => (404, String::new(), Vec::new()),
    };
    locked.log.push(Request { path, head, time: Instant::now(), status });
    locked.open += 1;
    locked.most_open = locked.most_open.max(locked.open);
    drop(locked);

    let length = if let Some(Trouble::Claim(length)) = trouble { length } else { body.len() };
    let head = format!(
        "HTTP/1.1 {status} X\r\n{lines}Connection: close\r\nContent-Length: {length}\r\n\r\n"
    );
    let mut bytes = [head.as_bytes(), &body].concat();
    match trouble {
        Some(Trouble::Slow(delay)) => thread::sleep(delay),
        Some(Trouble::HangUp) => bytes.clear(),
        Some(Trouble::CutShort) => bytes.truncate(bytes.len() - body.len() / 2),
        _ => {}
    }
    state.lock().unwrap().open -= 1;
    _ = stream.write_all(&bytes);
}
