//! Moves one picture until it lies exactly on the other, as Lucas and Kanade do.
//!
//! Each cell is normalised by itself, so tone does not matter. It counts by how well it correlates,
//! so a caption does not pull.

use super::cell::{Cell, Series};
use super::grid::{Cells, Grid};
use crate::duplicates::parameters::Level;
use crate::duplicates::parameters::registration::*;
use crate::duplicates::pose::Pose;
use crate::method::keypoints::verify::homography::{Homography, solve};
use crate::method::point::Point;

/// The nearby pose that fits best, and its cells.
pub fn register(grid: &Grid, level: Level, mut pose: Pose) -> (Pose, Cells) {
    let mut cells = grid.cells(pose);
    for _ in 0..level.steps {
        let Some(step) = step(&cells, level.stiffness) else { break };
        pose = step.then(pose);
        cells = grid.cells(pose);
    }
    (pose, cells)
}

/// The mean correlation of the cells that have something to show; 1 if none has.
pub fn likeness(cells: &Cells) -> f32 {
    let (sum, weights) = cells.iter().fold((1.0, 1.0), |(sum, weights), (_, cell)| {
        let [first, second] = cell.deviations(Series::Level);
        let weight = above_noise(first.min(second));
        (sum + weight * cell.correlation(Series::Level), weights + weight)
    });
    sum / weights
}

/// One Gauss–Newton step in the eight numbers of a homography, unless it is too short to matter.
fn step(cells: &Cells, stiffness: f32) -> Option<Pose> {
    let layout = cells.layout;
    // The normal equations, with their right-hand side as a ninth column.
    let mut system = [[0.0; 9]; 8];
    for (centre, cell) in cells.iter() {
        let Point { x, y } = centre - layout.middle;
        let motions = [
            [x, y, 1.0, 0.0, 0.0, 0.0, -x * x, -x * y],
            [0.0, 0.0, 0.0, x, y, 1.0, -x * y, -y * y],
        ];
        for ([across, down, mismatch], motion) in flow(cell).into_iter().zip(motions) {
            for (row, factor) in system.iter_mut().zip(motion) {
                for term in 0..8 {
                    row[term] += factor * (across * motions[0][term] + down * motions[1][term]);
                }
                row[8] += factor * mismatch * layout.pitch;
            }
        }
    }
    let stiffness = stiffness * (system[2][2] + system[5][5]);
    // These hold back stretching, shearing and perspective.
    for (a, b, sign) in
        [(0, 4, -1.0), (4, 0, -1.0), (1, 3, 1.0), (3, 1, 1.0), (6, 7, 0.0), (7, 6, 0.0)]
    {
        system[a][a] += stiffness;
        system[a][b] += sign * stiffness;
    }
    (0..8).for_each(|term| system[term][term] += DAMPING);

    let [a, b, c, d, e, f, g, h] = solve(system)?;
    // About how far a corner moves, which is half a unit from the middle.
    let furthest = c.abs().max(f.abs())
        + (a.abs() + b.abs()).max(d.abs() + e.abs()) / 2.0
        + (g.abs() + h.abs()) / 4.0;
    let change = Pose(Homography([[1.0 + a, b, c], [d, 1.0 + e, f], [g, h, 1.0]]));
    (furthest > CONVERGED * layout.pitch)
        .then(|| Pose::shift(layout.middle * -1.0).then(change).then(Pose::shift(layout.middle)))
}

/// A cell's two weighted equations for its shift, in samples. They use the mean of both pictures'
/// gradients, which converges faster than either (Benhimane and Malis, 2004).
fn flow(cell: &Cell) -> [[f32; 3]; 2] {
    let [first, second] = cell.deviations(Series::Level);
    let weight = cell.correlation(Series::Level).max(0.0).powi(2) * above_noise(first.min(second));
    let (mean, difference) = ([0.5 / first, 0.5 / second], [1.0 / first, -1.0 / second]);
    Series::GRADIENTS.map(|gradient| {
        [(Series::Across, mean), (Series::Down, mean), (Series::Level, difference)].map(
            |(other, mix)| {
                let [ours, theirs] =
                    cell.covariances(gradient, other).map(|[a, b]| a * mix[0] + b * mix[1]);
                weight * (mean[0] * ours + mean[1] * theirs)
            },
        )
    })
}

/// From 0 for a flat cell to 1.
fn above_noise(deviation: f32) -> f32 {
    deviation * deviation / (deviation * deviation + NOISE * NOISE)
}
