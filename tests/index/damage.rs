//! Damage to an index is reported, and even a forged index cannot crash its reader.

use std::sync::LazyLock;

use patchfind::index::{Details, Filter, Hash, Index, IndexError, MANIFEST, Memory};
use patchfind::index::{Query, QueryError, Subject};
use pollster::block_on;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index as Choice;

use crate::forgery::{Files, forge, manifest_file, released_site, use_all_of};
use crate::tables::read_nodes;
use crate::{catalog_of, numbered};

static FILES: LazyLock<Files> = LazyLock::new(released_site);

#[test]
fn a_forgery_that_changes_nothing_passes() {
    for name in FILES.keys() {
        assert!(use_all_of(forge(&FILES, name, |_| ())).iter().all(Result::is_ok));
    }
}

#[test]
fn a_page_in_place_of_a_missing_file_is_damage() {
    let mut files = FILES.clone();
    files.insert(MANIFEST.into(), b"<!doctype html>".into());
    assert!(matches!(use_all_of(files)[..], [Err(QueryError::Index(IndexError::Damaged { .. }))]));
}

#[test]
fn a_table_made_by_the_manual_is_read() {
    // One length, of 17; the path; the size; a preview's hash; no title, link, tag or image.
    let block = [&[1, 17, 1, b'a', 9, 9, 0][..], &[7; 8], &[0; 4]].concat();
    let outcomes = read_nodes(&[(1, Vec::new(), block)], false);
    assert!(outcomes[0].is_ok() && outcomes.last().unwrap().is_ok(), "{outcomes:?}");
}

#[test]
fn a_directory_that_names_one_page_a_million_times_is_refused() {
    let files = Memory::default();
    let (mut bytes, mut records) = (vec![1, 0], 1_u32);
    let mut root = String::new();
    for _ in 0..=3 {
        let (hash, size) = (Hash::of(&bytes), bytes.len());
        root =
            format!(r#""records":{records},"root":["{hash}",{size},0,{size},{}]"#, hash.checksum());
        let entry =
            (Some((hash, size, 0_u32)), size, hash.checksum().to_le_bytes(), records, 0_u32, "");
        files.files().insert(hash.data_name(), bytes);
        (bytes, records) =
            (postcard::to_vec(&entry).unwrap().repeat(1000), records.wrapping_mul(1000));
    }
    let sound: serde_json::Value = serde_json::from_slice(&CURRENT[MANIFEST]).unwrap();
    let facets =
        format!(r#""tables":[{{"name":"facets","blocks":1,"bytes":1,"depth":3,{root}}},{{"#);
    let index = sound["index"].to_string().replace(r#""tables":[{"#, &facets);
    files.files().insert(MANIFEST.into(), manifest_file(2, index.as_bytes()));
    let index = block_on(Index::open(files)).unwrap();
    assert!(matches!(block_on(index.facets(usize::MAX)), Err(IndexError::Damaged { .. })));
}

static CURRENT: LazyLock<Files> = LazyLock::new(|| {
    let details = Details { tags: vec!["old".into()], ..Details::default() };
    let files = catalog_of(numbered(60).into_iter().map(|path| (path, details.clone())));
    let data = files.files().clone().into_iter().filter(|(name, _)| !name.ends_with(".jpg"));
    data.collect()
});

/// Reads every table of [`CURRENT`], all of which are short enough to be read whole.
fn answers(files: Files) -> Result<String, QueryError> {
    let memory = Memory::default();
    *memory.files() = files;
    let index = block_on(Index::open(memory))?;
    let words = Some("0 1 2 3 4 5 6 7 8 9 / . j p g".into());
    let filters = [
        Filter { words, ..Filter::default() },
        Filter { tag: Some("old".into()), ..Filter::default() },
    ];
    let [worded, tagged] = filters.map(|filter| block_on(index.list(&filter, 0, 99)));
    let results = block_on(index.search(&Query::like(Subject::Path("0/0001.jpg"))))?;
    Ok(format!("{:?}", (worded?.items, tagged?.items, block_on(index.facets(9))?, results)))
}

proptest! {
    #[test]
    fn a_flipped_bit_is_reported_unless_it_is_in_a_header(file: Choice, place: Choice, bit in 0..8_u8) {
        let name = *file.get(&Vec::from_iter(CURRENT.keys()));
        let mut files = CURRENT.clone();
        let bytes = files.get_mut(name).unwrap();
        let place = place.index(bytes.len());
        bytes[place] ^= 1 << bit;
        if place < 8 && name != MANIFEST {
            prop_assert_eq!(answers(files).unwrap(), answers(CURRENT.clone()).unwrap());
        } else {
            prop_assert!(matches!(answers(files), Err(QueryError::Index(_))), "{name}");
        }
    }

    #[test]
    fn forged_blocks_and_pages_cannot_crash_a_reader(
        nodes in vec((0..4_u8, "[ab/]{0,3}", vec(prop_oneof![0..4_u8, Just(b'a'), any::<u8>()], 0..24)), 0..4),
        are_pages: bool,
    ) {
        // Most random blocks would fail on their lengths, so these are made to fit.
        let node = |(records, separator, bytes): (u8, String, Vec<u8>)| {
            let block = [vec![1, bytes.len() as u8], bytes.repeat(records.into())].concat();
            (records, separator.into_bytes(), if are_pages { bytes } else { block })
        };
        read_nodes(&Vec::from_iter(nodes.into_iter().map(node)), are_pages);
    }

    #[test]
    fn a_flipped_bit_in_format_1_is_reported(file: Choice, place: Choice, bit in 0..8_u8) {
        let name = *file.get(&Vec::from_iter(FILES.keys()));
        let mut files = FILES.clone();
        let bytes = files.get_mut(name).unwrap();
        let place = place.index(bytes.len());
        bytes[place] ^= 1 << bit;
        let outcomes = use_all_of(files);
        let reported = outcomes.iter().any(|outcome| matches!(outcome, Err(QueryError::Index(_))));
        prop_assert!(reported, "{name}");
    }

    #[test]
    fn a_forged_index_gives_errors_or_scores_in_range(
        file: Choice,
        edits in vec((any::<Choice>(), 0..3_u32, any::<u8>()), 1..6),
        cut in prop::option::weighted(0.1, any::<Choice>()),
    ) {
        let name = *file.get(&Vec::from_iter(FILES.keys()));
        use_all_of(forge(&FILES, name, |bytes| {
            for (place, reach, value) in edits {
                // Headers are where one byte does most harm, so most edits fall near the start.
                let place = place.index(bytes.len().min(64 << (8 * reach)));
                bytes[place] = if bytes[place].is_ascii_digit() { b'0' + value % 10 } else { value };
            }
            cut.inspect(|cut| bytes.truncate(cut.index(bytes.len())));
        }));
    }
}
