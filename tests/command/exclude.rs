//! `--exclude` keeps out what it was meant to, or the build stops.

use crate::workspace::{Workspace, finish};

/// A workspace with `0.png` and these further pictures.
fn with(names: &[&str]) -> Workspace {
    let workspace = Workspace::with_pictures(1);
    (1..).zip(names).for_each(|(seed, name)| workspace.draw(format!("pictures/{name}"), seed));
    workspace
}

fn indexed_without(workspace: &Workspace, patterns: &[&str]) -> Vec<String> {
    let mut build = workspace.command("build pictures --out site --method similar --allow-removal");
    build.args(patterns.iter().map(|pattern| format!("--exclude={pattern}")));
    let (succeeded, printed) = finish(build.env("HOME", workspace.path("")));
    assert!(succeeded, "{patterns:?}: {printed}");
    workspace.indexed()
}

#[test]
fn patterns_are_globs_as_in_gitignore() {
    let workspace =
        with(&["1.png", "deep/1.png", "drafts/a.png", "deep/drafts/b.png", "deep/c-back.png"]);
    assert_eq!(
        indexed_without(&workspace, &["drafts", "*-back.*", "/1.png"]),
        ["0.png", "deep/1.png"]
    );
}

#[test]
fn a_folder_may_be_spelled_in_any_ordinary_way() {
    let workspace = with(&["private/a.png", "private/deep/b.png"]);
    let absolute = workspace.path("pictures/private").display().to_string();
    let spellings = [
        "private/",
        "pictures/private",
        "./pictures/private/",
        "./private",
        &absolute,
        "~/pictures/private",
        "Private",
        "PRIVATE/**",
        r"private\*",
        r".\private\",
        r"pictures\private",
        "pictures//private/*",
    ];
    for pattern in spellings {
        assert_eq!(indexed_without(&workspace, &[pattern]), ["0.png"], "{pattern}");
    }
}

#[test]
fn a_path_that_could_mean_two_folders_leaves_out_both() {
    let workspace = with(&["private/a.png", "pictures/private/b.png", "pictures/c.png"]);
    assert_eq!(indexed_without(&workspace, &["pictures/private"]), ["0.png", "pictures/c.png"]);
}

#[test]
fn an_accent_matches_in_either_unicode_form_and_case() {
    let (composed, decomposed) = ("priv\u{e9}", "prive\u{301}");
    for (name, pattern) in
        [(composed, decomposed), (decomposed, composed), (composed, "PRIV\u{c9}")]
    {
        let workspace = with(&[&format!("{name}/a.png")]);
        assert_eq!(indexed_without(&workspace, &[pattern]), ["0.png"], "{pattern}");
    }
}

#[test]
fn marks_of_the_glob_syntax_may_be_part_of_a_name() {
    for name in ["[old]", "scans [2019]", "{draft}", "[open", "#drafts", "!private", "last "] {
        // As a class of letters, `[old]` would match this folder.
        let workspace = with(&[&format!("{name}/a.png"), "o/b.png"]);
        assert_eq!(indexed_without(&workspace, &[name]), ["0.png", "o/b.png"], "{name}");
    }
    let workspace = with(&["1.png", "2.png", "[old]/a.png"]);
    assert_eq!(indexed_without(&workspace, &["[12].png", r"\[old\]"]), ["0.png"]);
}

#[test]
fn a_name_in_brackets_is_never_taken_for_a_class_of_letters() {
    let workspace = with(&["[old]/a.png", "d/b.png", "x/[2019]/c.png", "1/d.png"]);
    let rest = ["0.png", "1/d.png", "d/b.png", "x/[2019]/c.png"];
    assert_eq!(indexed_without(&workspace, &["[old]/*.[pP]ng"]), rest);
    workspace.refuses("build pictures --out site --exclude [2019]/*", "nearest name is `x/[2019]`");
}

#[test]
fn an_exclamation_mark_brings_back_what_an_earlier_pattern_left_out() {
    let workspace = with(&["private/a.png", "private/b.png"]);
    assert_eq!(indexed_without(&workspace, &["private/*", "!b.png"]), ["0.png", "private/b.png"]);
    assert_eq!(indexed_without(&workspace, &["*.png", "!0.png"]), ["0.png"]);
    assert_eq!(indexed_without(&workspace, &["!b.png", "private/*"]), ["0.png"]);

    let printed = workspace.run("build pictures --out site --exclude private --exclude !b.png");
    assert!(printed.contains("`!b.png` brings nothing back"), "{printed}");
    assert_eq!(workspace.indexed(), ["0.png"]);
    workspace.refuses("build pictures --out site --exclude !b.png", "and there is none");
}

#[test]
fn a_pattern_that_matches_nothing_stops_the_build_with_the_nearest_name() {
    let workspace = with(&["2019/private/a.png", "public/b.png"]);
    let build = "build pictures --out site --exclude";
    let advice = "it matches nothing in the folder; the nearest name is `2019/private`";
    workspace.refuses(&format!("{build} privat"), advice);
    assert!(!workspace.path("site").exists());

    workspace.run(&format!("{build} private"));
    let before = workspace.files("site");
    for pattern in ["pirvate", "/private", "elsewhere/private", "public --exclude privte/*"] {
        workspace.refuses(&format!("{build} {pattern}"), advice);
    }
    workspace.refuses("eval pictures --exclude privat", advice);
    assert!(workspace.files("site") == before);
}

#[test]
fn a_name_that_occurs_only_within_a_hidden_folder_is_no_match() {
    let workspace = with(&["Privates/a.png", ".git/refs/private"]);
    workspace.refuses("build pictures --out site --exclude private", "`Privates`");
    workspace.run("build pictures --out site --exclude .git");
}

#[test]
fn a_site_inside_the_folder_may_be_excluded_before_it_is_built() {
    let workspace = with(&[]);
    for _ in 0..2 {
        workspace.run("build pictures --out pictures/public --exclude public");
    }
}
