//! Learns from a collection, without labels, which differences between its pictures matter.
//!
//! A picture and its nearest neighbours mostly show the same kind of thing, so the ways in which
//! they differ are incidental. The projection plays those down and keeps what varies most after
//! that. It is Fisher's discriminant, with neighbours in the place of classes.

use crate::method::best::largest;
use crate::method::linear::{add_scaled, arbitrary_axes, combine, coordinates, dot, eigen};
use crate::method::linear::{map_eigenvalues, normalise, second_moments};
use crate::method::pca::{Pca, Projection};

/// The neighbours of each picture.
const NEIGHBOURS: usize = 5;
/// Added to the neighbours' variance in every direction, as a share of its mean.
const CAUTION: f32 = 0.04;
/// And this, over the size of the sample: in a small one, neighbours are not alike.
const SMALL_SAMPLE: f32 = 30.0;
/// A variance that is too small to mean anything. Features have a total variance of about 1.
const NEGLIGIBLE: f32 = 1e-4;
/// The last output before mixing is this constant, so that a picture at the very mean of the
/// collection still has a direction, and a collection of copies does not magnify their noise.
const ANCHOR: f32 = 0.15;

/// A projection of features to `outputs` numbers, which are compared by their cosine.
///
/// It is sought among the first `components` principal components.
pub fn learn(samples: Vec<Vec<f32>>, components: usize, outputs: usize) -> Projection {
    let pca = Pca::fit(samples.clone(), components);
    let reduce = |mut sample: Vec<f32>| {
        add_scaled(&mut sample, -1.0, &pca.mean);
        coordinates(&pca.axes, &sample)
    };
    let points: Vec<_> = samples.into_iter().map(reduce).collect();

    let whitening = whitening(&neighbour_differences(&points, &pca.variances), points.len());
    let whitened: Vec<_> = points.iter().map(|point| coordinates(&whitening, point)).collect();
    let mut leading = eigen(second_moments(&whitened, NEGLIGIBLE));
    leading.truncate(outputs - 1);

    // Back to the features' own scale, which is that of the anchor.
    let before: f32 = pca.variances.iter().map(|variance| variance + NEGLIGIBLE).sum();
    let gain = (before / leading.iter().map(|(variance, _)| variance).sum::<f32>()).sqrt();
    let rows: Vec<_> = leading.iter().map(|(_, axis)| combine(&whitening, axis)).collect();

    // Mixing keeps every cosine, and gives all outputs one range, which a few bits can cover.
    let mixing = arbitrary_axes(outputs, outputs);
    let mixed = mixing.iter().map(|mix| {
        let factors: Vec<_> = mix.iter().map(|factor| factor * gain).collect();
        combine(&pca.axes, &combine(&rows, &factors))
    });
    Projection::new(mixed, &pca.mean).shifted(mixing.iter().map(|mix| mix[outputs - 1] * ANCHOR))
}

/// The direction of the anchor among a projection's outputs.
pub fn anchor(outputs: usize) -> Vec<f32> {
    arbitrary_axes(outputs, outputs).iter().map(|mix| mix[outputs - 1]).collect()
}

/// The length of the output that had this direction, from how far it leans to the anchor. Past 1
/// it leans too little to tell.
pub fn length(direction: &[f32], anchor: &[f32]) -> f32 {
    ANCHOR / dot(direction, anchor).max(ANCHOR)
}

/// The differences between each point and its nearest, itself among them.
fn neighbour_differences(points: &[Vec<f32>], variances: &[f32]) -> Vec<Vec<f32>> {
    // Partly whitened, or the first few components alone would choose the neighbours.
    let gains: Vec<_> = variances.iter().map(|it| libm::powf(it + NEGLIGIBLE, -0.375)).collect();
    let direction = |point: &Vec<f32>| {
        let mut direction: Vec<_> = point.iter().zip(&gains).map(|(x, gain)| x * gain).collect();
        normalise(&mut direction);
        direction
    };
    let directions: Vec<_> = points.iter().map(direction).collect();

    let mut differences = Vec::new();
    for (point, direction) in points.iter().zip(&directions) {
        for other in largest(&coordinates(&directions, direction), 1 + NEIGHBOURS) {
            differences.push(point.iter().zip(&points[other]).map(|(a, b)| a - b).collect());
        }
    }
    differences
}

/// The symmetric matrix that gives the differences about the same variance in every direction.
fn whitening(differences: &[Vec<f32>], samples: usize) -> Vec<Vec<f32>> {
    let mut moments = second_moments(differences, 0.0);
    let size = moments.len();
    let typical = (0..size).map(|at| moments[at][at]).sum::<f32>() / size as f32;
    let ridge = typical * (CAUTION + SMALL_SAMPLE / samples as f32) + NEGLIGIBLE;
    (0..size).for_each(|at| moments[at][at] += ridge);
    map_eigenvalues(moments, |variance| 1.0 / variance.sqrt())
}
