//! Turns what catalogues hold into plain text to publish.

use html5gum::{Token, Tokenizer};
use icu_normalizer::ComposingNormalizer;

/// The elements whose content is not for reading, and those that lie within a line.
const UNREAD: [&[u8]; 2] = [b"script", b"style"];
const INLINE: [&[u8]; 10] =
    [b"a", b"b", b"em", b"font", b"i", b"small", b"span", b"strong", b"sub", b"sup"];

/// Text on one line, with single spaces and composed accents, unless it is blank.
pub fn one_line(text: &str) -> Option<String> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| composed(&words.join(" ")))
}

pub fn composed(text: &str) -> String {
    ComposingNormalizer::new_nfc().normalize(text).into()
}

/// The words that a browser would show for some HTML.
pub fn without_markup(html: &str) -> String {
    let (mut text, mut is_read) = (String::new(), true);
    for Ok(token) in Tokenizer::new(html) {
        let (name, is_start) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(words) if is_read => {
                text.push_str(&String::from_utf8_lossy(&words));
                continue;
            }
            _ => continue,
        };
        if UNREAD.contains(&&name[..]) {
            is_read = !is_start;
        } else if !INLINE.contains(&&name[..]) {
            text.push(' ');
        }
    }
    text
}

/// `` `a`, `b` and `c` ``.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
