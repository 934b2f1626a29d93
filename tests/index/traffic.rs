//! How much of an index a call reads.

use std::cell::Cell;

use patchfind::index::{
    Description, Details, Fetch, Field, FieldKind, Filter, Index, IndexError, Memory, Query,
    Request, Subject,
};
use pollster::block_on;

use crate::{catalog_of, index_of, picture};

struct Metered<'a> {
    files: &'a Memory,
    bytes: Cell<usize>,
}

impl Fetch for Metered<'_> {
    async fn fetch(&self, request: &Request) -> Result<Vec<u8>, IndexError> {
        let answer = self.files.fetch(request).await?;
        self.bytes.set(self.bytes.get() + answer.len());
        Ok(answer)
    }
}

fn open(files: &Memory) -> Index<Metered<'_>> {
    block_on(Index::open(Metered { files, bytes: Cell::new(0) })).unwrap()
}

/// A catalogue with long titles, and tags from every picture to one in 800.
fn described(number: u32) -> (String, Details) {
    let details = Details {
        title: Some(format!("Tin-glazed wall tile with a border, number {number}")),
        url: Some(format!("https://example.org/collection/objects/{number}")),
        tags: [1, 2, 7, 30, 120, 800].map(|step| format!("{} of {step}", number % step)).into(),
        ..Details::default()
    };
    (format!("tiles/box {:04}/scan-{number:06}.jpg", number / 150), details)
}

#[test]
fn the_first_page_of_100_000_pictures_reads_200_kb_at_most_under_any_folder_or_tag() {
    let files = catalog_of((0..100_000).map(described));
    let folder = |name: &str| Filter { folder: Some(name.into()), ..Filter::default() };
    let tag = |step| Filter { tag: Some(format!("0 of {step}")), ..Filter::default() };
    let cases = [(Filter::default(), 100_000), (folder("tiles"), 100_000)]
        .into_iter()
        .chain([(folder("tiles/box 0400"), 150)])
        .chain([1, 2, 7, 30, 120, 800].map(|step| (tag(step), 100_000_u32.div_ceil(step))));
    for (filter, total) in cases {
        let index = open(&files);
        block_on(index.facets(500)).unwrap();
        let listing = block_on(index.list(&filter, 0, 120)).unwrap();
        assert_eq!((listing.total, listing.items.len()), (total, 120));
        let bytes = index.files().bytes.get();
        assert!(bytes <= 200_000, "{bytes} bytes for {filter:?}");
    }
}

/// Words drawn by Zipf's law, so that there are some of every frequency.
fn prose(random: &mut fastrand::Rng, words: usize) -> String {
    let word = |_| {
        let mut letters = fastrand::Rng::with_seed(20_000_f64.powf(random.f64()) as u64);
        String::from_iter((0..letters.usize(3..9)).map(|_| letters.lowercase()))
    };
    Vec::from_iter((0..words).map(word)).join(" ")
}

#[test]
fn a_word_search_of_100_000_pictures_reads_100_kb_at_most_with_its_first_page() {
    let mut random = fastrand::Rng::with_seed(1);
    let picture = |number: u32| {
        let (path, details) = described(number);
        let note = Field {
            name: "Note".into(),
            values: vec![prose(&mut random, 6)],
            kind: FieldKind::Text,
        };
        (path, Description { details, fields: vec![note] })
    };
    let files = catalog_of((0..100_000).map(picture));
    let drawn = (0..40).map(|case| prose(&mut random, 1 + case / 30));
    let typed = ["t", "tile", "0", "7", "scan 0777", "a e", "wall tile with a border 5", "unheard"];
    let mut most = 0;
    for words in typed.map(String::from).into_iter().chain(drawn) {
        let (index, filter) = (open(&files), Filter { words: Some(words), ..Filter::default() });
        block_on(index.list(&filter, 0, 100)).unwrap();
        let bytes = index.files().bytes.get();
        assert!(bytes <= 100_000, "{bytes} bytes for {filter:?}");
        most = most.max(bytes);
    }
    println!("The dearest search read {most} bytes.");
}

#[test]
fn a_search_reads_about_what_its_method_says_and_nothing_the_second_time() {
    let paths = (0..20_000).map(|number| format!("{number:05}.jpg")).collect();
    let built = index_of(&["detail".parse().unwrap()], paths, 40);
    let (index, picture) = (open(built.files()), picture(3));
    let method = index.manifest().methods().remove(0);
    assert!(method.search_bytes < method.bytes / 2);

    let query = Query::like(Subject::Picture(&picture));
    block_on(index.search(&query)).unwrap();
    let share = index.files().bytes.take() as f64 / method.search_bytes as f64;
    assert!((0.6..1.4).contains(&share), "{share}");
    block_on(index.search(&query)).unwrap();
    assert_eq!(index.files().bytes.get(), 0);
}
