//! Which pictures of a collection are copies of each other?
//!
//! Each picture gets a [`summary`] of its features. Those go in an [`inverted_file`], whose votes
//! name a few [`candidates`] for each picture, with a [`pose`]. We [`verify`] each on its pixels, and
//! join the pairs that pass into [`groups`]. The tuned numbers are all in [`parameters`].
//!
//! A module uses only those before it: `parameters`, `quantile`, `collection`, `pose`, `colour`,
//! `summary`, `inverted_file`, `candidates`, `verify`, `groups`. Nothing here does I/O.

mod candidates;
mod collection;
mod colour;
mod groups;
mod inverted_file;
mod parameters;
mod pose;
mod quantile;
mod summary;
mod verify;

use std::collections::{HashMap, HashSet};

use self::candidates::Seeker;
use self::collection::each;
pub use self::collection::{Collection, Progress};
use self::groups::Groups;
use self::inverted_file::InvertedFile;
use self::pose::{Link, Pose};
use self::summary::{Quantiser, Summary};
use self::verify::Verifier;

/// The groups of two or more duplicates. Pictures are in rising order, and so are groups.
pub fn find<C: Collection>(
    collection: &C,
    progress: &impl Progress,
) -> Result<Vec<Vec<usize>>, C::Error> {
    let quantiser = Quantiser::fit(collection, progress)?;
    let all: Vec<_> = (0..collection.count()).collect();
    let summaries =
        each(progress, "Reading", &all, |&picture| Summary::of(collection, picture, &quantiser))?;

    let mut groups = Groups::new(&summaries);
    let distinct = join_identical(&summaries, &mut groups);
    let file = InvertedFile::new(quantiser.words(), &summaries, &distinct);
    let verifier = Verifier { collection, summaries: &summaries };

    // A picture with many copies has no room for them all among its candidates. So, as in
    // Borůvka's algorithm, a group that has grown looks again, past its own members.
    let (mut seekers, mut tried) = (distinct.clone(), HashSet::new());
    while !seekers.is_empty() {
        let proposed = each(progress, "Matching", &seekers, |&picture| {
            let is_outsider = &|other| !groups.are_joined(picture, other);
            let is_untried = &|other| !tried.contains(&[picture.min(other), picture.max(other)]);
            let (summaries, file) = (&summaries[..], &file);
            Ok(Seeker { picture, summaries, file, is_outsider, is_untried }.candidates())
        })?;
        let pairs = candidates::by_pair(proposed.into_iter().flatten());
        tried.extend(pairs.iter().map(|candidates| candidates[0].link.unordered()));

        let links = each(progress, "Comparing", &pairs, |candidates| {
            candidates.iter().find_map(|it| verifier.confirm(it).transpose()).transpose()
        })?;
        let sizes: Vec<_> = distinct.iter().map(|&picture| groups.size_with(picture)).collect();
        groups.join_all(links.into_iter().flatten().collect(), progress, |it| {
            verifier.conflict(it)
        })?;
        let grown = distinct.iter().zip(sizes).filter(|&(&it, size)| groups.size_with(it) > size);
        seekers = grown.map(|(&picture, _)| picture).collect();
    }
    Ok(groups.into_lists())
}

/// Joins pictures that have the very same pixels, even blank ones, and gives the first of each kind.
fn join_identical(summaries: &[Summary], groups: &mut Groups) -> Vec<usize> {
    let (mut firsts, mut distinct) = (HashMap::new(), Vec::new());
    for (picture, summary) in summaries.iter().enumerate() {
        match *firsts.entry(summary.digest).or_insert(picture) {
            first if first == picture => distinct.push(picture),
            first => groups.join(&Link { pictures: [picture, first], pose: Pose::SAME }),
        }
    }
    distinct
}
