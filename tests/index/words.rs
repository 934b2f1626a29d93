//! Finding pictures by the beginnings of their words.

use patchfind::index::{Details, Filter, Index};
use pollster::block_on;

use crate::catalog_of;

/// Whether a picture with this title is found by these words.
fn finds(title: &str, words: &str) -> bool {
    let details = Details { title: Some(title.into()), ..Details::default() };
    let index = block_on(Index::open(catalog_of([("-".to_owned(), details)]))).unwrap();
    let filter = Filter { words: Some(words.into()), ..Filter::default() };
    block_on(index.list(&filter, 0, 1)).unwrap().total == 1
}

#[test]
fn case_accents_strokes_and_forms_make_no_difference_either_way() {
    for (one, other) in [
        ("Carre\u{301}", "CARRÉ"),
        ("Łódź", "lodz"),
        ("Straße", "STRASSE"),
        ("GROẞ", "gross"),
        ("Ærø Œuvre Þing Đà", "aero oeuvre thing da"),
        ("İznik Diyarbakır", "iznik DIYARBAKIR"),
        ("King’s", "king's"),
        ("King´s", "kings"),
        ("Hawaiʻi", "Hawaii"),
        ("ΟΔΟΣ", "οδός"),
        ("Ёлка", "елка"),
        ("שָׁלוֹם", "שלום"),
        ("مَدْرَسَة", "مدرسة"),
        ("ＴＩＬＥ ﬁne ｶﾞ", "tile fine ガ"),
        ("Fuß\u{ad}boden", "fussboden"),
    ] {
        assert!(finds(one, other) && finds(other, one), "{one}");
    }
}

#[test]
fn a_word_is_found_by_its_beginning_in_any_script() {
    for (title, words) in [
        ("Bleu, carré", "car BLEU,"),
        ("Изразец", "ИЗРА"),
        ("l’église d'O'Brien", "eglise brien l'égl"),
        ("IMG0412_back", "img04 0412 412 back"),
        ("tin-glazed", "glaz tin-g"),
        ("Donaudampfschifffahrtsgesellschaft", "donaudampfschifffahrt"),
        ("明代青花瓷盘plate", "青花 瓷 代青花瓷盘 pla"),
        ("京城の街路", "街路"),
        ("กระเบื้องสีน้ำเงิน", "น้ำเงิน"),
        ("서울역 앞", "서우"),
        ("हिन्दी पुस्तक", "हिन्"),
    ] {
        assert!(finds(title, words), "{words}");
    }
}

#[test]
fn other_words_find_nothing() {
    for (title, words) in [
        ("textile", "tile"),
        ("tile", "tiles"),
        ("blue tile", "blue red"),
        ("Donaudampfschifffahrtsgesellschaft", "donaudampfschifffahrtskapitän"),
        ("青花瓷", "青瓷"),
        ("カキ", "ガキ"),
        ("हिन्दी", "दी"),
        ("tile", "?!"),
    ] {
        assert!(!finds(title, words), "{words}");
    }
}
