//! `patchfind serve` and `patchfind demo`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;
use std::process::{Child, Command, Stdio};

use crate::workspace::Workspace;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(workspace: &Workspace, arguments: &str) -> Self {
        Self::spawn(workspace.command(arguments))
    }

    fn spawn(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.split_once("http://")?.1.split_once('/')?.0.into()));
        Self { process, address: address.unwrap() }
    }

    fn ask(&self, request: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into()
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}"), &self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_site_is_served_on_loopback_with_the_right_types() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    workspace.write("site/opening hours.txt", "9 to 5");
    let server = Server::start(&workspace, "serve site --port 0");
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/?from=mail").contains("<patch-find"));
    assert!(server.get("/patchfind/wasm/patchfind_bg.wasm").contains("application/wasm"));
    assert!(server.get("/opening%20hours.txt").ends_with("9 to 5"));
    assert!(server.ask("POST /", "localhost").starts_with("HTTP/1.1 405"));

    let (_, port) = server.address.split_once(':').unwrap();
    workspace.refuses(&format!("serve site --port {port}"), "cannot listen on port");
    workspace.refuses("serve pictures", "is not a site");
}

#[test]
fn a_range_of_a_file_is_served() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    workspace.write("site/digits.bin", "0123456789");
    let server = Server::start(&workspace, "serve site --port 0");
    let range =
        |range| server.ask("GET /digits.bin", &format!("localhost\r\nRange: bytes={range}"));
    let part = range("2-5");
    assert!(part.starts_with("HTTP/1.1 206") && part.ends_with("\r\n\r\n2345"), "{part}");
    assert!(part.contains("content-range: bytes 2-5/10"), "{part}");
    assert!(range("10-11").starts_with("HTTP/1.1 416"));
}

#[test]
fn nothing_outside_the_site_is_served() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    workspace.write("secret.txt", "secret");
    workspace.write("site/.env", "secret");
    symlink("../secret.txt", workspace.path("site/link.txt")).unwrap();
    let server = Server::start(&workspace, "serve site --port 0");
    let absolute = format!("/{}", workspace.path("secret.txt").display());
    for path in [
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "/..%2fsecret.txt",
        "/link.txt",
        "/.env",
        "/%00",
        &absolute,
    ] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(server.ask("GET /", "rebound.example").starts_with("HTTP/1.1 403"));
}

#[test]
fn the_server_outlasts_more_connections_than_it_may_have_open() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    let server = Server::spawn(workspace.limited("ulimit -n 32", "serve site --port 0"));
    let mut crowd: Vec<_> = (0..64).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    // By the time of this answer, the server has taken all the connections that it can.
    write!(crowd[0], "POST / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    crowd[0].read_exact(&mut [0]).unwrap();
    drop(crowd);
    assert!(server.get("/").contains("<patch-find"));
}

#[test]
fn the_demo_draws_builds_and_serves_a_few_hundred_pictures() {
    let workspace = Workspace::with_pictures(0);
    let server = Server::start(&workspace, "demo --port 0 --out .");
    assert!(server.get("/").contains("Tiles, weaves and stone"));
    assert!(workspace.indexed().len() >= 200);
    assert!(workspace.search("probe.png")[0]["title"].is_string());
}
