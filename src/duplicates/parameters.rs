//! Every tuned number of `duplicates`, by stage. `docs/duplicates.md` says how they were set.
//!
//! None changes what a site stores. Levels and chroma run to 255, and gradients are in levels a sample.

/// What is kept of each picture.
pub mod summary {
    use crate::method::keypoints::parameters::Effort;

    /// The default size of a preview. A larger one would cost time and show nothing more.
    pub const LONG_SIDE: u32 = 640;
    /// A crop to 60% of this still fills the first grid of [`super::ON_THUMBNAILS`].
    pub const THUMBNAIL: u32 = 80;
    /// Less than a search takes, since copies share far more features than photographs of a thing do.
    pub const EFFORT: Effort =
        Effort { long_side: 384, enlarged: (288, 3.0), count: 400, second_direction: 0.85 };
    /// The weakest blob: a quarter of a search's, so that clouds have features too.
    pub const FAINTEST: f32 = 0.2;
    /// These have about as many features as k-means looks at.
    pub const SAMPLE_PICTURES: usize = 80;
    /// The mean length of a word's list.
    pub const LIST_LENGTH: usize = 64;
}

/// How features vote.
pub mod candidates {
    /// The most postings that a feature is compared with.
    pub const MOST_SCANNED: usize = 384;
    /// A residual this far away has 1/e of a vote, and one beyond the second has none. About one in
    /// 300 is that near by chance.
    pub const SPREAD: f32 = 4.5;
    pub const FURTHEST: u32 = 8;
    /// A feature has one more vote for each doubling of its size above this scale.
    pub const SMALL_SCALE: f32 = -6.5;
    /// Pictures whose mean chroma is this far apart get half the votes.
    pub const HALVING_CHROMA: f32 = 30.0;
    /// The pictures whose votes are checked for a common pose, and the votes tried as that pose.
    pub const POSED: usize = 32;
    pub const POSES_TRIED: usize = 12;
    /// The candidates of one picture in one round: by its blobs, and by its whole frame.
    pub const KEPT: usize = 4;
    pub const KEPT_WHOLE: usize = 2;
    /// With so many inliers a candidate is no chance, even if its thumbnail shows nothing.
    pub const SURE_INLIERS: usize = 10;
}

/// How two duplicates may lie on each other.
pub mod overlap {
    /// The share of one that is in the other. A quarter turn within a 3:2 frame keeps two thirds.
    pub const LEAST_OF_SMALLER: f32 = 0.6;
    /// And the reverse: a crop to 40% of each side.
    pub const LEAST_OF_LARGER: f32 = 0.15;
    /// Above these two, the overlap is plainly a copy's. Below either, it may well be a repeat of a
    /// pattern, or one building in two photographs.
    pub const AMPLE_OF_SMALLER: f32 = 0.85;
    pub const AMPLE_OF_LARGER: f32 = 0.3;
    /// The part of the least shares that a pose must reach before it has been refined.
    pub const ROUGHLY: f32 = 0.8;
    /// What any two members of a group share. Crops to 60% from opposite corners have 11%.
    pub const LEAST_IN_GROUP: f32 = 0.04;
    /// A picture that is squeezed from 3:2 into a square is still a copy.
    pub const WIDEST_STRETCH: f32 = 1.6;
}

/// One grid on which two pictures are registered.
#[derive(Clone, Copy)]
pub struct Level {
    /// The root of its number of samples.
    pub samples: f32,
    /// The samples that are left out along each edge, where blur brings in what lies outside.
    pub margin: f32,
    /// The most steps of Gauss and Newton's.
    pub steps: usize,
    /// How hard it is to distort a pose, against shifting it. Few cells would fit anything otherwise.
    pub stiffness: f32,
    /// The mean correlation below which the pictures differ. A caption or noise lowers a copy's.
    pub least_likeness: f32,
}

/// The first grid is coarse enough for the pose of a single pair of keypoints.
pub const ON_THUMBNAILS: [Level; 2] = [
    Level { samples: 26.0, margin: 1.0, steps: 4, stiffness: 0.3, least_likeness: 0.5 },
    Level { samples: 51.0, margin: 1.0, steps: 3, stiffness: 0.01, least_likeness: 0.6 },
];

/// The last grid has a sample for every two pixels of a preview, and so shows a pen's stroke.
pub const ON_PREVIEWS: [Level; 3] = [
    Level { samples: 52.0, margin: 1.5, steps: 3, stiffness: 0.003, least_likeness: 0.3 },
    Level { samples: 104.0, margin: 2.0, steps: 3, stiffness: 0.0003, least_likeness: 0.3 },
    Level { samples: 260.0, margin: 2.0, steps: 2, stiffness: 0.0001, least_likeness: 0.2 },
];

/// How a grid is laid out.
pub mod grid {
    /// The least pixels from one sample to the next. Anything finer is mostly a JPEG's noise.
    pub const FINEST_PITCH: f32 = 1.25;
    /// The same for colours, of which a JPEG keeps less.
    pub const FINEST_COLOUR_PITCH: f32 = 5.0;
    /// The root of the number of cells that is aimed at, and the samples along the side of one.
    pub const CELLS_ACROSS: f32 = 17.0;
    pub const SMALLEST_CELL: usize = 4;
    pub const LARGEST_CELL: usize = 8;
}

/// How a pose is refined.
pub mod registration {
    /// A cell whose levels deviate this little has half the weight.
    pub const NOISE: f32 = 0.7;
    /// Keeps a pose in place along any direction that the pictures say nothing of.
    pub const DAMPING: f32 = 0.01;
    /// A step that moves no cell by this many samples is not taken.
    pub const CONVERGED: f32 = 0.15;
}

