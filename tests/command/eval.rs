//! `patchfind eval`.

use serde_json::{Value, json};

use crate::workspace::{Workspace, paths};

const EVAL: &str = "eval pictures --method global:lbp";

/// Copies of two pictures, so that every ranking is plain to see. `a/3` looks like class `b`, and
/// as ties go by path, it comes first for the queries of that class.
fn misfiled() -> Workspace {
    let workspace = Workspace::with_pictures(0);
    for (path, seed) in [("a/1", 0), ("a/2", 0), ("a/deep/3", 1), ("b/1", 1), ("b/2", 1)] {
        workspace.draw(format!("pictures/{path}.png"), seed);
    }
    workspace
}

/// The first line of JSON. Notes follow it.
fn scores(workspace: &Workspace, arguments: &str) -> Value {
    workspace.run(&format!("{arguments} --json")).lines().next().unwrap().parse().unwrap()
}

#[test]
fn json_is_one_line_a_method_with_the_scores_worked_out_on_paper() {
    // Right and wrong by rank: RRRWW twice, RWWRR once, and WRRWW twice.
    let scores = r#""precision":{"1":0.6,"2":0.7},"recall":{"1":0.2,"2":0.533333},"map":0.773333"#;
    assert_eq!(
        misfiled().run(&format!("{EVAL} --method blocks --top 2,1,2 --json")),
        format!("{{\"method\":\"global:lbp\",{scores}}}\n{{\"method\":\"blocks\",{scores}}}\n")
    );
}

#[test]
fn leaving_one_out_takes_the_query_from_its_ranking_and_from_its_class() {
    // RRWW twice, WWRR once, and WRWW twice.
    assert_eq!(
        scores(&misfiled(), &format!("{EVAL} --top 1 --leave-one-out")),
        json!({"method": "global:lbp", "precision": {"1": 0.4}, "recall": {"1": 0.2}, "map": 0.683333})
    );
}

#[test]
fn classes_have_their_own_scores_and_weigh_the_same_in_their_average() {
    let line = scores(&misfiled(), &format!("{EVAL} --top 1 --per-class"));
    assert_eq!(line["classes"]["a"]["precision"]["1"], 1.0);
    assert_eq!(line["classes"]["b"]["precision"]["1"], 0.0);
    assert_eq!((&line["arp"]["1"], &line["arr"]["1"]), (&json!(0.5), &json!(0.166667)));
}

#[test]
fn fewer_queries_still_search_the_whole_collection() {
    let workspace = misfiled();
    assert_eq!(scores(&workspace, &format!("{EVAL} --top 1 --query-class b"))["map"], 0.583333);
    // The queries are a/1 and b/1.
    assert_eq!(scores(&workspace, &format!("{EVAL} --top 1 --every 3"))["map"], 0.791667);
}

#[test]
fn the_table_gives_percentages_and_costs() {
    let printed = misfiled().run(&format!("{EVAL} --top 1,2 --per-class"));
    let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "5 pictures in 2 classes, 5 of them as queries; a query counts as its own match.",
        "Method P@1 P@2 R@1 R@2 mAP Bytes Extract ms Query ms global:lbp 60.0 70.0 20.0 53.3 77.3 1",
        "b 0.0 50.0 0.0 50.0 58.3 Class average (ARP, ARR) 50.0 66.7",
    ] {
        assert!(words.contains(expected), "{printed}");
    }
}

#[test]
fn every_method_scores_what_search_would_print() {
    let workspace = Workspace::with_pictures(0);
    let names: Vec<_> = (0..8).map(|seed| format!("{}/{seed}.png", seed % 2)).collect();
    (0..).zip(&names).for_each(|(seed, name)| workspace.draw(format!("pictures/{name}"), seed));
    workspace.build();
    for method in patchfind::method::Spec::defaults() {
        let options = format!("--method {method} --top 4 --texture 0.9");
        let right = names.iter().map(|name| {
            let found = paths(&workspace.search(&format!("pictures/{name} {options}")));
            found.iter().filter(|path| path[..1] == name[..1]).count()
        });
        let line = scores(&workspace, &format!("eval pictures {options}"));
        assert_eq!(line["precision"]["4"], right.sum::<usize>() as f64 / 32.0, "{method}");
    }
}

