//! Finds words by their beginnings, through an index of edge n-grams.
//!
//! Each beginning of a word is a key of its own. So a search reads one set of pictures for each
//! word that is typed, however many words begin so.

use super::fold::{fold, is_mark};
use crate::index::container::KeyRange;

/// The letters in the longest beginning that has a key. Few words share more.
const LONGEST_GRAM: usize = 16;
/// The letters of a word that count at all.
const LONGEST_WORD: usize = 64;
/// The letters in the longest key of a script that has no spaces, where each letter may start a word.
const UNSPACED_GRAM: usize = 3;

/// Tells the keys under which a text is found, some of them more than once.
pub fn keys(text: &str, tell: &mut dyn FnMut(&str)) {
    for (run, is_unspaced) in runs(&fold(text)) {
        if is_unspaced {
            let tails = run.char_indices().map(|(start, _)| &run[start..]);
            tails.flat_map(|tail| beginnings(tail, UNSPACED_GRAM)).for_each(&mut *tell);
            continue;
        }
        let whole = run.replace(is_apostrophe, "");
        for word in parts(run).filter(|&part| part != whole).chain([&*whole]) {
            let long = beginnings(word, LONGEST_WORD).skip(LONGEST_GRAM).last();
            beginnings(word, LONGEST_GRAM).chain(long).for_each(&mut *tell);
        }
    }
}

/// What a picture needs in order to have the words that were typed: a key in each of these ranges.
pub fn probes(typed: &str) -> Vec<KeyRange> {
    let only = |key: &str| KeyRange::only(key.as_bytes());
    let mut probes = Vec::new();
    for (run, is_unspaced) in runs(&fold(typed)) {
        if is_unspaced {
            let grams = run.chars().count().saturating_sub(UNSPACED_GRAM) + 1;
            let tails = run.char_indices().take(grams).map(|(start, _)| &run[start..]);
            probes
                .extend(tails.filter_map(|tail| beginnings(tail, UNSPACED_GRAM).last()).map(only));
        } else if let Some(word) = beginnings(&run.replace(is_apostrophe, ""), LONGEST_WORD).last()
        {
            let has_key = word.chars().count() <= LONGEST_GRAM;
            probes.push(if has_key { only(word) } else { KeyRange::prefix(word) });
        }
    }
    probes
}

/// The stretches of letters and digits, and whether each is of a script without spaces.
fn runs(folded: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_in_word = |it: char| it.is_alphanumeric() || is_mark(it) || is_apostrophe(it);
    let words = folded.split(move |letter| !is_in_word(letter));
    let runs = words.flat_map(|word| split_by(word, is_unspaced));
    runs.map(|run| (run, run.starts_with(is_unspaced)))
}

/// The words within a word: `brien` in `o'brien`, and `0412` and `412` in `img0412`.
fn parts(run: &str) -> impl Iterator<Item = &str> {
    let parts = run.split(is_apostrophe).flat_map(|part| split_by(part, char::is_numeric));
    parts
        .flat_map(|part| [Some(part), part.strip_prefix('0').map(|it| it.trim_start_matches('0'))])
        .flatten()
}

/// Cuts a text wherever the answer changes from one letter to the next.
fn split_by(mut text: &str, test: fn(char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let answer = test(text.chars().next()?);
        let end = text.find(|letter| test(letter) != answer).unwrap_or(text.len());
        let stretch;
        (stretch, text) = text.split_at(end);
        Some(stretch)
    })
}

/// Its first letter, its first two, and so on.
fn beginnings(word: &str, longest: usize) -> impl Iterator<Item = &str> {
    word.char_indices().take(longest).map(|(start, letter)| &word[..start + letter.len_utf8()])
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '`' | '‘' | '’' | '\u{2b9}'..='\u{2bf}')
}

/// Thai and Lao, Burmese, Khmer, and Chinese and Japanese.
fn is_unspaced(letter: char) -> bool {
    matches!(
        letter,
        '\u{e00}'..='\u{eff}'
            | '\u{1000}'..='\u{109f}'
            | '\u{1780}'..='\u{17ff}'
            | '\u{3005}'..='\u{9fff}'
            | '\u{20000}'..='\u{3ffff}'
    )
}
