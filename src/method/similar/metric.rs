//! Learns from a collection, without labels, which differences between its pictures matter.
//!
//! A picture and its nearest neighbours mostly show the same kind of thing, so the ways in which
//! they differ are incidental. The projection plays those down and keeps what varies most after
//! that. It is Fisher's discriminant, with neighbours in the place of classes.

use super::parameters::metric::{
    BIAS, NEGLIGIBLE_VARIANCE, NEIGHBOUR_WHITENING, NEIGHBOURS, RIDGE, SMALL_SAMPLE_RIDGE,
};
use crate::method::best::largest;
use crate::method::linear::{add_scaled, arbitrary_axes, combine, coordinates, dot, eigen};
use crate::method::linear::{map_eigenvalues, normalise, second_moments};
use crate::method::pca::{Pca, Projection};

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
    let mut leading = eigen(second_moments(&whitened, NEGLIGIBLE_VARIANCE));
    leading.truncate(outputs - 1);

    // Back to the features' own scale, which is that of the bias.
    let before: f32 = pca.variances.iter().map(|variance| variance + NEGLIGIBLE_VARIANCE).sum();
    let gain = (before / leading.iter().map(|(variance, _)| variance).sum::<f32>()).sqrt();
    let rows: Vec<_> = leading.iter().map(|(_, axis)| combine(&whitening, axis)).collect();

    // Mixing keeps every cosine, and gives all outputs one range, which a few bits can cover.
    let mixing = arbitrary_axes(outputs, outputs);
    let mixed = mixing.iter().map(|mix| {
        let factors: Vec<_> = mix.iter().map(|factor| factor * gain).collect();
        combine(&pca.axes, &combine(&rows, &factors))
    });
    Projection::new(mixed, &pca.mean).shifted(mixing.iter().map(|mix| mix[outputs - 1] * BIAS))
}

/// The direction of the bias among a projection's outputs.
pub fn bias_axis(outputs: usize) -> Vec<f32> {
    arbitrary_axes(outputs, outputs).iter().map(|mix| mix[outputs - 1]).collect()
}

/// The length of the output that had this direction, from how far it leans to the bias. Past 1
/// it leans too little to tell.
pub fn length(direction: &[f32], bias_axis: &[f32]) -> f32 {
    BIAS / dot(direction, bias_axis).max(BIAS)
}

/// The differences between each point and its nearest, itself among them.
fn neighbour_differences(points: &[Vec<f32>], variances: &[f32]) -> Vec<Vec<f32>> {
    let gains: Vec<_> = variances
        .iter()
        .map(|it| libm::powf(it + NEGLIGIBLE_VARIANCE, NEIGHBOUR_WHITENING))
        .collect();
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
    let ridge = typical * (RIDGE + SMALL_SAMPLE_RIDGE / samples as f32) + NEGLIGIBLE_VARIANCE;
    (0..size).for_each(|at| moments[at][at] += ridge);
    map_eigenvalues(moments, |variance| 1.0 / variance.sqrt())
}
