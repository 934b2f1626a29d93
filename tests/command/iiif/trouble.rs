//! Servers that are slow, busy, faulty or down.

use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use super::build;
use super::server::{Server, Trouble};
use crate::workspace::Workspace;

fn status(status: u16) -> Option<Trouble> {
    Some(Trouble::Status(status, String::new()))
}

#[test]
fn a_server_that_is_slow_and_fails_at_times_gives_the_same_site_over_few_connections() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let book = server.put("/book", server.manifest("Book", 0..9));
    workspace.run(&build(&book).replace("site", "clean --cache other"));
    server.asked();
    let mut faults =
        [status(500), Some(Trouble::HangUp), status(503), Some(Trouble::CutShort), status(429)]
            .into_iter()
            .cycle();
    server.misbehave(move |_, before| {
        if before == 0 { faults.next()? } else { Some(Trouble::Slow(Duration::from_millis(40))) }
    });
    workspace.run(&format!("{} --strict", build(&book)));
    assert!(workspace.files("site") == workspace.files("clean"));
    assert!(server.state().most_open <= 3);
    assert_eq!(server.asked().len(), 2 * (1 + 2 * 9));
}

#[test]
fn it_waits_as_long_as_it_is_told_to_in_seconds_or_by_the_servers_clock() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let by_date =
        "Date: Sun, 06 Nov 1994 08:49:37 GMT\r\nRetry-After: Sun, 06 Nov 1994 08:49:38 GMT\r\n";
    server.misbehave(move |path, before| match (path, before) {
        ("/book", 0) => Some(Trouble::Status(429, "Retry-After: 1\r\n".into())),
        ("/book", 1) => Some(Trouble::Status(503, by_date.into())),
        _ => None,
    });
    let build = build(&server.put("/book", server.manifest("Book", 0..1)));
    workspace.run(&build);
    let log = server.state().log.clone();
    assert!(log[..3].array_windows().all(|[a, b]| b.time - a.time >= Duration::from_secs(1)));

    server.misbehave(|_, _| Some(Trouble::Status(429, "Retry-After: 86400\r\n".into())));
    workspace.refuses(&build, "asks to be left alone for 86400 s");
}

#[test]
fn a_picture_that_cannot_be_had_is_named_and_skipped_and_asked_for_again() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let build = build(&server.put("/book", server.manifest("Book", 0..4)));
    server.misbehave(|path, _| match path.split_at(3) {
        ("/0/", _) => status(403),
        ("/1/", file) if file != "info.json" => Some(Trouble::Body("<html>Sign in</html>")),
        // The manifest says enough.
        ("/2/", "info.json") => status(404),
        _ => None,
    });
    workspace.refuses(&format!("{build} --strict"), "2 files skipped");
    let printed = workspace.run(&build);
    assert!(
        printed.contains(&format!(
            "Skipped 0001.jpg: {}/0/full/max/0/default.jpg: the server answers 403",
            server.url
        )),
        "{printed}"
    );
    assert!(printed.contains("Skipped 0002.jpg: "), "{printed}");
    assert_eq!(workspace.indexed(), ["0003.jpg", "0004.jpg"]);

    server.misbehave(|_, _| None);
    server.asked();
    workspace.run(&build);
    assert_eq!((workspace.indexed().len(), server.asked().len()), (4, 1 + 2 * 2));
}

#[test]
fn an_images_own_file_stands_in_for_a_service_that_is_down() {
    let (server, service, workspace) =
        (Server::start(), Server::start(), Workspace::with_pictures(0));
    let mut manifest = service.manifest("Book", 0..1);
    server.service(0, 3);
    manifest["items"][0]["items"][0]["items"][0]["body"]["id"] = "/0/full/max/0/default.jpg".into();
    service.misbehave(|_, _| Some(Trouble::Status(503, "Retry-After: 3600\r\n".into())));
    workspace.run(&build(&server.put("/book", manifest)));
    assert_eq!(service.asked(), ["503 /0/info.json"]);
}

#[test]
fn a_server_that_is_down_takes_nothing_out_of_the_site() {
    let (server, images, workspace) =
        (Server::start(), Server::start(), Workspace::with_pictures(0));
    let mut manifest = server.manifest("Book", 0..3);
    let hosted_elsewhere = images.manifest("", 3..5)["items"].as_array().unwrap().clone();
    manifest["items"].as_array_mut().unwrap().extend(hosted_elsewhere);
    let build = build(&server.put("/book", manifest));
    workspace.run(&build);
    let site = workspace.files("site");

    images.misbehave(|_, _| Some(Trouble::Status(503, "Retry-After: 3600\r\n".into())));
    workspace.run(&build);
    workspace.refuses(&format!("{build} --cache empty"), "would remove 2 of the 5 pictures");
    server.misbehave(|_, _| Some(Trouble::HangUp));
    workspace.refuses(&build, "/book: the server cannot be reached");
    assert!(workspace.files("site") == site);
}

#[test]
fn an_interrupted_build_goes_on_where_it_was() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let build = build(&server.put("/book", server.manifest("Book", 0..9)));
    let (tell, stalls) = mpsc::channel();
    let mut pictures = 0;
    server.misbehave(move |path, _| {
        pictures += usize::from(path.ends_with(".jpg"));
        (pictures > 4).then(|| tell.send(())).map(|_| Trouble::Slow(Duration::from_secs(20)))
    });
    let mut child = workspace.command(&build).stdout(Stdio::null()).spawn().unwrap();
    // Each of the connections has then finished with its last picture.
    stalls.iter().take(3).for_each(drop);
    child.kill().unwrap();
    child.wait().unwrap();

    server.misbehave(|_, _| None);
    assert!(workspace.run(&build).contains("fetched 5 pictures"));
    assert_eq!(workspace.indexed().len(), 9);
}
