//! For each visual word, the features that have it.

use rayon::prelude::*;

use super::parameters::candidates::{FURTHEST, MOST_SCANNED};
use super::summary::{PackedKeypoint, Summary, Term};

pub struct Posting {
    residual: u32,
    pub picture: u32,
    pub keypoint: PackedKeypoint,
}

/// Each list is in order of residual.
pub struct InvertedFile(Vec<Box<[Posting]>>);

impl InvertedFile {
    /// Lists the features of these `pictures`, as they are.
    pub fn new(words: usize, summaries: &[Summary], pictures: &[usize]) -> Self {
        let features = pictures.iter().flat_map(|&picture| {
            let Summary { blobs, whole, .. } = &summaries[picture];
            blobs.iter().chain(whole).map(move |feature| (picture as u32, feature))
        });
        // Lists that grew by doubling would take half as much memory again.
        let mut lengths = vec![0; words];
        features.clone().for_each(|(_, feature)| lengths[feature.terms[0].word as usize] += 1);
        let mut lists: Vec<_> = lengths.into_iter().map(Vec::with_capacity).collect();
        for (picture, feature) in features {
            let Term { word, residual } = feature.terms[0];
            lists[word as usize].push(Posting { residual, picture, keypoint: feature.keypoint });
        }
        lists.par_iter_mut().for_each(|list| list.sort_by_key(|posting| posting.residual));
        Self(lists.into_iter().map(Vec::into_boxed_slice).collect())
    }

    /// The postings that are near a term, with their distances in bits. Of a long list, only those
    /// that share the most leading bits are tried, so a look-up takes a bounded time.
    pub fn near(&self, Term { word, residual }: Term) -> impl Iterator<Item = (&Posting, u32)> {
        let list = &self.0[word as usize];
        let count = list.len().min(MOST_SCANNED);
        let middle = list.partition_point(|posting| posting.residual < residual);
        let first = middle.saturating_sub(count / 2).min(list.len() - count);
        let measured = move |posting| (posting, distance(posting, residual));
        list[first..][..count].iter().map(measured).filter(|&(_, bits)| bits <= FURTHEST)
    }
}

fn distance(posting: &Posting, residual: u32) -> u32 {
    (posting.residual ^ residual).count_ones()
}
