//! Where one picture stands against a query.
//!
//! A standing is from 1 to 2 for a copy of an example, and just under 1 for another picture with
//! its layout. Otherwise it is a likeness, from -1 up.

use fearless_simd::Simd;

use super::fingerprint::Fingerprint;
use super::signature::{BYTES, Probe, Signature, Weights, fingerprint};
use super::verdict::{CopyTest, Verdict};

/// The standing of a copy of a negative example.
pub const LOWEST: f32 = -1.0;
/// Copies stand above this, and no other picture does.
pub const COPY: f32 = 1.0;
/// The other pictures with an example's layout stand from here up, and all the rest below.
pub const SAME_LAYOUT: f32 = floor(Verdict::Relative);
/// The standings of one verdict. They all fit above [`LAYOUT_BAR`], which no likeness passes.
const BAND: f32 = 1.0 / 256.0;

/// The most records that [`Judge::sift`] takes at once.
pub const BATCH: usize = u64::BITS as usize;

/// A picture has an example's layout once its cosine and its fingerprint's evidence add up to this.
const LAYOUT_BAR: f32 = 0.98;
/// The cosine that a perfect match of fingerprints is worth.
const PROOF: f32 = 1.6;
/// A fingerprint is blind to colour, so in a search for colour alone it is worth this much.
const COLOUR_PROOF: f32 = 0.35;
/// A fingerprint that can give less evidence than this is too bare to be worth the full proof.
const AMPLE_EVIDENCE: u32 = 10;
/// The share of its likeness to a negative example that a picture loses.
const AVERSION: f32 = 0.3;

/// What a search knows of one example.
pub struct Signed {
    /// Its signature in each form that may match.
    pub forms: Vec<Signature>,
    /// The signatures that it would have, had its mount been read otherwise.
    pub other_readings: Vec<Signature>,
    pub negative: bool,
}

/// A query, ready to be compared with records.
pub struct Judge<'a> {
    /// The forms of all positive examples, in one list for the sake of the scan.
    positives: Vec<Probe>,
    forms_an_example: usize,
    negatives: Vec<Probe>,
    other_readings: Vec<Signature>,
    proof: f32,
    copy_test: &'a CopyTest,
}

/// How a picture compares with the nearest of some probes.
struct Nearness {
    cosine: f32,
    /// Its standing if it has the layout of one, and otherwise [`LOWEST`].
    by_layout: f32,
}

impl<'a> Judge<'a> {
    /// At least one example is positive, and all have as many forms.
    pub fn new(examples: &[Signed], copy_test: &'a CopyTest, texture: f32) -> Self {
        let weights = Weights::new(texture);
        let side = |negative| examples.iter().filter(move |example| example.negative == negative);
        let probes = |negative| {
            let forms = side(negative).flat_map(|example| &example.forms);
            forms.map(|form| Probe::new(form, weights)).collect()
        };
        Self {
            positives: probes(false),
            forms_an_example: examples[0].forms.len(),
            negatives: probes(true),
            other_readings: side(false).flat_map(|it| it.other_readings.clone()).collect(),
            copy_test,
            proof: COLOUR_PROOF + (PROOF - COLOUR_PROOF) * (2.0 * texture).min(1.0),
        }
    }

    /// A bit for each record that could be a copy, or stand at `standing` or above. This is all
    /// that most pictures cost.
    #[inline(always)]
    pub fn sift<S: Simd>(&self, simd: S, standing: f32, records: &[[u8; BYTES]]) -> u64 {
        let bar = if standing > LOWEST { standing.min(LAYOUT_BAR) } else { f32::NEG_INFINITY };
        let mut passed = 0;
        for probe in &self.positives {
            let (least, print) = (probe.least_sum(bar), probe.signature.fingerprint());
            for (at, record) in records.iter().enumerate() {
                if probe.sum(simd, record) >= least || print.resembles(fingerprint(record)) {
                    std::hint::cold_path();
                    passed |= 1 << at;
                }
            }
        }
        for print in self.other_readings.iter().map(Signature::fingerprint) {
            for (at, record) in records.iter().enumerate() {
                passed |= u64::from(print.resembles(fingerprint(record))) << at;
            }
        }
        passed
    }

