//! Building from IIIF manifests and collections.

mod server;
mod trouble;

use serde_json::{Value, json};

use self::server::Server;
use crate::workspace::{Workspace, paths};

fn build(source: &str) -> String {
    format!("build {source} --out site --method similar --method detail")
}

fn collection(label: &str, members: &[&str]) -> Value {
    let members = Vec::from_iter(members.iter().map(|id| json!({"id": id, "type": "Manifest"})));
    json!({"type": "Collection", "label": {"en": [label]}, "items": members})
}

#[test]
fn a_manifest_of_version_3_gives_titles_links_credits_and_boxes_in_the_originals_pixels() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(3));
    let mut manifest = server.manifest("Pattern book", 0..3);
    manifest["homepage"] = json!([{"id": "https://example.org/book", "type": "Text"}]);
    manifest["requiredStatement"] =
        json!({"label": {"en": ["Held by"]}, "value": {"en": ["<p>The <b>Archive</b></p>"]}});
    manifest["metadata"] = json!([
        {"label": {"en": ["Date"]}, "value": {"none": ["1890"]}},
        {"label": {"en": ["Donor"]}, "value": {"none": ["Private"]}},
    ]);
    let build = build(&server.put("/book", manifest));
    let printed = workspace.run(&format!("{build} --facet date"));
    assert!(
        printed.contains("Read 1 manifest with 3 canvases, and fetched 3 pictures"),
        "{printed}"
    );

    let matches = workspace.search("pictures/1.png --region 40,30,120,90 --collapse");
    assert_eq!((matches.len(), &matches[0]["path"]), (3, &json!("0002.jpg")));
    assert_eq!(matches[0]["title"], "Pattern book: p. 1");
    assert_eq!(matches[0]["url"], "https://example.org/book");
    let mut edges = matches[0]["box"].as_array().unwrap().iter().zip([400, 300, 1200, 900]);
    assert!(
        edges.all(|(found, right)| found.as_u64().unwrap().abs_diff(right) < 40),
        "{}",
        matches[0]
    );
    assert!(workspace.read("site/index.html").contains("<title>Pattern book"));
    assert!(workspace.read("site/patchfind/index.json").contains(r#""credits":["The Archive"]"#));
    assert_eq!(workspace.search("--words pattern --facet Date=1890").len(), 3);
    assert_eq!(workspace.search("--words private").len(), 0);
    assert!(server.state().log.iter().all(|it| it.head.contains("user-agent: patchfind/")));
    workspace.refuses(
        &format!("{build} --field Year"),
        "no metadata is labelled `Year`; there is `Date` and",
    );
}

#[test]
fn a_paged_collection_of_version_2_that_loops_gives_each_manifest_once_and_a_folder() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let card = |path, seeds: [u64; 2]| {
        let canvas = |seed| json!({"images": [{"resource": {"@type": "dctypes:Image", "service": server.service(seed, 2)}}]});
        let sequences = json!([{"canvases": seeds.map(canvas)}]);
        let related = "https://example.org/";
        let id = server.put(path, json!({"@type": "sc:Manifest", "label": "../Card", "related": related, "sequences": sequences}));
        json!({"@id": id, "@type": "sc:Manifest"})
    };
    let (one, two, top) = (card("/one", [0, 1]), card("/two", [2, 3]), json!({"@id": "/top"}));
    server.put(
        "/p1",
        json!({"@type": "sc:Collection", "manifests": [one], "collections": [top], "next": "p2"}),
    );
    server.put("/p2", json!({"@type": "sc:Collection", "members": [one, two], "next": "p1"}));
    let top = server.put(
        "/top",
        json!({"@type": "sc:Collection", "attribution": "The Archive", "first": "p1"}),
    );
    workspace.run(&build(&top));
    assert_eq!(
        workspace.indexed(),
        ["(2) -Card/0001.jpg", "(2) -Card/0002.jpg", "-Card/0001.jpg", "-Card/0002.jpg"]
    );
    assert_eq!(["probe.png", "probe.png --collapse"].map(|it| workspace.search(it).len()), [2, 2]);
    assert!(workspace.read("site/patchfind/index.json").contains("The Archive"));
    assert_eq!(server.asked().len(), 5 + 2 * 4);
}

