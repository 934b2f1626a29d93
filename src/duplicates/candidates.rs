//! The few pictures that one may be a copy of, by the votes of its features.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::inverted_file::InvertedFile;
use super::parameters::candidates::*;
use super::pose::{Link, Pose};
use super::summary::{Quantised, Summary};
use crate::method::best::largest;
use crate::method::keypoints::correspondence::{Consensus, Correspondence};
use crate::method::keypoints::keypoint::Keypoint;
use crate::method::keypoints::verify::alignment::Alignment;
use crate::method::point::Point;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub link: Link,
    /// How many pairs of blobs its pose was fitted to. With none, one frame is laid on the other.
    pub inliers: usize,
}

/// What speaks for one other picture, as it is or in a mirror.
struct Votes {
    picture: usize,
    is_mirrored: bool,
    /// In order of feature.
    pairs: Vec<Correspondence>,
}

/// One picture's look at the rest.
pub struct Seeker<'a> {
    pub picture: usize,
    pub summaries: &'a [Summary],
    pub file: &'a InvertedFile,
    /// Only pictures outside its group share in the votes.
    pub is_outsider: &'a dyn Fn(usize) -> bool,
    pub is_untried: &'a dyn Fn(usize) -> bool,
}

impl Seeker<'_> {
    /// The best by its blobs, and then by its whole frame.
    pub fn candidates(&self) -> Vec<Candidate> {
        let own = &self.summaries[self.picture];
        let [blobs, whole] = [&own.blobs[..], &own.whole].map(|features| self.votes(features));
        let by_blobs =
            self.leaders(&blobs, KEPT).map(|(votes, seed)| match Alignment::of(&votes.pairs) {
                Some(it) => self.candidate(votes, Pose(it.forward), it.inliers.len()),
                None => self.candidate(votes, Pose::of_pair(&seed), 1),
            });
        let by_whole = self.leaders(&whole, KEPT_WHOLE).map(|(votes, mut seed)| {
            seed.to.angle = seed.from.angle + (4.0 * seed.turn()).round() / 4.0;
            self.candidate(votes, Pose::of_pair(&seed), 0)
        });
        by_blobs.chain(by_whole).collect()
    }

    fn votes(&self, features: &[Quantised]) -> Vec<Votes> {
        let (mut by_picture, mut near) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (feature, Quantised { keypoint, terms }) in features.iter().enumerate() {
            let keypoints = [keypoint.unpack(), mirrored(keypoint.unpack())];
            for ((is_mirrored, from), &term) in [false, true].into_iter().zip(keypoints).zip(terms)
            {
                let postings =
                    self.file.near(term).filter(|it| (self.is_outsider)(it.0.picture as usize));
                near.extend(postings.map(|(posting, bits)| {
                    (posting, libm::expf(-((bits * bits) as f32) / (SPREAD * SPREAD)))
                }));
                // A feature that matches much says little (Jégou and others, 2009).
                let rarity = 1.0 / (1.0 + near.iter().map(|&(_, likeness)| likeness).sum::<f32>());
                for (posting, likeness) in near.drain(..) {
                    let to = posting.keypoint.unpack();
                    // The small blobs of a smooth picture are noise, and outnumber its large ones.
                    let size = (from.scale.min(to.scale) - SMALL_SCALE).max(0.0);
                    let weight = rarity * likeness * (1.0 + size);
                    let pairs = by_picture.entry((posting.picture as usize, is_mirrored));
                    pairs.or_default().push(Correspondence { feature, from, to, weight });
                }
            }
        }
        let votes = |((picture, is_mirrored), pairs)| Votes { picture, is_mirrored, pairs };
        by_picture.into_iter().map(votes).filter(|it| (self.is_untried)(it.picture)).collect()
    }

    /// The `count` pictures that have the most votes for one pose, each with the vote that gives it.
    fn leaders<'v>(
        &self,
        all: &'v [Votes],
        count: usize,
    ) -> impl Iterator<Item = (&'v Votes, Correspondence)> {
        let total = |votes: &Votes| {
            self.closeness(votes) * votes.pairs.iter().map(|it| it.weight).sum::<f32>()
        };
        let posed =
            largest(&all.iter().map(total).collect::<Vec<_>>(), POSED).into_iter().map(|at| {
                let (seed, support) = Consensus::new(&all[at].pairs).best_poses(POSES_TRIED, 1)[0];
                ((&all[at], seed), self.closeness(&all[at]) * support)
            });
        let (posed, supports): (Vec<_>, Vec<_>) = posed.unzip();
        largest(&supports, count).into_iter().map(move |at| posed[at])
    }

    /// Features are blind to colour, so without this a pattern's colourways would crowd out its copies.
    fn closeness(&self, votes: &Votes) -> f32 {
        let [own, other] = [self.picture, votes.picture].map(|it| self.summaries[it].palette.mean);
        1.0 / (1.0 + (own - other).squared_length().sqrt() / HALVING_CHROMA)
    }

    fn candidate(&self, votes: &Votes, pose: Pose, inliers: usize) -> Candidate {
        let pose = if votes.is_mirrored { Pose::MIRROR.then(pose) } else { pose };
        Candidate { link: Link { pictures: [self.picture, votes.picture], pose }, inliers }
    }
}

/// For each pair of pictures, its best candidate by blobs and then one by whole frames. Two pictures
/// mostly propose each other.
pub fn by_pair(candidates: impl Iterator<Item = Candidate>) -> Vec<Vec<Candidate>> {
    let mut all: Vec<_> = candidates.collect();
    all.sort_by_key(|it| (it.link.unordered(), Reverse(it.inliers)));
    all.dedup_by_key(|it| (it.link.unordered(), it.inliers > 0));
    all.chunk_by(|a, b| a.link.unordered() == b.link.unordered()).map(Vec::from).collect()
}

/// As [`Pose::MIRROR`] has it.
fn mirrored(Keypoint { place, scale, angle }: Keypoint) -> Keypoint {
    Keypoint { place: Point::new(-place.x, place.y), scale, angle: 0.5 - angle }
}
