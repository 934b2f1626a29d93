//! The page's language, and its owner's words.

use crate::workspace::Workspace;

const BUILD: &str = "build pictures --out site";

#[test]
fn words_that_cannot_be_used_are_refused_with_the_cause_before_anything_is_written() {
    let workspace = Workspace::with_pictures(1);
    workspace.refuses(&format!("{BUILD} --language German"), "is not a language code");
    workspace.refuses(&format!(r#"{BUILD} --language de-">"#), "is not a language code");
    workspace.refuses(&format!("{BUILD} --language fi"), "give it as --words");
    let files: [(&[u8], &str); 4] = [
        (br#"{"welcome.heding": "Hae"}"#, "the nearest key is `welcome.heading`"),
        (br#"{"gallery.count": {"one": "kuva"}}"#, "must be a text, or plural forms"),
        (b"{\n\"title\": \"Haku\",\n}", "line 3"),
        (b"{\"title\": \"Etsi t\xE4st\xE4\"}", "save it as UTF-8"),
    ];
    for (file, cause) in files {
        workspace.write("words.json", file);
        workspace.refuses(&format!("{BUILD} --language fi --words words.json"), cause);
    }
    assert!(!workspace.path("site").exists());
}

#[test]
fn words_are_read_as_notepad_saves_them_and_a_title_is_never_taken_for_one_of_them() {
    let workspace = Workspace::with_pictures(1);
    let text = "\u{FEFF}{\"page.late\": \"Ei vielä <b>\"}".encode_utf16();
    workspace.write("words.json", Vec::from_iter(text.flat_map(u16::to_le_bytes)));
    workspace.run(&format!("{BUILD} --language fi --words words.json --title {{{{language}}}}"));
    let page = workspace.read("site/index.html");
    for part in [r#"<html lang="fi""#, "Ei vielä &lt;b&gt;", "<title>{{language}}</title>"] {
        assert!(page.contains(part), "{page}");
    }
}

#[test]
fn a_build_without_these_options_removes_their_files() {
    let workspace = Workspace::with_pictures(1);
    workspace.build();
    let plain = workspace.files("site");
    workspace.write("words.json", "{}");
    workspace.run(&format!("{BUILD} --words words.json --offline"));
    assert_eq!(workspace.files("site").len(), plain.len() + 2);
    workspace.build();
    assert!(workspace.files("site") == plain);
}

#[test]
fn the_lines_for_a_page_of_one_s_own_carry_the_options() {
    let workspace = Workspace::with_pictures(1);
    workspace.write("site/index.html", "mine");
    let printed = workspace.run(&format!("{BUILD} --language de --offline"));
    assert!(printed.contains(r#"<patch-find lang="de" offline>"#), "{printed}");
}
