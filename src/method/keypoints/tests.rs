use std::collections::BTreeMap;
use std::sync::LazyLock;

use image::RgbImage;
use image::imageops::overlay;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::imaging::testing::{check, clouds};
use crate::method::{Hit, Need, Postings, Records, Subject};

const PICTURES: u32 = 3;

/// The model, the record of each picture, and the list of each word.
#[derive(Clone)]
struct Stored {
    model: Vec<u8>,
    records: Vec<Vec<u8>>,
    lists: BTreeMap<Vec<u8>, Vec<u8>>,
}

/// Stored as a large collection is.
static STORED: LazyLock<Stored> = LazyLock::new(|| {
    let extract = |seed| USUAL.extract(&Picture::from_pixels(picture(seed))).unwrap();
    let extracts: Vec<_> = (0..PICTURES).map(extract).collect();
    let model = USUAL.fit(&extracts, SMALL_COLLECTION + 1);
    let (mut records, mut lists) = (Vec::new(), BTreeMap::<_, (u8, Vec<u8>)>::new());
    for (picture, extract) in (0..).zip(&extracts) {
        for entry in USUAL.load(&model).unwrap().encode(extract) {
            match entry {
                Entry::Record(record) => records.push(record),
                Entry::Postings(postings) => {
                    for Posting { key, payload } in postings {
                        let (last, list) = lists.entry(key).or_default();
                        list.push(picture - std::mem::replace(last, picture));
                        list.extend(payload);
                    }
                }
            }
        }
    }
    Stored { model, records, lists: lists.into_iter().map(|(key, it)| (key, it.1)).collect() }
});

fn picture(seed: u32) -> RgbImage {
    clouds(seed.into(), 200, 150)
}

/// A wall with the first picture so far from its left edge.
fn wall(left: i64) -> Picture {
    let mut wall = RgbImage::from_pixel(480, 200, [200; 3].into());
    overlay(&mut wall, &picture(0), left, 25);
    Picture::from_pixels(wall)
}

impl Stored {
    /// The hits, and how many waves of lists were read.
    fn search(&self, photo: &Picture) -> Result<(Vec<Hit>, usize), Malformed> {
        let (model, subject) = (USUAL.load(&self.model)?, Subject::Pixels(photo));
        let example = Example { subject, region: None, negative: false, is_indexed: false };
        let (mut search, mut waves) = (model.search(&[example], &Options::default()).unwrap(), 0);
        for round in 0.. {
            match search.need(round) {
                Some(Need::Lists(table, keys)) => {
                    waves += 1;
                    for (key, bytes) in self.lists.iter().filter(|it| keys.contains(it.0)) {
                        search.scan_list(
                            table,
                            &Postings { key, bytes, pictures: PICTURES, admitted: None },
                        )?;
                    }
                }
                Some(Need::Records(table, numbers)) => {
                    for first in numbers {
                        let bytes = &self.records[first as usize];
                        search.scan(
                            table,
                            &Records { first, bytes, ends: &[bytes.len() as u32], admitted: None },
                        )?;
                    }
                }
                _ => break,
            }
        }
        Ok((search.hits(), waves))
    }
}

#[test]
fn a_find_in_the_middle_ends_the_search_and_one_to_the_side_does_not() {
    let waves = [140, 20].map(|left| {
        let (hits, waves) = STORED.search(&wall(left)).unwrap();
        assert_eq!((hits[0].picture, hits[0].is_found()), (0, true));
        waves
    });
    assert_eq!(waves, [1, 2]);
}

#[test]
fn forged_data_is_refused_or_gives_hits_within_bounds() {
    let edits = vec((any::<u32>(), prop_oneof![any::<u8>(), Just(0), Just(255)]), 1..200);
    let photo = wall(140);
    check((0..4, edits).boxed(), |(part, edits)| {
        let mut forged = STORED.clone();
        let mut targets: Vec<&mut [u8]> = match part {
            0 => vec![&mut forged.model],
            1 => vec![&mut forged.records[0]],
            2 => vec![&mut forged.records[0][..4]],
            _ => forged.lists.values_mut().map(|list| &mut list[1..]).collect(),
        };
        // Many edits would leave no model that can be read.
        for &(place, byte) in edits.iter().take(if *part == 0 { 2 } else { usize::MAX }) {
            let count = targets.len();
            let target = &mut targets[place as usize % count];
            target[place as usize / count % target.len()] = byte;
        }
        for hit in forged.search(&photo).into_iter().flat_map(|(hits, _)| hits) {
            let corners = hit.outline.into_iter().flat_map(|it| it.corners).flatten();
            assert!(corners.chain([hit.score]).all(|it| (0.0..=1.0).contains(&it)), "{hit:?}");
        }
    });
}
