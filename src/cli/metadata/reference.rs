//! The ways in which a cell spells the name of a picture.

use percent_encoding::percent_decode_str;

use crate::cli::text::composed;
use crate::picture::EXTENSIONS;

/// One spelling for all the ways of writing a path.
pub fn path_key(path: &str) -> String {
    let names: Vec<_> =
        path.trim().split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect();
    composed(&names.join("/"))
}

pub fn is_web_address(text: &str) -> bool {
    let starts_with =
        |start: &&str| text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    ["https://", "http://", "//"].iter().any(starts_with)
}

/// Whether it ends as a picture's file does, or its address.
pub fn is_picture_name(text: &str) -> bool {
    [text, without_query(text)].iter().any(|text| split_extension(text).1.is_some())
}

/// A name without a picture's extension, and that extension.
pub fn split_extension(name: &str) -> (&str, Option<&str>) {
    let is_known = |extension: &str| EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
    match name.rsplit_once('.') {
        Some((stem, extension)) if is_known(extension) => (stem, Some(extension)),
        _ => (name, None),
    }
}

/// The path in a link.
pub fn decoded(link: &str) -> String {
    percent_decode_str(without_query(link)).decode_utf8_lossy().into()
}

fn without_query(link: &str) -> &str {
    link.split(['?', '#']).next().unwrap_or(link)
}

/// Cuts a list after each file's name. Elsewhere a comma or a space is part of a name.
pub fn file_names(list: &str) -> Vec<&str> {
    let is_divider = |letter: char| letter == ',' || letter.is_whitespace();
    // JSON puts names in quotes and brackets.
    fn bare(name: &str) -> &str {
        name.trim_matches(|it: char| it.is_whitespace() || matches!(it, ',' | '"' | '[' | ']'))
    }
    let (mut names, mut start, mut end) = (Vec::new(), 0, 0);
    for word in list.split_inclusive(is_divider) {
        end += word.len();
        if word.starts_with("(http") {
            // Airtable's address of the file before it.
            start = end;
        } else if is_picture_name(bare(word)) || end == list.len() {
            names.push(bare(&list[start..end]));
            start = end;
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
