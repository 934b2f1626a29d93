//! Every tuned number of `similar`, by stage.
//!
//! **Those from [`preprocess`] to [`hash`] change stored data or its meaning**, and so does
//! [`metric::BIAS`]: `About::version` must rise with them. The rest of [`metric`] acts on the next
//! fit, and the others only in a search. Numbers that a byte layout or a kernel fixes are beside
//! their code. `docs/similar.md` says how these were set.

/// The one size at which every picture is described.
pub mod preprocess {
    /// Its pixels, whatever its shape, so that a pattern's scale is relative to its picture.
    pub const AREA: f64 = 192.0 * 128.0;
    /// Its shortest side. Thinner pictures are stretched.
    pub const SHORTEST_SIDE: f64 = 72.0;
    /// The long side at which borders are looked for. No normalised picture has a longer one.
    pub const WORKING_SIDE: u32 = 384;
    /// A picture is grey if it has less than one level of chroma in so many pixels.
    pub const PIXELS_PER_STRAY_LEVEL: usize = 2;
    /// The smallest side of a region. Any less holds no texture.
    pub const SMALLEST_REGION: u32 = 16;
}

/// What is measured of a picture.
pub mod features {
    /// The standard deviation to which grey levels are brought, so that exposure does not count.
    pub const STANDARD_DEVIATION: f32 = 40.0;
    /// A picture with less deviation than this holds only noise, and is not stretched any further.
    pub const LEAST_DEVIATION: f32 = 4.0;

    /// The threshold of the ternary pattern that sees faint texture, in standardised grey levels.
    pub const FAINT_THRESHOLD: u8 = 3;
    /// That of the one that sees only strong texture.
    pub const STRONG_THRESHOLD: u8 = 13;
    /// Faint patterns are counted in this many horizontal bands, since sky and ground differ.
    pub const BANDS: u32 = 3;
    /// The threshold of the binary patterns of filter responses, which keeps noise out.
    pub const FILTERED_THRESHOLD: u8 = 3;
    /// Those of the faint and the strong binary patterns of chroma, which varies less than luma.
    pub const CHROMA_THRESHOLDS: [u8; 2] = [1, 4];
    /// The differences in luma at which an edge counts as faint, clear and strong.
    pub const LUMA_STEPS: [u8; 3] = [3, 10, 30];
    /// The same for chroma.
    pub const CHROMA_STEPS: [u8; 3] = [1, 3, 8];
    /// A spot is a highlight or a pit once its response passes this.
    pub const SPOT_THRESHOLD: u8 = 13;

    // The channels of a covariance are scaled to vary by about 1 in a photograph.
    pub const LUMA_UNIT: f32 = 40.0;
    pub const CHROMA_UNIT: f32 = 10.0;
    pub const GREY_RESPONSE_UNIT: f32 = 6.4;
    pub const COARSE_RESPONSE_UNIT: f32 = 32.0;
    pub const CHROMA_RESPONSE_UNIT: f32 = 2.0;
    pub const VIVIDNESS_GAIN: f32 = 10.0;
    pub const EXTREMITY_GAIN: f32 = 1.3;
    pub const ENERGY_GAIN: f32 = 1.5;
    /// Of the height in the picture. A distance from a centre line has half the range.
    pub const POSITION_GAIN: f32 = 4.0;
    /// Variance below this is rounding and compression, which the logarithm would blow up.
    pub const COVARIANCE_NOISE: f32 = 0.01;

    /// Added to a pixel's value in its saturation, so that noise in the dark is not vivid.
    pub const SATURATION_DAMPING: f32 = 10.0;
    /// The saturation of the last bin. Few pixels pass it.
    pub const HIGHEST_SATURATION: f32 = 0.83;
    /// The roughness from which a pixel's colour counts among those of textured areas.
    pub const ROUGHNESS_THRESHOLD: u8 = 24;
}

/// The say of each group of features. Together they give each cue a total variance of about 1 in a
/// mixed collection of photographs.
pub mod weights {
    // Pattern.
    pub const PATTERN_COVARIANCES: f32 = 0.16;
    pub const TERNARY_PATTERNS: f32 = 1.0;
    pub const FILTERED_PATTERNS: f32 = 1.0;
    // Shading.
    pub const SHADING_COVARIANCES: f32 = 0.11;
    pub const COLOUR_EDGES: f32 = 0.8;
    pub const CHROMA_PATTERNS: f32 = 1.0;
    pub const POLARITY: f32 = 1.5;
    // Colour.
    pub const COLOURS_BY_ROUGHNESS: f32 = 1.1;
    pub const CENTRAL_COLOURS: f32 = 0.6;
}

