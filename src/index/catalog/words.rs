//! Finds a word anywhere in a text, through an index of trigrams and their positions.
//!
//! A text contains a word exactly where it has the word's trigrams at the right distances. The last
//! two letters of each word start shorter grams, so that one or two letters are found by prefix.

use crate::index::container::KeyRange;

/// The letters in a gram.
const GRAM: usize = 3;

/// Text in lower case and without accents, whichever normal form it came in.
pub fn fold(text: &str) -> String {
    const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
    decomposed(text).to_lowercase().replace(|letter| ACCENTS.contains(&letter), "")
}

#[cfg(not(target_arch = "wasm32"))]
fn decomposed(text: &str) -> String {
    icu_normalizer::DecomposingNormalizer::new_nfd().normalize(text).into()
}

/// The browser has Unicode's tables already, and they are a twentieth of the download.
#[cfg(target_arch = "wasm32")]
fn decomposed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { js_sys::JsString::from(text).normalize("NFD").into() }
}

/// The gram that starts at each letter of a folded text, and that letter's position.
pub fn grams(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let letters = (0..).zip(text.char_indices());
    letters.filter(|(_, (_, letter))| !letter.is_whitespace()).map(|(position, (start, _))| {
        let letters = text[start..].chars().take(GRAM).take_while(|it| !it.is_whitespace());
        (position, &text[start..][..letters.map(char::len_utf8).sum()])
    })
}

/// The fewest grams that cover a folded word, each with its position in the word.
pub fn probes(word: &str) -> Vec<(u32, KeyRange)> {
    let Some(last) = word.chars().count().checked_sub(GRAM) else {
        return vec![(0, KeyRange::prefix(word))];
    };
    let covers = |at: usize| at == last || (at < last && at.is_multiple_of(GRAM));
    let covering = grams(word).filter(|&(position, _)| covers(position as usize));
    covering.map(|(position, gram)| (position, KeyRange::only(gram.as_bytes()))).collect()
}
