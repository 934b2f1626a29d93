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
/// It lies within the first `components` principal components.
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

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::method::linear::noise;

    fn direction(projection: &Projection, sample: &[f32]) -> (Vec<f32>, f32) {
        let mut output = vec![0.0; 8];
        projection.apply(sample, &mut output);
        let length = normalise(&mut output);
        (output, length)
    }

    #[test]
    fn the_ways_in_which_neighbours_differ_are_played_down() {
        // Forty tight clusters, each drawn out along the first number.
        let sample = |at: usize| {
            let mut sample: Vec<_> = noise(at % 40, 12).iter().map(|it| 0.5 * it).collect();
            sample[0] = 0.5 * noise(100 + at, 1)[0];
            sample
        };
        let projection = learn((0..240).map(sample).collect(), 12, 8);
        let gain = |number: usize| {
            let step: Vec<_> = (0..12).map(|at| f32::from(at == number)).collect();
            let [(mut moved, far), (origin, near)] =
                [step, vec![0.0; 12]].map(|input| direction(&projection, &input));
            add_scaled(&mut moved, -near / far, &origin);
            normalise(&mut moved) * far
        };
        assert!(gain(0) < 0.3 * (1..12).map(gain).sum::<f32>() / 11.0);
    }

    #[test]
    fn a_collection_of_copies_points_along_the_bias() {
        let projection = learn(vec![noise(1, 12); 9], 10, 8);
        let (direction, length) = direction(&projection, &noise(1, 12));
        assert!(dot(&direction, &bias_axis(8)) > 0.999 && (length - BIAS).abs() < 1e-3);
    }

    #[test]
    fn the_length_of_an_output_follows_from_its_direction() {
        let sample = |seed| noise(seed, 12).iter().map(|it| 0.2 * it).collect::<Vec<_>>();
        let projection = learn((20..80).map(sample).collect(), 10, 8);
        for seed in 20..30 {
            let (direction, exact) = direction(&projection, &sample(seed));
            assert!((length(&direction, &bias_axis(8)) / exact - 1.0).abs() < 0.02);
        }
    }
}
