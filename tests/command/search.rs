//! `patchfind search`.

use std::fs;

use image::{Rgb, RgbImage};
use patchfind::geometry::Rect;
use patchfind::imaging::crop;
use patchfind::picture::encode_jpeg;
use serde_json::{Value, json};

use crate::drawing::{patchwork, png};
use crate::workspace::{Workspace, finish, paths};

fn built(pictures: u64) -> Workspace {
    let workspace = Workspace::with_pictures(pictures);
    workspace.build();
    workspace
}

fn rect(found: &Value) -> Rect {
    serde_json::from_value(found["box"].clone()).unwrap()
}

#[test]
fn every_method_ranks_a_picture_first_by_its_file_and_by_its_path() {
    let workspace = built(8);
    for method in patchfind::method::Spec::defaults() {
        for example in ["pictures/5.png", "--indexed 5.png"] {
            let matches = workspace.search(&format!("{example} --method {method} --top 4"));
            assert_eq!(matches[0]["path"], "5.png", "{method}");
            // A method that finds lists only the pictures that it can align.
            assert!(matches.len() == 4 || method.about().finds && matches.len() < 4, "{method}");
            assert!(matches.is_sorted_by(|a, b| a["score"].as_f64() >= b["score"].as_f64()));
        }
    }
}

#[test]
fn json_is_one_line_with_only_the_fields_that_apply() {
    let workspace = built(2);
    let line = |method| {
        workspace.run(&format!("search site pictures/1.png --top 1 --json --method {method}"))
    };
    let start = r#"{"query":"pictures/1.png","matches":[{"path":"1.png","score":1.0"#;
    assert_eq!(line("blocks"), format!("{start}}}]}}\n"));
    assert_eq!(line("primitive"), format!("{start},\"box\":[0,0,240,160]}}]}}\n"));
}

#[test]
fn a_crop_finds_its_source_and_its_place() {
    let workspace = built(12);
    let place = Rect::new(88, 33, 124, 90);
    workspace.write("crop.png", png(&crop(&patchwork(7, 240, 160), place)));
    for method in ["primitive", "primitive,step=half"] {
        let best = &workspace.search(&format!("crop.png --method {method}"))[0];
        assert!(best["path"] == "7.png" && rect(best).iou(place) > 0.4, "{method}: {best}");
    }
}

#[test]
fn regions_and_boxes_are_in_the_pixels_of_a_large_original() {
    let workspace = Workspace::with_pictures(5);
    workspace.write("pictures/large.jpg", encode_jpeg(&patchwork(9, 2400, 1600), 90));
    workspace.build();
    let place = Rect::new(1130, 560, 940, 760);
    for example in ["pictures/large.jpg", "--indexed large.jpg"] {
        for method in ["", "--method primitive"] {
            let best = &workspace.search(&format!("{example} --region {place} {method}"))[0];
            assert!(best["path"] == "large.jpg" && rect(best).iou(place) > 0.7, "{best}");
        }
    }
}

