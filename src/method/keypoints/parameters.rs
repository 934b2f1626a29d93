//! Every tuned number of `keypoints`, by stage. `docs/keypoints.md` says how they were set.
//!
//! **Those in [`features`] change what is stored**, so `About::version` must rise with them. Any
//! other can change without harm to a built site. Lengths are in
//! long sides of a picture, angles in turns, and growth in doublings.

/// How closely a picture is looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// The long side that a larger picture is shrunk to.
    pub long_side: u32,
    /// The long side that a smaller one is enlarged to, by at most the factor beside it. Blobs under
    /// three pixels across are otherwise lost.
    pub enlarged: (u32, f32),
    /// The most features.
    pub count: usize,
    /// A blob has a second feature if another direction has this share of the strength of its first.
    pub second_direction: f32,
}

/// What a feature is.
pub mod features {
    /// The weakest blob, in grey levels. Below this is the noise of a JPEG.
    pub const LEAST_STRENGTH: f32 = 0.8;
    /// A blob's worth grows with this power of its size. Large ones survive blur, but more of them
    /// reach over an object's edge.
    pub const SIZE_PREFERENCE: f32 = 0.3;
    /// A blob's worth is halved by so many better ones in its square.
    pub const CROWD: f32 = 20.0;
    /// The steps between a patch's samples, in the blob's sigmas. Wider ones suffer from a slant.
    pub const ORIENTATION_STEP: f32 = 0.6;
    pub const DESCRIPTOR_STEP: f32 = 1.0;
    /// Passes of a box of three bins over the directions, so that noise makes no peaks.
    pub const SMOOTHINGS: usize = 3;
    /// No sum counts for more than this share of a descriptor's length, as under glare (Lowe, 2004).
    pub const LARGEST_SHARE: f32 = 0.2;
    /// Spreads a descriptor's roots over four bits.
    pub const ROOT_GAIN: f32 = 70.0;
}

/// What is kept of a collection.
pub mod collection {
    use super::Effort;

    /// This fills a picture's 12 KB, beside the other methods of the default search.
    pub const USUAL: Effort =
        Effort { long_side: 512, enlarged: (512, 2.0), count: 550, second_direction: 0.85 };
    /// So many of those are in the lists. They need only lead to the record.
    pub const LISTED: usize = 340;
    /// For a small collection, with all in the lists: enough for a mark of a tenth of a scan's side.
    pub const THOROUGH: Effort =
        Effort { long_side: 1024, enlarged: (768, 2.0), count: 2000, second_direction: 0.85 };
    /// The pictures that a vocabulary is fitted to, and the most features from all of them.
    pub const SAMPLE_PICTURES: usize = 400;
    pub const SAMPLE_FEATURES: usize = 130_000;
    /// The mean length of a list, which then fills the block that is fetched for it anyway.
    pub const LIST_LENGTH: usize = 210;
}

/// How words and signatures are learnt.
pub mod vocabulary {
    /// The most descriptors for the principal axes and for the centroids. More gained nothing.
    pub const PCA_SAMPLE: usize = 6000;
    pub const LLOYD_SAMPLE: usize = 30_000;
    pub const LLOYD_ROUNDS: usize = 6;
    /// Added to each axis's variance, so that a tiny sample does not blow up the flat ones.
    pub const LEAST_VARIANCE: f32 = 0.5;
    /// From 0 to 1. Without any, a few axes decide every bit; with all of it, noise does.
    pub const WHITENING: f32 = 0.5;
    /// A word that is over so many times as frequent as the mean says too little to be listed.
    pub const STOP_FREQUENCY: f32 = 8.0;
    /// A bit is sure if its number has this share of the mean size, as about half have.
    pub const SURE_SHARE: f32 = 0.85;
    /// A centroid that costs this much more than another is e times less likely.
    pub const TEMPERATURE: f32 = 14_000.0;
    /// The most centroids of a codebook that are tried for one feature.
    pub const LIKELY_CENTROIDS: usize = 3;
}

/// How an example is prepared.
pub mod query {
    use super::Effort;

    /// More than is stored, since the thing may fill only part of a photograph.
    pub const EFFORT: Effort =
        Effort { long_side: 640, enlarged: (480, 3.0), count: 1200, second_direction: 0.75 };
    /// The fewest pixels along each side of a region, as for `detail`.
    pub const SMALLEST_REGION: u32 = 8;
    /// The surroundings that are taken with a region, as a share of its short side.
    pub const MARGIN: f32 = 0.15;
    /// The long side at which colours are sampled: about a pixel a sample, so fine print blurs.
    pub const COLOURS_SIDE: u32 = 192;
}

/// When two pairs of keypoints agree on a pose. Wide enough for a slant of about 40°.
pub mod consensus {
    pub const WIDEST_TURN: f32 = 0.08;
    pub const WIDEST_GROWTH: f32 = 0.6;
    /// How far a pair may miss when it is next to the other, and how much more for each unit away.
    pub const SLACK: f32 = 0.03;
    pub const DRIFT: f32 = 0.3;
}

