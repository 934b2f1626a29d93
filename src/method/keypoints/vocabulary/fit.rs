//! Learns a vocabulary from a sample of a collection's descriptors.

use super::codebook::{Codebook, Half, WIDTH, k_means};
use super::{AXES, MOST_CENTROIDS, StoredVocabulary, Vocabulary, WEIGHT_BITS, Word, halves};
use crate::method::keypoints::features::{DIMENSIONS, Descriptor};
use crate::method::keypoints::parameters::vocabulary::*;
use crate::method::pca::Pca;

/// The usual length of a projected descriptor.
const LENGTH: f32 = 1000.0;

impl StoredVocabulary {
    /// One with up to so many `centroids` in each codebook. Any sample will do, even an empty one.
    pub fn fit(sample: &[Descriptor], centroids: usize) -> Self {
        let mut stored = Self::of_one_word(sample);
        if sample.is_empty() {
            return stored;
        }
        let (projector, mut buffer) = (Vocabulary::new(&stored).expect("it is sound"), Vec::new());
        let points: Vec<_> =
            sample.iter().map(|it| halves(&projector.project(it, &mut buffer))).collect();
        stored.centroids = [0, 1].map(|side| {
            let few: Vec<_> = thinned(&points, LLOYD_SAMPLE).map(|both| both[side]).collect();
            k_means(&few, centroids.clamp(1, few.len().min(MOST_CENTROIDS)))
        });
        stored.common = common_words(&stored.centroids, &points);
        stored
    }

    /// The projection on the sample's principal axes, partly whitened.
    fn of_one_word(sample: &[Descriptor]) -> Self {
        let few = thinned(sample, PCA_SAMPLE).chain([&[0; DIMENSIONS]]);
        let pca = Pca::fit(few.map(|it| it.map(f32::from).to_vec()).collect(), AXES);
        let variances = pca.variances.iter().map(|variance| variance + LEAST_VARIANCE);
        let gain = |variance: f32| libm::powf(variance, -WHITENING / 2.0);
        let spread: f32 = variances.clone().map(|it| it * gain(it) * gain(it)).sum();
        let one = (1 << WEIGHT_BITS) as f32;

        let (mut weights, mut offsets) = (Vec::new(), Vec::new());
        for (axis, variance) in pca.axes.iter().zip(variances) {
            let factor = gain(variance) * LENGTH / spread.sqrt() * one;
            let row = axis.iter().map(|weight| (weight * factor).round() as i16);
            let at_mean = row.clone().zip(&pca.mean).map(|(weight, x)| f32::from(weight) * x);
            offsets.push((at_mean.sum::<f32>() / one) as i16);
            weights.extend(row);
        }
        let centroids = [(); 2].map(|()| vec![[0; WIDTH]]);
        Self { weights, offsets, centroids, common: Vec::new() }
    }
}

/// Up to `most` of the items, spread evenly.
fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

fn common_words(centroids: &[Vec<Half>; 2], points: &[[Half; 2]]) -> Vec<(Word, u8)> {
    let (codebooks, side) = (centroids.each_ref().map(|it| Codebook::new(it)), centroids[0].len());
    let (mut counts, mut buffer) = (vec![0_u32; side * side], Vec::new());
    for both in points {
        let [first, second] = [0, 1].map(|at| codebooks[at].nearest(&both[at], &mut buffer));
        counts[first * side + second] += 1;
    }
    // In a vocabulary that is large for its sample, a word that came twice is not yet common.
    let mean = (points.len() as f32 / counts.len() as f32).max(2.0);
    let frequencies = counts.iter().map(|&count| (count as f32 / mean).round() as u8);
    let words = (0..).map(|at| [at / side, at % side].map(|centroid| centroid as u16));
    words.zip(frequencies).filter(|&(_, frequency)| frequency > 1).collect()
}
