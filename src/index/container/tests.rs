//! Tables against plain lists and maps, from hosts good and bad.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use pollster::block_on;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::index::{Attempt, Fetch, IndexError, Memory, Request, Sink};
use crate::method::Postings;

/// So small that a few thousand records need two levels of pages.
const TINY: Layout = Layout { block: 8, file: 300, ..Layout::SCANNED };

/// Takes a request and the whole file.
type Answer = fn(&Request, &[u8]) -> Vec<u8>;

struct Host {
    files: Memory,
    answer: Answer,
    requests: RefCell<Vec<Request>>,
}

impl Fetch for Host {
    async fn fetch(&self, request: &Request) -> Result<Vec<u8>, IndexError> {
        self.requests.borrow_mut().push(request.clone());
        Ok((self.answer)(request, &self.files.files()[&request.name]))
    }
}

fn faithful(request: &Request, file: &[u8]) -> Vec<u8> {
    request.range.clone().map_or(file, |it| &file[it.start as usize..it.end as usize]).to_vec()
}

fn reader(files: Memory, answer: Answer) -> Reader<Host> {
    let reader = Reader::new(Host { files, answer, requests: RefCell::default() });
    reader.keep(usize::MAX);
    reader
}

fn numbered(records: &[Vec<u8>], layout: Layout) -> (Table, Memory) {
    let (files, mut writer) = (Memory::default(), TableWriter::new(layout));
    records.iter().for_each(|record| writer.push(record, &files).unwrap());
    (writer.finish(&files).unwrap(), files)
}

fn keyed(keys: &[Vec<u8>]) -> (Table, Memory) {
    let (files, mut writer) = (Memory::default(), TableWriter::new(TINY));
    for key in keys {
        writer.push_keyed(key, &postcard::to_vec(key).unwrap(), &files).unwrap();
    }
    (writer.finish(&files).unwrap(), files)
}

fn random_records(count: usize, lengths: Range<usize>, seed: u64) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count)
        .map(|_| (0..random.usize(lengths.clone())).map(|_| random.u8(..)).collect())
        .collect()
}

fn read(reader: &Reader<Host>, table: &Table, selection: Selection) -> Vec<Arc<Block>> {
    block_on(reader.read(table, selection, Economy::Bytes)).unwrap()
}