    /// Where the picture with this record stands.
    #[inline(always)]
    pub fn standing<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> f32 {
        let wanted = self.nearness(simd, &self.positives, record);
        let unwanted = self.nearness(simd, &self.negatives, record);
        if wanted.by_layout >= unwanted.by_layout.max(SAME_LAYOUT) {
            return wanted.by_layout;
        }
        if unwanted.by_layout > floor(Verdict::Possible) {
            return LOWEST;
        }
        let examples = self.positives.chunks(self.forms_an_example);
        let (mut sum, count) = (0.0, examples.len() as f32);
        for forms in examples {
            sum += self.nearness(simd, forms, record).cosine;
        }
        // Halfway between being like every example and being like any.
        let likeness = (sum / count + wanted.cosine) / 2.0;
        let excess = (unwanted.cosine - wanted.cosine).max(0.0);
        (likeness - AVERSION * unwanted.cosine.max(0.0) - excess).clamp(LOWEST, LAYOUT_BAR)
    }

    /// The picture's standing, if it has an example's layout by another reading of the mount.
    #[inline(always)]
    pub fn standing_otherwise<S: Simd>(&self, simd: S, record: &[u8; BYTES]) -> Option<f32> {
        let mut best = LOWEST;
        for other in &self.other_readings {
            let resembles = other.fingerprint().resembles(fingerprint(record));
            if resembles && self.standing(simd, record) > LOWEST {
                let cosine = self.nearness(simd, &self.positives, record).cosine;
                best = best.max(self.by_layout(cosine, other, record));
            }
        }
        (best > LOWEST).then_some(best)
    }

    #[inline(always)]
    fn nearness<S: Simd>(&self, simd: S, probes: &[Probe], record: &[u8; BYTES]) -> Nearness {
        let mut nearest = Nearness { cosine: LOWEST, by_layout: LOWEST };
        for probe in probes {
            let cosine = probe.cosine(simd, record).min(1.0);
            let by_layout = self.by_layout(cosine, &probe.signature, record);
            nearest.cosine = nearest.cosine.max(cosine);
            nearest.by_layout = nearest.by_layout.max(by_layout);
        }
        nearest
    }

    /// The picture's standing if it has the layout of `example`, and otherwise [`LOWEST`].
    #[inline(never)]
    fn by_layout(&self, cosine: f32, example: &Signature, record: &[u8; BYTES]) -> f32 {
        let print = example.fingerprint();
        let exact = 1.0 + self.backing(print, print);
        let closeness =
            (cosine + self.backing(print, fingerprint(record)) - LAYOUT_BAR) / (exact - LAYOUT_BAR);
        if closeness <= 0.0 {
            return LOWEST;
        }
        match self.copy_test.verdict(example, &Signature(*record)) {
            Verdict::Sure => COPY + closeness,
            lesser => floor(lesser) + BAND * closeness,
        }
    }

    #[inline(always)]
    fn backing(&self, a: Fingerprint, b: Fingerprint) -> f32 {
        self.proof * a.evidence(b) as f32 / a.evidence(a).max(AMPLE_EVIDENCE) as f32
    }
}

/// The standing above which pictures of this verdict lie.
const fn floor(verdict: Verdict) -> f32 {
    COPY - BAND * (Verdict::Sure as u8 - verdict as u8) as f32
}

/// Whether a picture that stands here has an example's layout, and is plainly another picture.
pub fn is_relative(standing: f32) -> bool {
    (SAME_LAYOUT..=floor(Verdict::Recoloured)).contains(&standing)
}

/// Raises the doubtful copies that the rest of the collection gives no reason to doubt.
///
/// A poor copy and a close relative differ as much. The best match has the benefit of that doubt.
/// So have the likely ones behind it, unless relatives show that the layout is a common form.
pub fn settle(ranking: &mut [(u32, f32)], has_relatives: bool) {
    let (mut least, mut ceiling) = (Verdict::Possible, f32::MAX);
    for (_, standing) in ranking {
        if *standing > floor(least) && *standing <= COPY {
            let closeness = (*standing - floor(Verdict::Possible)) / (2.0 * BAND);
            *standing = (COPY + closeness).min(ceiling);
        }
        (least, ceiling) = (if has_relatives { Verdict::Sure } else { Verdict::Likely }, *standing);
    }
}