/// The perceptual hash.
pub mod hash {
    /// A bit is set above this multiple of the typical coefficient. Symmetric designs have many
    /// coefficients at zero, where the sign would be noise.
    pub const RELATIVE_THRESHOLD: f32 = 0.2;
    /// And above this many grey levels, so that a flat picture sets none.
    pub const LEAST_THRESHOLD: f32 = 0.15;
    /// The lead of shared bits that the luckiest of a few thousand unrelated pictures reaches.
    pub const CHANCE_BITS: u32 = 4;
}

/// What is learned from the collection.
pub mod metric {
    /// The most pictures that a fit looks at. Its time grows with their square.
    pub const SAMPLE: usize = 2000;
    /// The principal components in which each cue's metric is learned: more than are stored, so
    /// that there are some to play down.
    pub const COMPONENTS: [usize; 3] = [64, 80, 48];
    /// The neighbours of each picture; few enough that most show the same kind of thing.
    pub const NEIGHBOURS: usize = 5;
    /// Neighbours are chosen with each component scaled by its variance to this power, or the first
    /// few alone would choose them. Full whitening is −0.5.
    pub const NEIGHBOUR_WHITENING: f32 = -0.375;
    /// Added to the neighbours' variance in every direction, as a share of its mean, so that no
    /// direction is magnified without bound.
    pub const RIDGE: f32 = 0.04;
    /// And this, over the size of the sample: in a small one, neighbours are not alike.
    pub const SMALL_SAMPLE_RIDGE: f32 = 30.0;
    /// A variance that is too small to mean anything. Features have a total variance of about 1.
    pub const NEGLIGIBLE_VARIANCE: f32 = 1e-4;
    /// The last output before mixing is this constant, so that a picture at the very mean of the
    /// collection still has a direction, and a collection of copies does not magnify their noise.
    pub const BIAS: f32 = 0.15;
}

/// How signatures are compared.
pub mod score {
    /// Of pattern, shading and colour. Halfway between colour and texture they count 40, 45 and 15%.
    pub const CUE_WEIGHTS: [f32; 3] = [1.6, 1.8, 0.6];
    /// A picture has an example's layout once its cosine and its hash's bonus add up to this.
    pub const LAYOUT_THRESHOLD: f32 = 0.98;
    /// The cosine that a perfect match of hashes is worth.
    pub const HASH_WEIGHT: f32 = 1.6;
    /// A hash is blind to colour, so in a search for colour alone it is worth this much.
    pub const HASH_WEIGHT_FOR_COLOUR: f32 = 0.35;
    /// A hash that can give less evidence than this is too bare to have the full weight.
    pub const FULL_EVIDENCE: u32 = 10;
    /// The share of its likeness to a negative example that a picture loses, as in Rocchio's rule.
    pub const NEGATIVE_WEIGHT: f32 = 0.3;
}

/// Whether a picture with an example's layout is a copy of it. `scripts/tuning/copy_thresholds.py`
/// shows what each threshold lets through.
pub mod copy {
    /// The most that two pictures may differ, for one class.
    pub struct Thresholds {
        /// The distance between their hashes times that between their looks. Shrinking changes a
        /// copy's look but not its layout, and brightening its layout but not its look.
        pub change: f32,
        /// The hash is blind to colour, so it excuses no more distance in colour than this.
        pub colour: f32,
    }

    /// A copy, whatever else the collection holds.
    pub const SURE: Thresholds = Thresholds { change: 0.005, colour: 0.6 };
    /// A copy, unless other pictures show that its layout is a common form.
    pub const LIKELY: Thresholds = Thresholds { change: 0.02, colour: 0.6 };
    /// A copy only if it is the best match.
    pub const POSSIBLE: Thresholds = Thresholds { change: 0.05, colour: 0.95 };
    /// The weight of the distance in colour beside that in pattern, in the look.
    pub const COLOUR_WEIGHT: f32 = 0.4;
    /// Rounding leaves up to 0.015 of a grey picture's colour outside the greys. Others have over 0.07.
    pub const GREY_TOLERANCE: f32 = 0.025;
    /// What a grey picture's distance in colour from any other counts as: that of an ordinary copy.
    pub const UNKNOWN_COLOUR_DISTANCE: f32 = 0.15;
}

