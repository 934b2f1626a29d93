//! Are these two pictures the same picture?
//!
//! Both are sampled on a [`grid`] of [`cell`]s, and [`registration`] refines the pose of the [`pair`]
//! from coarse grids to fine ones. The [`verdict`] asks that their [`structure`] and their colours
//! agree everywhere but under a [`caption`].

mod caption;
mod cell;
mod grid;
mod pair;
mod registration;
mod structure;
#[cfg(test)]
mod tests;
mod verdict;

use self::pair::{Failure, Pair};
use self::verdict::{Verdict, judge};
use super::candidates::Candidate;
use super::collection::Collection;
use super::parameters::candidates::SURE_INLIERS;
use super::parameters::overlap::ROUGHLY;
use super::parameters::summary::LONG_SIDE;
use super::parameters::{ON_PREVIEWS, ON_THUMBNAILS};
use super::pose::Link;
use super::summary::Summary;
use crate::imaging::luma_and_chroma;

pub struct Verifier<'a, C> {
    pub collection: &'a C,
    pub summaries: &'a [Summary],
}

impl<C: Collection> Verifier<'_, C> {
    /// The exact link between a candidate's pictures, if they are duplicates.
    pub fn confirm(&self, candidate: &Candidate) -> Result<Option<Link>, C::Error> {
        let Some(mut pair) = Pair::new(self.summaries, candidate.link) else { return Ok(None) };
        pair.is_pinned = candidate.inliers == 0;
        // Most candidates are chance, and thumbnails show that without a decode.
        let is_same = pair.overlaps(ROUGHLY)
            && (candidate.inliers >= SURE_INLIERS || self.thumbnails_fit(&mut pair))
            && self.compare(&mut pair)? == Verdict::Same
            && pair.overlaps(1.0);
        Ok(is_same.then_some(Link { pictures: pair.pictures, pose: pair.pose }))
    }

    /// Whether two pictures plainly differ where they overlap.
    pub fn conflict(&self, link: Link) -> Result<bool, C::Error> {
        let Some(mut pair) = Pair::new(self.summaries, link) else { return Ok(true) };
        Ok(self.compare(&mut pair)? == Verdict::Different)
    }

    fn thumbnails_fit(&self, pair: &mut Pair) -> bool {
        let thumbnails = pair.pictures.map(|picture| &self.summaries[picture].thumbnail);
        let fits = |level| pair.register(level, thumbnails).is_ok() && pair.overlaps(ROUGHLY);
        ON_THUMBNAILS.into_iter().all(fits)
    }

    fn compare(&self, pair: &mut Pair) -> Result<Verdict, C::Error> {
        let planes = |picture| {
            let (luma, [blue, red]) =
                luma_and_chroma(&*self.collection.pixels(picture, LONG_SIDE)?);
            Ok([luma, blue, red])
        };
        let planes = [planes(pair.pictures[0])?, planes(pair.pictures[1])?];
        let register = |level| pair.register(level, [&planes[0][0], &planes[1][0]]);
        Ok(match ON_PREVIEWS.into_iter().map(register).collect::<Result<Vec<_>, _>>() {
            Ok(grids) => judge(pair, &grids, &planes).unwrap_or(Verdict::Unproven),
            Err(Failure::NoGrid) => Verdict::Unproven,
            Err(Failure::Unlike) => Verdict::Different,
        })
    }
}