#[test]
fn a_rebuild_asks_only_whether_documents_have_changed_and_for_what_is_new() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let book = server.put("/book", server.manifest("Book", 0..2));
    let build = build(&server.put("/all", collection("All", &[&book])));
    workspace.run(&build);
    let site = workspace.files("site");
    server.asked();
    workspace.run(&build);
    assert_eq!(server.asked(), ["304 /all", "304 /book"]);
    assert!(workspace.files("site") == site);

    server.put("/book", server.manifest("Book", 0..3));
    workspace.run(&build);
    assert_eq!(
        server.asked(),
        ["200 /2/full/max/0/default.jpg", "200 /2/info.json", "304 /all", "200 /book"]
    );
    assert_eq!(workspace.indexed().len(), 3);
}

#[test]
fn what_is_excluded_is_not_fetched_and_a_catalogue_may_add_to_the_rest() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    let (book, gone) =
        (server.put("/book", server.manifest("Book", 0..3)), format!("{}/gone", server.url));
    workspace.write("all.json", collection("All", &[&book, &gone]).to_string());
    workspace.refuses(&build("all.json"), &format!("cannot read {gone} (--exclude"));
    assert!(!workspace.path("site").exists());

    workspace.write("items.csv", "path,tags\nBook/0003.jpg,index\n");
    workspace.run(&format!(
        "{} --exclude {gone} --exclude 0001.jpg --metadata items.csv",
        build("all.json")
    ));
    assert!(server.asked().iter().all(|line| !line.contains(" /0/")));
    assert_eq!(workspace.indexed(), ["Book/0002.jpg", "Book/0003.jpg"]);
    let tagged = workspace.search("--words index");
    assert_eq!(
        (paths(&tagged), &tagged[0]["title"]),
        (vec!["Book/0003.jpg".to_owned()], &json!("Book: p. 2"))
    );
    workspace.refuses(
        &format!("{} --exclude {gone} --exclude {book}s", build("all.json")),
        "lists no such address",
    );
}

#[test]
fn no_document_can_name_a_local_file() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(1));
    let local = workspace.path("pictures/0.png").display().to_string();
    let mut manifest = server.manifest("Book", 1..5);
    for (canvas, id) in
        [format!("file://{local}"), local.clone(), "/moved".into()].iter().enumerate()
    {
        manifest["items"][canvas]["items"][0]["items"][0]["body"] =
            json!({"type": "Image", "id": id});
    }
    let redirect = server::Trouble::Status(302, format!("Location: file://{local}\r\n"));
    server.misbehave(move |path, _| (path == "/moved").then(|| redirect.clone()));
    workspace.write("book.json", manifest.to_string());
    for source in [&server.put("/book", manifest), "book.json"] {
        let printed = workspace.run(&build(source));
        assert!(
            printed
                .contains(&format!("Skipped 0001.jpg: file://{local}: only addresses with http")),
            "{printed}"
        );
        assert_eq!(workspace.indexed(), ["0004.jpg"]);
    }
    let listing = server.put(
        "/all",
        collection("All", &[&format!("file://{}", workspace.path("book.json").display())]),
    );
    workspace.refuses(&build(&listing), "only addresses with http");
    workspace.refuses(&build("ftp://localhost/book"), "only addresses with http");
}

#[test]
fn a_document_that_cannot_be_used_stops_the_build_with_its_place_and_the_cause() {
    let (server, workspace) = (Server::start(), Workspace::with_pictures(0));
    workspace.run(&build(&server.put("/book", server.manifest("Book", 0..1))));
    let site = workspace.files("site");
    for depth in 0..20 {
        server.put(&format!("/deep{depth}"), collection("Deep", &[&format!("deep{}", depth + 1)]));
        server.put(
            &format!("/page{depth}"),
            json!({"@type": "sc:Collection", "next": format!("page{}", depth + 1)}),
        );
    }
    for (document, cause) in [
        ("{\n\"type\": \"Manifest\",,", "line 2 column 20"),
        ("<!doctype html>", "this is a web page"),
        (r#"{"type": "AnnotationPage"}"#, "its type is `AnnotationPage`"),
        (r#"{"type": "Manifest", "items": [{}]}"#, "1 canvas (1 without an image)"),
        (&collection("Deep", &["deep0"]).to_string(), "more than 16 deep"),
        (r#"{"@type": "sc:Collection", "first": "page0"}"#, "without listing anything new"),
    ] {
        let url = server.put("/bad", document);
        workspace.refuses(&build(&url), cause);
        workspace.refuses(&build(&url), &url);
    }
    server.misbehave(|_, _| Some(server::Trouble::Claim(999_000_000)));
    workspace.refuses(&build(&server.put("/large", "{}")), "larger than 100");
    assert!(workspace.files("site") == site);
}
