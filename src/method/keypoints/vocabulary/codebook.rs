//! The centroids for one half of a visual word, and the k-means that finds them.

use fearless_simd::dispatch;

use super::matrix::Matrix;
use crate::method::keypoints::parameters::vocabulary::LLOYD_ROUNDS;
use crate::simd;

/// The numbers that a codebook quantises.
pub const WIDTH: usize = 16;

pub type Half = [i16; WIDTH];

pub struct Codebook {
    centroids: Matrix,
    half_squares: Vec<i32>,
}

impl Codebook {
    pub fn new(centroids: &[Half]) -> Self {
        let half_square = |it: &Half| it.iter().map(|&x| i32::from(x).pow(2)).sum::<i32>() / 2;
        Self {
            centroids: Matrix::new(centroids),
            half_squares: centroids.iter().map(half_square).collect(),
        }
    }

    /// The nearest centroid. `costs` gets half of the squared distance to each, less one amount.
    pub fn nearest(&self, half: &Half, costs: &mut Vec<i32>) -> usize {
        self.centroids.times(half, costs);
        dispatch!(simd::level(), _ => {
            let mut least = i32::MAX;
            for (cost, half_square) in costs.iter_mut().zip(&self.half_squares) {
                *cost = half_square - *cost;
                least = least.min(*cost);
            }
            costs.iter().position(|&cost| cost == least).unwrap_or(0)
        })
    }
}

/// Lloyd's algorithm, from points spread evenly through the sample, which is not empty.
pub fn k_means(sample: &[Half], count: usize) -> Vec<Half> {
    let mut centroids: Vec<_> = (0..count).map(|at| sample[at * (sample.len() / count)]).collect();
    let mut costs = Vec::new();
    for _ in 0..LLOYD_ROUNDS {
        let (codebook, mut clusters) = (Codebook::new(&centroids), vec![([0; WIDTH], 0); count]);
        for point in sample {
            let (sums, members) = &mut clusters[codebook.nearest(point, &mut costs)];
            sums.iter_mut().zip(point).for_each(|(sum, &x)| *sum += i32::from(x));
            *members += 1;
        }
        for (centroid, (sums, members)) in centroids.iter_mut().zip(clusters) {
            if members > 0 {
                *centroid = sums.map(|sum| (sum / members) as i16);
            }
        }
    }
    centroids
}
