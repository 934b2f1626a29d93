use serde_json::{Value, json};

use super::document::{Content, Image, Parser};
use super::json::{rich_texts, texts};
use super::service::{Service, View};

/// The sizes that a service is asked for, in order, when 1,000 pixels are wanted.
fn sizes_asked(info: Value) -> Vec<String> {
    let service = Service::of(&json!({"service": "s"})).unwrap().described_by(&info).unwrap();
    let addresses = service.addresses(1000, &View::default());
    let mut sizes =
        Vec::from_iter(addresses.iter().map(|it| it.split('/').nth(2).unwrap().to_owned()));
    sizes.dedup();
    sizes
}

/// The `info.json` of an image of 4,000 by 3,000, with some more properties.
fn info(version: u8, level: u8, more: Value) -> Value {
    let context = format!("http://iiif.io/api/image/{version}/context.json");
    let profile = match version {
        3 => json!(format!("level{level}")),
        _ => json!([format!("http://iiif.io/api/image/{version}/level{level}.json")]),
    };
    let mut info = json!({"@context": context, "profile": profile, "width": 4000, "height": 3000});
    info.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    info
}

fn listing(widths: &[u32]) -> Value {
    json!({"sizes": Vec::from_iter(widths.iter().map(|it| json!({"width": it, "height": it * 3 / 4})))})
}

#[test]
fn level_0_is_asked_only_for_what_it_lists_in_the_spelling_of_its_version() {
    assert_eq!(
        sizes_asked(info(3, 0, listing(&[3000, 200, 1200]))),
        ["1200,900", "max", "3000,2250"]
    );
    assert_eq!(sizes_asked(info(2, 0, listing(&[200, 600]))), ["600,", "full", "600,"]);
    assert_eq!(sizes_asked(info(2, 0, listing(&[200]))), ["full", "200,"]);
    let tiles = json!({"tiles": [{"width": 512, "scaleFactors": [1, 2, 4, 8, 16]}]});
    assert_eq!(sizes_asked(info(3, 0, tiles)), ["max", "500,375"]);
    assert_eq!(sizes_asked(info(3, 0, json!({"extraFeatures": ["sizeByW"]})))[0], "1000,");
}

#[test]
fn a_service_that_scales_is_asked_within_its_bounds_and_never_to_enlarge() {
    let first = |version, more| sizes_asked(info(version, 1, more)).remove(0);
    assert_eq!(first(3, json!({})), "1000,");
    assert_eq!(first(3, listing(&[1200])), "1200,900");
    assert_eq!(first(2, listing(&[4000])), "1000,");
    assert_eq!(first(3, json!({"maxWidth": 800})), "800,");
    assert_eq!(first(3, json!({"maxWidth": 600, "width": 3000, "height": 4000})), "450,");
    assert_eq!(first(2, json!({"profile": ["level1", {"maxArea": 120_000}]})), "400,");
    assert_eq!(first(3, json!({"width": 640, "height": 480})), "max");
    assert_eq!(first(2, json!({"width": "640", "height": "480"})), "full");
}

fn images(body: Value) -> Vec<Image> {
    let annotations = json!([
        {"motivation": "painting", "body": body},
        {"motivation": "commenting", "body": {"id": "note", "type": "Image"}},
    ]);
    let manifest = json!({"type": "Manifest", "items": [{"items": [{"items": annotations}]}]});
    match (Parser { language: "en" }).parse(manifest.to_string().as_bytes()).unwrap().content {
        Content::Manifest(mut canvases) => canvases.remove(0).images,
        Content::Collection { .. } => unreachable!(),
    }
}

#[test]
fn a_canvas_has_the_images_that_paint_it_and_the_first_of_a_choice() {
    let image = |id: &str| json!({"id": id, "type": "Image"});
    let ids = |body| Vec::from_iter(images(body).into_iter().filter_map(|it| it.id));
    assert_eq!(ids(json!([image("a"), {"id": "film", "type": "Video"}, image("b")])), ["a", "b"]);
    assert_eq!(ids(json!({"type": "Choice", "items": [image("day"), image("x-ray")]})), ["day"]);
    assert_eq!(ids(json!({"@type": "oa:Choice", "default": "rdf:nil", "item": image("b")})), ["b"]);
}

#[test]
fn a_selector_asks_for_its_region_and_an_old_service_for_its_native_quality() {
    let profile = "http://library.stanford.edu/iiif/image-api/1.1/compliance.html#level2";
    let services = json!([{"@id": "login", "profile": "http://iiif.io/api/auth/1/login"}, {"@id": "s/", "profile": profile}]);
    let source = json!({"type": "Image", "width": 4000, "height": 3000, "service": services});
    let selector =
        json!({"type": "ImageApiSelector", "region": "10,20,1000,2000", "rotation": "90"});
    let image = images(json!({"type": "SpecificResource", "source": source, "selector": selector}))
        .remove(0);
    assert_eq!(
        image.service.unwrap().addresses(1000, &image.view)[0],
        "s/10,20,1000,2000/500,/90/native.jpg"
    );
}

#[test]
fn a_fragment_asks_for_its_region() {
    let image =
        images(json!({"@id": "a.jpg#xywh=1,2,30,40", "@type": "dctypes:Image", "service": "s"}))
            .remove(0);
    assert_eq!(
        image.service.unwrap().addresses(1000, &image.view),
        ["s/1,2,30,40/full/0/default.jpg"]
    );
}

#[test]
fn a_label_is_taken_in_the_language_that_suits_best() {
    let label = json!({"fr": ["Moulin"], "de-AT": ["Mühle", "Alt"], "en": ["Mill"]});
    assert_eq!(
        ["de", "fr-CA", "ko"].map(|it| texts(&label, it).join("+")),
        ["Mühle+Alt", "Moulin", "Mill"]
    );
    assert_eq!(texts(&json!({"en": [""], "none": ["p. 1"], "ja": ["一"]}), "en"), ["p. 1"]);
    assert_eq!(
        texts(
            &json!([{"@value": "Felin", "@language": "cy"}, {"@value": "Mill", "@language": "en"}]),
            "cy"
        ),
        ["Felin"]
    );
    assert_eq!(texts(&json!(12), "en"), ["12"]);
}

#[test]
fn a_statement_loses_its_markup_and_a_label_has_none() {
    let html =
        json!("<p>&copy; <a href='x'>The Archive</a>.<br>CC&nbsp;BY<script>alert(1)</script></p>");
    assert_eq!(rich_texts(&html, "en"), ["© The Archive. CC BY"]);
    assert_eq!(
        rich_texts(&json!("Smith & Sons <shop@example.org>"), "en"),
        ["Smith & Sons <shop@example.org>"]
    );
    assert_eq!(texts(&json!("<b>Mill</b>"), "en"), ["<b>Mill</b>"]);
}
