//! Every tuned number of `detail`, by stage.
//!
//! **Those in [`features`] change stored data**, so `About::version` must rise with them. The rest
//! act only in a search. Numbers that a byte layout or a kernel fixes are beside their code.
//! `docs/detail.md` says how these were set.

/// What is measured of a cell. These change stored data.
///
/// A channel runs from 0 to 255. After its weight, four units are about the difference between two
/// samples of one material, so that plain squared distance compares cells fairly.
pub mod features {
    /// Brings a measurement to a channel's range: `offset + gain × measurement`.
    pub struct Scaling {
        pub offset: f32,
        pub gain: f32,
    }

    /// A neighbour counts as brighter or darker only beyond this, which is above JPEG noise.
    pub const PATTERN_THRESHOLD: u8 = 2;
    /// Chroma is linear up to about this far from grey, and logarithmic beyond. That spreads out
    /// the near-greys: exposure changes chroma by a share of itself.
    pub const CHROMA_KNEE: f32 = 10.0;

    // The coarse channels, after brightness.
    pub const CHROMA: Scaling = Scaling { offset: 128.0, gain: 40.0 };
    pub const CONTRAST: Scaling = Scaling { offset: 0.0, gain: 48.0 };
    pub const COLOUR_CHANGE: Scaling = Scaling { offset: 0.0, gain: 32.0 };
    /// Of both scales.
    pub const TRANSITIONS: Scaling = Scaling { offset: 0.0, gain: 40.0 };
    pub const VERTICALITY: Scaling = Scaling { offset: 128.0, gain: 40.0 };
    pub const COARSE_SPARSENESS: Scaling = Scaling { offset: 64.0, gain: 200.0 };

    // The fine channels.
    pub const CONTRAST_RATIO: Scaling = Scaling { offset: 160.0, gain: 70.0 };
    /// Of both scales.
    pub const LAPLACIAN: Scaling = Scaling { offset: 224.0, gain: 140.0 };
    pub const FINE_SPARSENESS: Scaling = Scaling { offset: 64.0, gain: 175.0 };
    pub const ANISOTROPY: Scaling = Scaling { offset: 192.0, gain: 140.0 };
    pub const CONCAVITY: Scaling = Scaling { offset: 128.0, gain: 400.0 };
    pub const DIAGONALITY: Scaling = Scaling { offset: 128.0, gain: 48.0 };

    /// How much coarse sparseness is taken out of the fine, so that nothing counts twice.
    pub const SHARED_SPARSENESS: f32 = 90.0;
    /// The same for the Laplacian in the anisotropy.
    pub const SHARED_LAPLACIAN: f32 = 0.5;
}

/// How an example is prepared.
pub mod query {
    /// The fewest pixels along each side of a region.
    pub const SMALLEST_REGION: u32 = 8;
    /// A margin is cut off when what it surrounds is at most this share of the picture.
    pub const LARGEST_CONTENT: f64 = 0.9;
    /// A pyramid's levels from one size to half of it.
    pub const LEVELS_PER_OCTAVE: usize = 4;
    /// The query's long side on the last level, in cells: a fifth of the default grid's shortest.
    pub const SMALLEST_LEVEL: f32 = 1.7;
    /// A window includes a last cell that the query covers all but this share of.
    pub const WINDOW_SLACK: f32 = 0.25;
    /// Beyond this many pixels, a template of half the resolution tells as much and forgives more.
    pub const LARGEST_TEMPLATE: f32 = 200.0;
}

/// How a window of cells is compared with the query.
pub mod window {
    /// Exposure changes brightness, so it counts for less than the other channels of colour.
    pub const BRIGHTNESS_WEIGHT: f32 = 0.35;
    /// Recolouring changes contrast, so it has this weight as texture and as much again as colour.
    pub const CONTRAST_WEIGHT: f32 = 0.375;
    /// Small windows are many and vary more, so some come close by chance. A window's distance
    /// grows by this many cells' share of it.
    pub const PENALTY_CELLS: f32 = 2.0;
    /// What a difference in a channel's deviation counts, against the same difference in its mean.
    pub const DEVIATION_WEIGHT: f32 = 0.7;

    /// Cells that differ by less than this in brightness, blue, red and contrast show no layout.
    pub const LAYOUT_NOISE: [f32; 4] = [2.0, 2.0, 2.0, 3.0];
    /// What a perfect correlation of brightness is worth, against the root of the means' distance.
    pub const LAYOUT_BRIGHTNESS_WEIGHT: f32 = 4.0;
    /// The same for each chroma.
    pub const LAYOUT_CHROMA_WEIGHT: f32 = 2.0;
    /// The same for contrast.
    pub const LAYOUT_CONTRAST_WEIGHT: f32 = 2.4;
    /// The more cells agree, the less likely it is chance, until misalignment spoils the outer ones.
    pub const LAYOUT_MOST_CELLS: f32 = 30.0;
    /// The share of a perfect layout score that a true match can be counted on to reach.
    pub const LAYOUT_EXPECTED_SHARE: f32 = 0.35;
}

/// Which pictures are read again. Each costs a visitor a second record.
pub mod shortlist {
    use std::ops::RangeInclusive;