fn contents(blocks: &[Arc<Block>]) -> BTreeMap<u32, Vec<u8>> {
    let records = blocks.iter().flat_map(|block| block.records(None).iter());
    records.map(|(number, record)| (number, record.to_vec())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn records_come_back_by_number(
        count in prop_oneof![0..9_usize, 5000..6000_usize],
        lengths in prop_oneof![Just(0..1), Just(7..8), Just(0..20)],
        seed: u64,
    ) {
        let records = random_records(count, lengths, seed);
        let (table, files) = numbered(&records, TINY);
        let mut stored = Vec::from_iter(files.files().keys().cloned());
        let reader = reader(files, faithful);
        for (number, record) in (0..).zip(&records).step_by(97) {
            prop_assert_eq!(&block_on(reader.record(&table, number)).unwrap(), record);
        }
        let all = contents(&read(&reader, &table, Selection::ALL));
        prop_assert_eq!(Vec::from_iter(all.into_values()), records);

        let listed = block_on(reader.files_of(&table)).unwrap();
        stored.retain(|name| listed.iter().all(|hash| hash.data_name() != *name));
        prop_assert_eq!(stored, [""; 0]);
    }

    #[test]
    fn records_come_back_by_key(
        mut keys in vec(vec(0..4_u8, 0..9), 0..6000),
        wanted in vec(vec(0..4_u8, 0..9), 0..6),
        prefix in "[\0-\u{3}]{1,4}",
    ) {
        keys.sort();
        let (table, files) = keyed(&keys);
        let ranges = wanted.iter().map(|key| KeyRange::only(key));
        let ranges = KeyRanges::new(ranges.chain([KeyRange::prefix(&prefix)]).collect());
        let found = contents(&read(&reader(files, faithful), &table, Selection::Keys(&ranges)));
        for (number, key) in (0..).zip(&keys) {
            let is_wanted = wanted.contains(key) || key.starts_with(prefix.as_bytes());
            prop_assert_eq!(ranges.contains(key), is_wanted);
            prop_assert!(!is_wanted || found.contains_key(&number), "{key:?}");
        }
    }

    #[test]
    fn lists_hold_their_postings_whatever_the_budget(
        postings in vec((0..40_u8, 0..3_u32, any::<u16>()), 0..2000),
        budget in 0..20_000_usize,
    ) {
        let mut picture = 0;
        let postings = Vec::from_iter(postings.into_iter().map(|(key, gap, payload)| {
            picture += gap;
            (key, picture, payload)
        }));
        let (table, files) = inverted(&postings, budget, Memory::default());
        prop_assert_eq!(&table, &inverted(&postings, usize::MAX, Memory::default()).0);
        let mut by_key = postings;
        by_key.sort_by_key(|&(key, ..)| key);
        prop_assert_eq!(postings_in(&table, files), by_key);
    }
}

fn inverted<S: Sink>(postings: &[(u8, u32, u16)], budget: usize, sink: S) -> (Table, S) {
    let mut inverter = Inverter::new(budget);
    for &(key, picture, payload) in postings {
        inverter.push(&[key], picture, &postcard::to_vec(&payload).unwrap(), &sink).unwrap();
    }
    (inverter.finish(&sink).unwrap(), sink)
}

fn postings_in(table: &Table, files: Memory) -> Vec<(u8, u32, u16)> {
    let mut postings = Vec::new();
    for block in read(&reader(files, faithful), table, Selection::ALL) {
        for number in block.numbers() {
            let (key, bytes) = block.decode(number).unwrap();
            let list = Postings { key, bytes, pictures: u32::MAX, admitted: None };
            postings.extend(list.iter().map(Result::unwrap).map(|(at, it)| (key[0], at, it)));
        }
    }
    postings
}

#[test]
fn a_long_list_is_cut_into_records() {
    let postings = Vec::from_iter((0..60_000).map(|picture| (7, picture * 3, u16::MAX)));
    let (table, files) = inverted(&postings, 100_000, Memory::default());
    assert_eq!(table.count(), 4);
    assert_eq!(postings_in(&table, files), postings);
}

#[test]
fn postings_past_the_budget_leave_memory() {
    /// Keeps nothing, and so cannot give it back.
    struct Drain;
    impl Sink for Drain {
        fn put(&self, _: &str, _: &[u8]) -> io::Result<()> {
            Ok(())
        }
        fn spill(&self, _: Vec<u8>) -> io::Result<Box<dyn io::Read>> {
            Ok(Box::new(io::empty()))
        }
    }
    const BUDGET: usize = 100_000;
    let mut inverter = Inverter::new(BUDGET);
    let memory = allocation_counter::measure(|| {
        for picture in 0..500_000_u32 {
            inverter.push(&(picture % 300).to_be_bytes(), picture, &[0; 8], &Drain).unwrap();
        }
    });
    assert!(memory.bytes_max < 3 * BUDGET as u64, "{}", memory.bytes_max);
    assert!(inverter.finish(&Drain).is_err());
}

#[test]
fn a_key_takes_one_request_a_level_and_none_the_second_time() {
    let keys = Vec::from_iter((0..20_000_u32).map(|key| (key * 2).to_be_bytes().to_vec()));
    let (table, files) = keyed(&keys);
    assert_eq!(table.depth, 2);
    let reader = reader(files, faithful);
    for key in keys.iter().step_by(1009) {
        let key = KeyRanges::new(vec![KeyRange::only(key)]);
        assert_eq!(read(&reader, &table, Selection::Keys(&key)).len(), 1);
        assert!(reader.files.requests.take().len() <= 3);
        read(&reader, &table, Selection::Keys(&key));
        assert_eq!(reader.files.requests.take(), []);
    }
}

#[test]
fn nearby_blocks_share_a_request_and_most_of_a_file_is_fetched_whole() {
    let ranges = |numbers: &[u32]| {
        let layout = Layout { block: 120, ..Layout::SCANNED };
        let (table, files) = numbered(&random_records(100, 118..119, 0), layout);
        let reader = reader(files, faithful);
        read(&reader, &table, Selection::Numbers(numbers));
        // The first request is for the directory, and a file's header is 8 bytes.
        let requests = reader.files.requests.take().into_iter().skip(1);
        let blocks = |bytes: Range<u32>| (bytes.start - 8) / 120..(bytes.end - 8) / 120;
        Vec::from_iter(requests.map(|request| request.range.map(blocks)))
    };
    assert_eq!(ranges(&[3, 4, 6, 9, 50]), [Some(3..7), Some(9..10), Some(50..51)]);
    assert_eq!(ranges(&Vec::from_iter(1..100)), [None]);
}

/// What some records of a table are, if a host answers so. Asks twice, as the cache may differ.
fn through(answer: Answer) -> Result<BTreeMap<u32, Vec<u8>>, IndexError> {
    let (table, files) = numbered(&random_records(3000, 0..200, 1), Layout::SPARSE);
    let reader = reader(files, answer);
    let read = |numbers| block_on(reader.read(&table, Selection::Numbers(numbers), Economy::Bytes));
    Ok(contents(&[read(&[5, 17, 900, 2999])?, read(&[5, 11, 400, 901])?].concat()))
}

#[test]
fn hosts_that_botch_ranges_give_the_same_records() {
    let ignoring: Answer = |_, file| file.to_vec();
    let shifting: Answer = |request, file| match request.range {
        Some(_) => faithful(request, &[&[0], file].concat()),
        None => file.to_vec(),
    };
    let starting_at_zero: Answer =
        |request, file| file[..request.range.as_ref().map_or(file.len(), Range::len)].to_vec();
    let running_to_the_end: Answer =
        |request, file| file[request.range.as_ref().map_or(0, |it| it.start as usize)..].to_vec();
    for answer in [ignoring, shifting, starting_at_zero, running_to_the_end] {
        assert_eq!(through(answer), through(faithful));
    }
}

#[test]
fn a_bad_cached_copy_is_fetched_again() {
    // Whatever is not asked for is wrong, and comes to light only when it is wanted later.
    let rotten_around: Answer = |request, file| match (request.attempt, &request.range) {
        (Attempt::First, Some(range)) => {
            let at = (0..).zip(file);
            at.map(|(at, &byte)| if range.contains(&at) { byte } else { !byte }).collect()
        }
        _ => faithful(request, file),
    };
    let rotten: Answer = |request, file| match request.attempt {
        Attempt::First => faithful(request, &vec![0; file.len()]),
        _ => faithful(request, file),
    };
    for answer in [rotten_around, rotten] {
        assert_eq!(through(answer), through(faithful));
    }
}

#[test]
fn answers_that_stay_wrong_are_an_error() {
    let short: Answer = |request, file| faithful(request, file)[1..].to_vec();
    let overlong: Answer = |request, file| [faithful(request, file), vec![0]].concat();
    let page: Answer = |_, _| b"<!doctype html><title>Not found</title>".to_vec();
    let flipped: Answer = |request, file| {
        let mut bytes = faithful(request, file);
        bytes.iter_mut().step_by(300).skip(1).for_each(|byte| *byte ^= 1);
        bytes
    };
    for answer in [short, overlong, page, flipped] {
        assert!(matches!(through(answer), Err(IndexError::Damaged { .. })));
    }
}
