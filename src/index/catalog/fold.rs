//! One spelling for the many ways of typing a word. Builds and searches both go through here.

use icu_normalizer::DecomposingNormalizer;
use icu_normalizer::properties::CanonicalCombiningClassMap;

/// What `deunicode` makes of small Latin letters such as `ł` and `æ`, in their order. `build.rs`
/// copies these out, since its whole table would add a quarter to the download.
const LATIN: &[(char, &str)] = &include!(concat!(env!("OUT_DIR"), "/latin.rs"));

/// Text without differences of letter case, width or normal form.
pub fn caseless(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // By way of capitals, `ẞ` and `ß` become `ss`, and a final sigma an ordinary one.
    let letters = DecomposingNormalizer::new_nfkd().normalize_iter(text.chars());
    let capitals = letters.flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    capitals.flat_map(char::to_lowercase).collect()
}

/// Text that is [`caseless`], and without the accents and strokes that people leave out.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    // Typed for an apostrophe, the lone accent would decompose to a space.
    for letter in caseless(&text.replace('´', "'")).chars().filter(|&letter| !is_optional(letter))
    {
        match LATIN.binary_search_by_key(&letter, |entry| entry.0) {
            Ok(found) => folded.push_str(LATIN[found].1),
            Err(_) => folded.push(letter),
        }
    }
    folded
}

/// Whether it is written on the letter before it.
pub fn is_mark(letter: char) -> bool {
    combining_class(letter) != 0
}

/// Accents, and the vowel points of Hebrew, Arabic and Syriac; hints on where to break or join.
/// The marks of kana, Thai and the Indic scripts make other letters, and stay.
fn is_optional(letter: char) -> bool {
    matches!(combining_class(letter), 1 | 10..=36 | 200..)
        || matches!(letter, '\u{ad}' | '\u{640}' | '\u{200c}' | '\u{200d}')
}

fn combining_class(letter: char) -> u8 {
    CanonicalCombiningClassMap::new().get_u8(letter)
}