/// Re-ranking on the graph of the best matches.
pub mod diffusion {
    /// How many of the best matches take part. The time grows with their square.
    pub const SHORTLIST: usize = 256;
    /// A best match with this cosine keeps its place. Among the shades of one cloth, diffusion would
    /// favour the middling one.
    pub const CLOSE_MATCH: f32 = 0.8;
    /// The most links that a match asks for, which keeps the graph sparse.
    pub const NEIGHBOURS: usize = 24;
    /// The fall in cosine over which a link weakens by a factor of e.
    pub const LINK_BANDWIDTH: f32 = 0.3;
    /// The same for the relevance that a match starts with.
    pub const START_BANDWIDTH: f32 = 0.12;
    /// The strength of a link that only one side asks for, against a mutual one.
    pub const ONE_SIDED_WEIGHT: f32 = 0.02;
    /// The share of its relevance that a match passes on at each step: Zhou's α.
    pub const DAMPING: f32 = 0.9;
    /// Each carries relevance one link further.
    pub const ITERATIONS: usize = 15;
}

/// When a photo is corrected at all.
pub mod photo {
    /// Not if it is this like some picture already.
    pub const CLOSE_ENOUGH: f32 = 0.92;
    /// Nor if it shows a scene, for which that only lets in chance matches. In a scene, more than this
    /// share of the variance lies between so many parts each way.
    pub const MOST_UNEVENNESS: f32 = 0.1;
    pub const PARTS: usize = 3;
    /// Added to each variance, so that a shadow on a plain tile does not count.
    pub const QUIET_VARIANCE: f32 = 20.0;
}

/// How a tile or a cloth is told from the floor around it.
pub mod swatch {
    use std::ops::RangeInclusive;

    /// A picture with a shorter side holds too few cells to tell two textures apart.
    pub const SHORTEST_SIDE: u32 = 64;
    /// At first, the middle with this share of each side is inside, and only beyond the next is floor.
    pub const FIRST_INSIDE: f32 = 0.35;
    pub const FIRST_OUTSIDE: f32 = 0.88;
    /// How often the odds and the outline are worked out from each other.
    pub const ROUNDS: usize = 3;
    /// Added to each bin's share, so that a rare level proves little.
    pub const LEAST_SHARE: f32 = 0.003;
    /// The most that one cell's odds count, so that a stain does not bend a side.
    pub const SUREST: f32 = 3.0;
    /// How far a corner moves at once, in cells.
    pub const STEPS: [f32; 4] = [6.0, 3.0, 1.5, 0.5];
    /// The cells along the shortest side, and the sine of the sharpest corner, 44°.
    pub const LEAST_CELLS: f32 = 4.0;
    pub const LEAST_SINE: f32 = 0.7;
    /// The shares of a photo that a swatch may take.
    pub const SHARES: RangeInclusive<f32> = 0.06..=0.85;
    /// A swatch that is told from its floor no better than this is not tried. Plain cloth stays below.
    pub const LEAST_SEPARATION: f32 = 0.6;
    /// The likeness that such a swatch must gain, and how much less for each unit of separation above.
    /// A clear one may even lose some, since a floor can resemble a product too.
    pub const MARGIN: f32 = 0.2;
    pub const MARGIN_SLOPE: f32 = 0.7;
    /// And the likeness that it must reach.
    pub const LEAST_LIKENESS: f32 = 0.58;
    /// The pixels into which it is straightened: enough more than are described for those to be sharp.
    pub const AREA: f32 = 60_000.0;
    /// That of a phone's main camera, in long sides. It only settles a slanted swatch's proportions.
    pub const FOCAL_LENGTH: f32 = 0.8;
    /// The share of each side that is left out at both ends, where floor may have crept in.
    pub const INSET: f32 = 0.015;
}

/// Whether a photo was taken under a lamp.
pub mod lamp {
    /// What is left of a lamp in red, green and blue, after a phone's own white balance. Their luma is 1.
    pub const GAINS: [f32; 3] = [1.17, 0.975, 0.73];
    /// The powers of those gains that are tried.
    pub const WARMTHS: [f32; 4] = [0.35, 0.65, 0.95, 1.25];
    /// None is tried unless some picture's pattern is this like the photo's.
    pub const SAME_PATTERN: f32 = 0.7;
    /// The likeness that a lamp must gain, and reach.
    pub const MARGIN: f32 = 0.005;
    pub const LEAST_LIKENESS: f32 = 0.77;
    /// Of pattern, shading and colour. Shading is upset by the least error in the gains.
    pub const CUE_WEIGHTS: [f32; 3] = [1.6, 0.8, 1.6];
}