/// Which lists are read, and how postings vote.
pub mod shortlist {
    /// A less likely word is not worth a request.
    pub const LEAST_CHANCE: f32 = 0.05;
    /// The feature of this rank promises half as much as the best.
    pub const HALF_RANK: f32 = 400.0;
    /// A list's promise is divided by this power of its length.
    pub const COST_POWER: f32 = 0.7;
    /// A residual this far away has 1/e of a vote, and one beyond the second has none.
    pub const SPREAD: f32 = 10.0;
    pub const FURTHEST: usize = 18;
    /// About so many of a list's postings vote for one feature, and all that are very near, up to
    /// the last number: a mark may be on many pictures.
    pub const NEIGHBOURS: usize = 12;
    pub const VERY_NEAR: usize = 8;
    pub const MOST_NEIGHBOURS: usize = 200;
    /// The most postings of one picture that vote for one feature.
    pub const MOST_IN_PICTURE: usize = 4;
    /// The votes of a picture that are tried as its pose.
    pub const POSES_TRIED: usize = 12;
    /// What is lost of the weight of the vote that gives the pose, which agrees with itself anyway.
    pub const OWN_DISCOUNT: f32 = 0.3;
}

/// How a view is aligned with a picture.
pub mod alignment {
    /// Signatures are paired within this many plain bits, and this far with sure ones counted thrice.
    pub const MOST_BITS: u32 = 20;
    pub const FURTHEST_PAIR: u32 = 34;
    /// The pairs that are tried as a pose, and the best of those, which are grown into a homography.
    pub const SEEDS: usize = 40;
    pub const SEEDS_GROWN: usize = 4;
    /// The tolerance of each fit in turn, as a multiple of the last.
    pub const LENIENCIES: [f32; 4] = [3.0, 2.0, 1.5, 1.0];
    /// How far an inlier may miss: a share of the matched area's side, and of its own blur.
    pub const TOLERANCE: f32 = 0.008;
    pub const SIGMA_TOLERANCE: f32 = 0.5;
    pub const GROWTH_TOLERANCE: f32 = 0.5;
    pub const TURN_TOLERANCE: f32 = 0.06;
    /// How many pairs' worth of weight hold a fit back from shearing, and from perspective.
    pub const STIFFNESS: f32 = 0.05;
    pub const FLATNESS: f32 = 0.3;
    /// Fewer inliers come by chance in every picture.
    pub const FEWEST_INLIERS: usize = 5;
}

/// When an alignment is `found`.
pub mod verdict {
    /// A feature could have been matched if it is this much larger than the finest on either side.
    pub const VISIBLE: f32 = 0.2;
    /// A plain backdrop has colours within so many levels, along this share of the edge.
    pub const BACKDROP_TOLERANCE: f32 = 14.0;
    pub const BACKDROP_SHARE: f32 = 0.4;
    /// The steps in brightness and the hues that noise alone gives, as shares of the mean level.
    pub const SHAPE_NOISE: f32 = 0.02;
    pub const HUE_NOISE: f32 = 0.03;
    /// With fewer cells of the thumbnail, their likeness is unknown.
    pub const FEWEST_CELLS: usize = 30;

    /// The weight of inliers that chance all but never reaches. A picture with less is no match.
    pub const LEAST_WEIGHT: f32 = 5.0;
    /// The mean weight of an inlier. It is low where each has many twins, as in a weave or in text.
    pub const LEAST_DISTINCTNESS: f32 = 0.22;
    /// Of the view or of the picture, so much must be in the other.
    pub const LEAST_SHARE: f32 = 0.6;
    /// The least recall and spread of the inliers. About 1 in 50 photographs of a cover has less.
    pub const LEAST_WITH_SHAPE: (f32, f32) = (0.22, 0.62);
    /// The same where the thumbnail cannot tell, as between two cards of one printed form.
    pub const LEAST_WITHOUT_SHAPE: (f32, f32) = (0.22, 0.7);
    /// And for up to this share of a picture: a mark may be faded, or written over.
    pub const LARGEST_MARK: f32 = 0.2;
    pub const LEAST_FOR_MARK: (f32, f32) = (0.13, 0.55);
    /// Of the inliers to be expected in any third of the area; a shared frame has none inside.
    pub const LEAST_IN_WEAKEST: f32 = 0.1;
    /// About 1 in 100 photographs of a cover is below each of these three.
    pub const LEAST_SHAPE: f32 = 0.45;
    pub const LEAST_SHAPE_INSIDE: f32 = 0.3;
    pub const LEAST_HUE: f32 = 0.4;
    /// How far the colour balance may differ. A lamp does less, and another ink mostly more.
    pub const WIDEST_CAST: f32 = 1.0;
    /// How much a doubling counts of red against blue, as lamps give, and of green against both.
    pub const CAST_WEIGHTS: [f32; 2] = [0.5, 2.0];
    /// From this `texture` up, colours need not agree.
    pub const COLOUR_BLIND: f32 = 0.75;
    /// What a shape or a hue that cannot be told counts for in the evidence: a usual match's.
    pub const UNKNOWN_AGREEMENT: f32 = 0.8;
    /// The share of its weight that counts as evidence for an alignment that chance could give.
    pub const CHANCE_DISCOUNT: f32 = 0.01;
    /// The evidence that gives half of the score that is left above the verdict's own.
    pub const HALF_EVIDENCE: f32 = 20.0;
}

/// How far a search goes.
pub mod search {
    /// The lists and then the records that each wave reads. The first settles most photographs.
    pub const WAVES: [(usize, usize); 4] = [(56, 4), (112, 8), (256, 12), (512, 16)];
    /// Where a thing may well be in several pictures, a find ends the search only after so many.
    pub const WAVES_FOR_SEVERAL: usize = 2;
    /// A batch of records is followed by a larger one while one in so many is a new find.
    pub const RICH_BATCH: usize = 4;
    /// The most pictures that are verified beyond those that are found.
    pub const MOST_IN_VAIN: usize = 150;
}