#[test]
fn examples_combine_by_the_mean_of_their_distances() {
    let workspace = built(5);
    let scores = |examples: &str| {
        let mut matches = workspace.search(&format!("{examples} --method primitive"));
        matches.sort_by_key(|found| found["path"].to_string());
        matches.iter().map(|found| found["score"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    let parts = [
        "pictures/1.png --region 0,0,90,90",
        "pictures/1.png --region 120,60,100,70",
        "pictures/2.png",
    ];
    let [a, b, c] = parts.map(scores);
    let together =
        scores("pictures/1.png --region 0,0,90,90 --region 120,60,100,70 pictures/2.png");
    for (number, score) in together.iter().enumerate() {
        assert!((score - (a[number] + b[number] + c[number]) / 3.0).abs() < 1e-5);
    }
}

#[test]
fn a_negative_example_goes_last() {
    let workspace = built(6);
    let second = paths(&workspace.search("pictures/0.png --method blocks")).remove(1);
    let ranked = paths(
        &workspace.search(&format!("pictures/0.png --indexed {second} --negative --method blocks")),
    );
    assert_eq!([&ranked[0], &ranked[5]], ["0.png", &second]);
}

#[test]
fn with_each_an_unreadable_query_gets_an_error_and_the_rest_go_on() {
    let workspace = built(3);
    workspace.write("bad.png", "");
    let printed = workspace
        .run("search site pictures/2.png bad.png missing.png pictures/1.png --each --json");
    let lines: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        [&lines[0]["matches"][0]["path"], &lines[3]["matches"][0]["path"]],
        ["2.png", "1.png"]
    );
    assert_eq!(lines[1], json!({"query": "bad.png", "matches": [], "error": "the file is empty"}));
    assert!(lines[2]["error"].is_string() && lines[0].get("error").is_none());
    workspace.refuses("search site bad.png --each", "no query could be searched");
}

#[test]
#[cfg(target_os = "linux")]
fn large_queries_take_turns_in_memory() {
    let workspace = built(3);
    // 108 MB of pixels each, and 1.3 GB in all.
    workspace
        .write("large.png", png(&RgbImage::from_fn(6000, 6000, |x, _| Rgb([(x / 30) as u8; 3]))));
    let queries = "large.png ".repeat(12);
    for mode in ["--each", ""] {
        let arguments = format!("search site {queries} {mode} --json --top 1");
        let mut command = workspace.limited("ulimit -d 900000", &arguments);
        let (succeeded, printed) = finish(command.env("RAYON_NUM_THREADS", "12"));
        assert!(succeeded && !printed.contains("error"), "{mode}: {printed}");
    }
}

#[test]
fn filters_narrow_a_search_and_photographs_of_one_product_collapse() {
    let workspace = Workspace::with_pictures(2);
    for (seed, name) in [(0, "shop/a"), (0, "shop/b"), (2, "shop/deep/c"), (3, "shopping/d")] {
        workspace.draw(format!("pictures/{name}.png"), seed);
    }
    let rows = "path,title,url,tags\nshop/a.png,Caf\u{e9} Blue,/p/1,glazed\nshop/b.png,Blue,/p/1,\n0.png,,/p/1,\n";
    workspace.write("items.csv", rows);
    workspace.run("build pictures --out site --metadata items.csv");
    let found = |options| paths(&workspace.search(&format!("pictures/0.png {options}")));
    assert_eq!(found("--folder shop"), ["shop/a.png", "shop/b.png", "shop/deep/c.png"]);
    assert_eq!(found("--tag glazed"), ["shop/a.png"]);
    assert_eq!(found("--words CAFE"), ["shop/a.png"]);
    assert_eq!(found("--words blue --tag none"), [""; 0]);
    let collapsed = found("--collapse --top 3");
    assert!(
        collapsed.len() == 3
            && collapsed[0] == "0.png"
            && !collapsed.contains(&"shop/a.png".into())
    );
}

#[test]
fn a_bad_query_is_refused_with_the_reason() {
    let workspace = built(2);
    for (query, reason) in [
        ("missing.png", "cannot read missing.png"),
        ("--indexed 9.png", "no picture `9.png`"),
        ("pictures/0.png --region 1,2,3", "four whole numbers"),
        ("pictures/0.png --region -1,2,30,40", "none negative"),
        ("pictures/0.png --region 200,0,41,100", "which is 240×160"),
        ("pictures/0.png --region 0,0,0,50", "is empty"),
        ("pictures/0.png --region 0,0,4294967295,4294967295", "outside"),
        ("pictures/0.png --region 0,0,7,50 --method primitive", "the smallest is 8×8"),
        ("--region 0,0,50,50 pictures/0.png", "goes after the picture"),
        ("pictures/0.png --negative", "not negative"),
        ("pictures/0.png --top 0", "at least 1"),
        ("pictures/0.png --texture 2", "from 0 to 1"),
        ("pictures/0.png --method global:ltp", "built without `global:ltp`"),
        (&"pictures/0.png ".repeat(33), "at most 32 examples"),
    ] {
        workspace.refuses(&format!("search site {query}"), reason);
    }
    workspace.refuses("search pictures pictures/0.png", "pictures is not a site");
}

#[test]
fn a_damaged_or_foreign_index_is_reported() {
    let workspace = built(2);
    for (name, mut bytes) in workspace.published("bin") {
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(workspace.path("site").join(name), bytes).unwrap();
    }
    workspace.refuses("search site pictures/0.png", "is damaged");
    workspace.refuses("search site pictures/0.png --each", "is damaged");
    let manifest = workspace.read("site/patchfind/index.json");
    workspace
        .write("site/patchfind/index.json", manifest.replace(r#""format":2"#, r#""format":3"#));
    workspace.refuses("search site pictures/0.png", "format version 3");
}