#[test]
fn loose_and_unreadable_pictures_are_named_and_change_no_score() {
    let workspace = misfiled();
    let command = format!("{EVAL} --top 2 --json");
    let clean = workspace.run(&command);
    workspace.draw("pictures/loose.png", 0);
    workspace.write("pictures/a/0.jpg", "not a picture");
    let printed = workspace.run(&command);
    assert!(printed.starts_with(&clean), "{printed}");
    assert!(printed.contains("Left out 1 picture in no class folder"), "{printed}");
    assert!(printed.contains("Skipped a/0.jpg: "), "{printed}");
}

#[test]
fn a_file_over_the_limit_is_in_no_class_when_the_rules_are_checked() {
    let workspace = misfiled();
    workspace.write("pictures/c/large.png", [&b"\x89PNG"[..], &[0; 1_000_000]].concat());
    let command = format!("{EVAL} --max-bytes 1000000 --top 9");
    workspace.refuses(&command, "Skipped c/large.png: the file has 1000004 bytes");
    workspace.refuses(&command, "beyond the 5 pictures");
}

#[test]
fn a_class_of_one_picture_can_be_matched_but_asks_nothing() {
    let workspace = misfiled();
    workspace.draw("pictures/0/only.png", 0);
    let printed = workspace.run(&format!("{EVAL} --top 1"));
    assert!(printed.contains("6 pictures in 3 classes, 5 of them as queries"), "{printed}");
    assert!(printed.contains("`0` has one picture"), "{printed}");
    assert_eq!(scores(&workspace, &format!("{EVAL} --top 1"))["precision"]["1"], 0.2);
    workspace.refuses(&format!("{EVAL} --top 1 --query-class 0"), "two or more pictures");
}

#[test]
fn a_depth_beyond_a_class_is_noted_and_one_beyond_the_collection_is_refused() {
    let workspace = misfiled();
    let printed = workspace.run(&format!("{EVAL} --top 5"));
    assert!(
        printed.contains("`b` has only 2 right answers, so precision at 5 cannot"),
        "{printed}"
    );
    workspace.refuses(&format!("{EVAL} --top 5 --leave-one-out"), "give --top 4 or less");
    workspace.refuses(EVAL, "a depth of 20 is beyond the 5 pictures");
}

#[test]
fn what_would_give_no_meaningful_number_is_refused() {
    Workspace::with_pictures(0).refuses(EVAL, "there are no pictures");
    Workspace::with_pictures(2).refuses(EVAL, "has no class folders");
    let workspace = misfiled();
    for (arguments, expected) in [
        ("--top 1 --exclude b", "`a` is the only class"),
        ("--top 1 --query-class c", "there is no class `c`; the classes are a, b"),
        ("--top 1 --method blocks:correlogram", "use `global:correlogram`"),
        ("--top 1 --texture 2", "`texture` must be from 0 to 1"),
        ("--top 0", "--top"),
        ("--every 0", "--every"),
    ] {
        workspace.refuses(&format!("{EVAL} {arguments}"), expected);
    }
}

#[test]
fn a_report_has_curves_and_marks_the_wrong_matches() {
    let workspace = misfiled();
    workspace.draw("pictures/<i>'/<b>.png", 2);
    for top in [1, 2, 6] {
        workspace.run(&format!("{EVAL} --top {top} --report report"));
        let page = workspace.read("report/index.html");
        assert_eq!(page.matches("<svg").count(), 2);
        assert_eq!(page.matches("data:image/jpeg").count(), 6);
        // Each of five queries shows all six pictures.
        assert_eq!(page.matches("title='right: ").count(), 3 * 3 + 2 * 2);
        assert_eq!(page.matches("title='wrong: ").count(), 3 * 3 + 2 * 4);
        assert!(page.contains("&lt;i&gt;") && !page.contains("<i>") && !page.contains("<b>"));
    }
}