/// What a cell shows.
pub mod structure {
    /// Gradients that correlate above the first agree, and below the second differ.
    pub const AGREEING: f32 = 0.75;
    pub const DIFFERING: f32 = 0.5;
    /// Rounding to whole levels alone gives gradients of about 0.1.
    pub const FAINTEST_DETAIL: f32 = 0.15;
    /// Pencil has more than this, and the noise of a poor JPEG less.
    pub const FAINTEST_MARK: f32 = 1.2;
    /// The share of an edge's strength that it adds to that noise.
    pub const RINGING: f32 = 0.15;
    /// A cell this near white or black may have lost a faint texture from this many levels away.
    pub const CLIPPED: f32 = 5.0;
    pub const CLIPPED_FROM: f32 = 45.0;
    pub const CLIPPED_DEVIATION: f32 = 6.0;
}

/// What is ink on paper.
pub mod paper {
    /// The level of browned card.
    pub const DARKEST: f32 = 120.0;
    /// A cell shows the paper if its lightest sample is within this ratio of the paper's level.
    pub const EVENNESS: f32 = 0.87;
    /// The share of all cells that must, which leaves room for a stamp and a scanner's lid.
    pub const LEAST_OF_ALL: f32 = 0.8;
    /// And of those with marks. A solid thing on a plain backdrop has fewer.
    pub const LEAST_OF_MARKED: f32 = 0.8;
    /// With fewer marks it is a sky or a wall.
    pub const FEWEST_MARKED: usize = 8;
}

/// What is taken for a caption.
pub mod caption {
    /// Fewer differences are specks.
    pub const FEWEST_CELLS: usize = 3;
    /// The share of a side that it may cover, and a cell more for blur: at one edge, at each of two, or anywhere.
    pub const AT_EDGE: f32 = 0.28;
    pub const AT_BOTH_EDGES: f32 = 0.2;
    pub const INSIDE: f32 = 0.2;
    /// A bar changes the level of its cells by more than writing does.
    pub const BAR_CONTRAST: f32 = 45.0;
    /// The share of bare text's cells in which the captioned picture shows more.
    pub const ONE_SIDED: f32 = 0.8;
}

/// When two registered pictures are the same.
pub mod verdict {
    /// The cells that may differ: a few for dust, and a share of those that agree. On paper a word
    /// has to count.
    pub const SPECKS: f32 = 2.0;
    pub const ON_PAPER: f32 = 0.01;
    pub const ELSEWHERE: f32 = 0.03;
    /// Beyond this share, no caption or askew corner explains it.
    pub const CONFLICTING: f32 = 0.5;
    /// Of the cells with detail, the share that must agree on some grid. Two unwritten cards of one
    /// form have about 0.6, as their stains differ.
    pub const LEAST_AGREEING: f32 = 0.8;
    /// So many such cells are a proof, where two suns have up to 32. The second is a mere sign.
    pub const PROOF: usize = 40;
    pub const SIGN: usize = 8;
    /// A picture whose cells agree over this share of it needs no even lighting.
    pub const DENSE: f32 = 0.5;
    /// The levels by which this share of another may stray from a tone curve of its copy.
    pub const SHADING_RANK: f32 = 0.8;
    pub const WIDEST_SHADING: f32 = 2.5;
    /// Two unwritten cards stray by more than this, even if their paper has one colour.
    pub const WIDEST_SHADING_OF_PAPER: f32 = 1.1;
    /// Without a proof, this share must be within so many levels, and span so many.
    pub const UNCHANGED_RANK: f32 = 0.9;
    pub const UNCHANGED: f32 = 4.5;
    pub const LEAST_RANGE: f32 = 8.0;
}

/// When colours agree.
pub mod colour {
    use std::ops::Range;

    /// A tone curve is a polynomial of this degree, which can follow clipped highlights.
    pub const DEGREE: i32 = 4;
    /// A picture is as colourful as its chroma of this rank, so a small flower counts.
    pub const COLOURFUL_RANK: f32 = 0.98;
    /// Below the first a picture is grey. Below the second it has no hue that a cast could not undo.
    pub const GREY: f32 = 3.0;
    pub const NEUTRAL: f32 = 8.0;
    /// From reddish brown to yellow, in turns from blue.
    pub const SEPIA_HUES: Range<f32> = 0.34..0.49;
    pub const STRONGEST_SEPIA: f32 = 45.0;
    /// The most variety that toning leaves, and how many times more its source has.
    pub const SEPIA_VARIETY: f32 = 3.5;
    pub const LOST_VARIETY: f32 = 1.8;
    /// A pattern in two inks has under half this variety.
    pub const VARIED: f32 = 2.0;
    /// The chroma that a JPEG gets wrong.
    pub const NOISE: f32 = 2.0;
    /// The correlation of two varieties. Other hues give under 0.3.
    pub const LEAST_CORRELATION: f32 = 0.7;
    /// Colours that correlate this well may have faded, to the second share of their chroma.
    pub const ONE_HUE: f32 = 0.5;
    pub const MOST_FADED: f32 = 0.5;
    /// How far a cast may go, where nothing else tells it from another ink, and where something does.
    pub const CAST_RANK: f32 = 0.9;
    pub const WIDEST_CAST_OF_TINT: f32 = 16.0;
    pub const WIDEST_CAST: f32 = 30.0;
    /// What neither fading nor a cast explains: so much, and this share of the variety.
    pub const STRAY_RANK: f32 = 0.95;
    pub const STRAY: f32 = 4.0;
    pub const STRAY_SHARE: f32 = 0.35;
}
