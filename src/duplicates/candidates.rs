//! The few pictures that one may be a copy of, by the votes of its features.

use std::cmp::Reverse;

use super::inverted_file::InvertedFile;
use super::parameters::candidates::*;
use super::pose::{Link, Pose};
use super::summary::{PackedKeypoint, Quantised, Summary};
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

/// Another picture, and whether it would be a mirror image.
type Choice = (u32, bool);

/// One feature's match in another picture. There are thousands, so they are kept small.
struct Vote {
    choice: Choice,
    feature: u32,
    to: PackedKeypoint,
    weight: f32,
}

/// A choice that has many votes for one pose.
struct Leader {
    choice: Choice,
    /// In order of feature.
    pairs: Vec<Correspondence>,
    /// The pair that gives the pose.
    seed: Correspondence,
    support: f32,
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
        let by_blobs =
            self.leaders(&own.blobs, KEPT).map(|Leader { choice, pairs, seed, .. }| {
                match Alignment::of(&pairs) {
                    Some(it) => self.candidate(choice, Pose(it.forward), it.inliers.len()),
                    None => self.candidate(choice, Pose::of_pair(&seed), 1),
                }
            });
        let by_whole =
            self.leaders(&own.whole, KEPT_WHOLE).map(|Leader { choice, mut seed, .. }| {
                seed.to.angle = seed.from.angle + (4.0 * seed.turn()).round() / 4.0;
                self.candidate(choice, Pose::of_pair(&seed), 0)
            });
        by_blobs.chain(by_whole).collect()
    }

    /// The best `count`, best first.
    fn leaders(&self, features: &[Quantised], count: usize) -> impl Iterator<Item = Leader> {
        let votes = self.votes(features);
        let by_choice = votes.chunk_by(|a, b| a.choice == b.choice);
        let by_choice: Vec<_> =
            by_choice.filter(|it| (self.is_untried)(it[0].choice.0 as usize)).collect();
        let total = |votes: &&[Vote]| {
            self.closeness(votes[0].choice) * votes.iter().map(|it| it.weight).sum::<f32>()
        };
        let leader = |votes: &[Vote]| {
            let pair = |&Vote { choice: (_, is_mirrored), feature, to, weight }: &Vote| {
                let from = keypoint(&features[feature as usize], is_mirrored);
                Correspondence { feature: feature as usize, from, to: to.unpack(), weight }
            };
            let (choice, pairs) = (votes[0].choice, votes.iter().map(pair).collect::<Vec<_>>());
            let (seed, support) = Consensus::new(&pairs).best_poses(POSES_TRIED, 1)[0];
            Leader { choice, pairs, seed, support: self.closeness(choice) * support }
        };
        let posed = largest(&by_choice.iter().map(total).collect::<Vec<_>>(), POSED);
        let mut leaders: Vec<_> = posed.into_iter().map(|at| leader(by_choice[at])).collect();
        leaders.sort_by(|a, b| b.support.total_cmp(&a.support));
        leaders.into_iter().take(count)
    }

    /// In order of choice, and then of feature.
    fn votes(&self, features: &[Quantised]) -> Vec<Vote> {
        let likeness: [f32; FURTHEST as usize + 1] =
            std::array::from_fn(|bits| libm::expf(-((bits * bits) as f32) / (SPREAD * SPREAD)));
        let mut votes = Vec::new();
        for (feature, own) in (0..).zip(features) {
            for (is_mirrored, term) in [false, true].into_iter().zip(own.terms) {
                let first = votes.len();
                let near =
                    self.file.near(term).filter(|it| (self.is_outsider)(it.0.picture as usize));
                votes.extend(near.map(|(posting, bits)| {
                    let (choice, weight) =
                        ((posting.picture, is_mirrored), likeness[bits as usize]);
                    Vote { choice, feature, to: posting.keypoint, weight }
                }));
                // A feature that matches much says little (Jégou and others, 2009).
                let rarity = 1.0 / (1.0 + votes[first..].iter().map(|it| it.weight).sum::<f32>());
                for Vote { to, weight, .. } in &mut votes[first..] {
                    // The small blobs of a smooth picture are noise, and outnumber its large ones.
                    let scale = own.keypoint.unpack().scale.min(to.unpack().scale);
                    *weight = rarity * *weight * (1.0 + (scale - SMALL_SCALE).max(0.0));
                }
            }
        }
        votes.sort_by_key(|&Vote { choice: (picture, is_mirrored), .. }| {
            2 * picture + u32::from(is_mirrored)
        });
        votes
    }

    /// Features are blind to colour, so without this a pattern's colourways would crowd out its copies.
    fn closeness(&self, (other, _): Choice) -> f32 {
        let [own, other] = [self.picture, other as usize].map(|it| self.summaries[it].palette.mean);
        1.0 / (1.0 + (own - other).squared_length().sqrt() / HALVING_CHROMA)
    }

    fn candidate(&self, (other, is_mirrored): Choice, pose: Pose, inliers: usize) -> Candidate {
        let pose = if is_mirrored { Pose::MIRROR.then(pose) } else { pose };
        Candidate { link: Link { pictures: [self.picture, other as usize], pose }, inliers }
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

/// A feature's keypoint, as it is or after [`Pose::MIRROR`].
fn keypoint(feature: &Quantised, is_mirrored: bool) -> Keypoint {
    let plain @ Keypoint { place, scale, angle } = feature.keypoint.unpack();
    let mirrored = Keypoint { place: Point::new(-place.x, place.y), scale, angle: 0.5 - angle };
    if is_mirrored { mirrored } else { plain }
}