#[test]
fn a_report_never_replaces_a_page_that_someone_wrote_or_edited() {
    let workspace = misfiled();
    let command = format!("{EVAL} --top 1 --report report");
    workspace.run(&command);
    for page in [workspace.read("report/index.html") + "<p>My notes", "<p>My site".into()] {
        workspace.write("report/index.html", &page);
        workspace.refuses(&command, "is not a report of patchfind");
        assert_eq!(workspace.read("report/index.html"), page);
    }
}

#[test]
fn crops_find_their_sources_in_a_folder_without_classes() {
    let workspace = Workspace::with_pictures(6);
    assert_eq!(
        scores(&workspace, "eval pictures --crops 12 --sides 0.5,0.8 --method detail"),
        json!({"method": "detail", "first": 1.0, "box": 1.0, "found": 1.0, "found_without_source": 0.0})
    );
    let table = workspace.run("eval pictures --crops 3 --sides 1 --untouched --method global:lbp");
    let row: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().take(5).collect();
    assert_eq!(row, ["global:lbp", "100.0", "-", "-", "-"]);
}

#[test]
fn a_crop_of_a_duplicate_is_found_without_its_source_and_first_only_once() {
    let workspace = Workspace::with_pictures(1);
    workspace.draw("pictures/copy.png", 0);
    let line = scores(&workspace, "eval pictures --crops 2 --sides 0.6 --method detail");
    assert_eq!((&line["first"], &line["found_without_source"]), (&json!(0.5), &json!(1.0)));
}

#[test]
fn a_crop_test_that_would_mean_nothing_is_refused() {
    let workspace = Workspace::with_pictures(1);
    workspace.refuses("eval pictures --crops 5", "only one picture");
    workspace.refuses("eval pictures --crops 5 --sides 0.6,0.3", "as in 0.3,0.6");
    workspace.refuses("eval pictures --crops 5 --leave-one-out", "cannot be used with");
}

const PHOTOS: &str = "eval pictures --queries photos --truth truth.csv";

/// Photos of pictures 0 and 1, of which the second is mislabelled, and one of a stranger.
fn photographed(truth: &str) -> Workspace {
    let workspace = Workspace::with_pictures(0);
    for (path, seed) in [("pictures/0", 0), ("pictures/1", 1), ("pictures/2", 2)] {
        workspace.draw(format!("{path}.png"), seed);
    }
    for (path, seed) in [("photos/a/0", 0), ("photos/a/1", 1), ("photos/b/9", 9)] {
        workspace.draw(format!("{path}.png"), seed);
    }
    workspace.write("truth.csv", truth);
    workspace
}

#[test]
fn photos_are_counted_by_folder_and_together() {
    let workspace =
        photographed("\u{feff}Query;Path\r\na/0.png;0.png\r\na\\1.png;2.png\r\nb/9.png;\r\n");
    let lines: Vec<Value> =
        workspace.run(&format!("{PHOTOS} --json")).lines().map(|it| it.parse().unwrap()).collect();
    let expected = [
        json!({"method": "default", "group": "a", "queries": 2, "first": 0.5, "found": 0.5,
            "others_found": 1, "found_without_source": 0.5, "missed": ["a/1.png"]}),
        json!({"method": "default", "group": "b", "queries": 1, "first": null, "found": null,
            "others_found": 0, "found_without_source": 0.0, "missed": []}),
        json!({"method": "default", "queries": 3, "first": 0.5, "found": 0.5,
            "others_found": 1, "found_without_source": 1.0 / 3.0, "missed": ["a/1.png"]}),
    ];
    assert_eq!(lines, expected);
    assert!(workspace.run(PHOTOS).contains("3 photos, sought among 3 pictures."));
}

#[test]
fn a_bad_truth_file_is_refused_with_its_line() {
    for (truth, expected) in [
        ("a/0.png,0.png\n", "needs a header row"),
        ("photo,path\na/0.png,0.png\n", "needs a header row"),
        (
            "query,path\na/0.png,0.png\na/7.png,0.png\n",
            "line 3: there is no picture `a/7.png` among",
        ),
        ("query,path\na/0.png,7.png\n", "line 2: there is no picture `7.png` in the collection"),
        ("query,path,region\na/0.png,0.png,12\n", "line 2: bad region"),
    ] {
        photographed(truth).refuses(PHOTOS, expected);
    }
}