    /// How many pictures are re-ranked by all channels, for each match that is wanted.
    pub const RERANKED_PER_MATCH: usize = 6;
    /// The bounds of that number.
    pub const RERANKED: RangeInclusive<usize> = 120..=512;
    /// Each hypothesis is verified on a picture for each match that is wanted, and on these spare
    /// ones for chance resemblances.
    pub const SPARE_CANDIDATES: RangeInclusive<usize> = 8..=44;
    /// A larger collection has more chance resemblances.
    pub const PICTURES_PER_SPARE_CANDIDATE: usize = 128;
    /// The most pictures on which one hypothesis is verified.
    pub const MOST_CANDIDATES: usize = 512;
}

/// Where the query lies in a thumbnail.
pub mod alignment {
    /// Neighbouring differences depend on each other, so their number counts only to this power
    /// in the height of a correlation peak.
    pub const PEAK_SAMPLE_EXPONENT: f32 = 0.7;
    /// How many sizes of the query have their peak aligned and weighed.
    pub const ALIGNED_PEAKS: usize = 3;
    /// The gradients predict no further than this, in pixels.
    pub const LONGEST_STEP: f32 = 0.7;
    /// A step shorter than this, in pixels, is the last.
    pub const CONVERGED_STEP: f32 = 0.04;
    /// At each step, a pose is given up unless it would explain this share of the thumbnail's
    /// differences.
    pub const LEAST_EXPLAINED: [f32; 6] = [0.3, 0.45, 0.55, 0.55, 0.55, 0.55];
    /// Stripes say nothing of a move along them; a little damping leaves that move at zero.
    pub const DAMPING: f32 = 0.01;
    /// The share of each side of the query that must lie inside the picture.
    pub const LEAST_INSIDE: f32 = 0.8;
}

/// Whether the aligned query is really there. An evidence of 1 is just enough.
pub mod evidence {
    use std::ops::Range;

    /// A neighbourhood has half a vote when its squared curvatures sum to this, plus coding noise.
    pub const CURVATURE_NOISE: f32 = 4.0;
    /// The share of the picture's mean squared curvature that coding the thumbnail adds.
    pub const CODING_NOISE: f32 = 0.1;
    /// Between true copies, a neighbourhood's squared differences are about this share of the noise.
    pub const EXPECTED_NOISE_SHARE: f32 = 0.1;
    /// The most that one picture's contrast is taken to be of the other's.
    pub const LARGEST_GAIN: f32 = 3.0;
    /// Votes against that every comparison starts with, so that two blanks do not agree.
    pub const PRIOR_VOTES: f32 = 0.1;
    /// Coding and rescaling leave about this much residual, so less of it proves no more.
    pub const LEAST_RESIDUAL: f32 = 0.02;
    /// More votes excuse no further residual: two shots of one scene are not copies, however large.
    pub const MOST_VOTES: f32 = 400.0;
    /// A vote takes this many real pixels of the query; enlarging it adds no evidence.
    pub const PIXELS_PER_VOTE: f32 = 4.0;
    /// Neighbouring votes depend on each other, so their number counts only to this power.
    pub const VOTE_EXPONENT: f32 = 0.2;
    /// Puts the evidence of 1 between the best chance matches and the true ones: at a residual of
    /// 0.03 for 20 votes, and of 0.12 for 160.
    pub const FOUND_THRESHOLD: f32 = 5.5;

    /// From the effective rank of the curvatures at which votes are worth nothing to that at which
    /// they count in full. Slanted stripes raise it a little above 1.
    pub const CURVATURE_RANK: Range<f32> = 1.0..1.8;
    /// The same for the gradients, whose rank any shading raises a little.
    pub const GRADIENT_RANK: Range<f32> = 1.01..1.1;
    /// The most evidence that a one-way pattern gives: enough to rank high, too little to be found.
    pub const ONE_WAY_EVIDENCE: f32 = 0.85;
    /// A difference of this much in brightness, blue or red halves the evidence.
    pub const COLOUR_TOLERANCES: [f32; 3] = [150.0, 35.0, 35.0];
}

/// Whether a picture is a copy of the one that an example was cut from.
pub mod copy {
    /// How far a copy's cells may stray in brightness and colour, as a root mean square.
    pub const LARGEST_CELL_GAP: f32 = 10.0;
    /// What brightness, blue and red count in that.
    pub const CELL_GAP_WEIGHTS: [f32; 3] = [1.0, 0.5, 0.5];
    /// The most residual between two copies of one picture.
    pub const WHOLE_RESIDUAL: f32 = 0.1;
    /// The most between the same small part of each.
    pub const PART_RESIDUAL: f32 = 0.3;
    /// Thumbnail pixels around the part that are compared with it.
    pub const PART_SURROUND: usize = 2;
    /// A part differs only if more than this many votes say so; fewer may be noise.
    pub const FEWEST_VOTES_AGAINST: f32 = 2.0;
    /// Multiplies a copy's evidence, so that it comes before pictures that merely contain the part.
    pub const COPY_BOOST: f32 = 2.4;
}

/// How distance and evidence become a score.
pub mod score {
    /// The distance at which two things look half alike.
    pub const HALF_ALIKE: f32 = 1000.0;
    /// Unrelated pictures seldom give more evidence than this.
    pub const CHANCE_EVIDENCE: f32 = 0.65;
    /// A distance that keeps a picture which matches a wanted and an unwanted example exactly from
    /// coming first.
    pub const NEGATIVE_MARGIN: f32 = 100.0;
}
