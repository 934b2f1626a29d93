//! Whether the inliers are all over the overlap, or only on a frame or a heading that is shared.

use super::alignment::Alignment;
use super::overlap::Overlap;
use crate::method::keypoints::codec::Record;
use crate::method::keypoints::keypoint::Keypoint;
use crate::method::keypoints::parameters::verdict::VISIBLE;
use crate::method::keypoints::query::View;
use crate::method::point::Point;

/// The overlap is cut into about this many squares.
const SQUARES: f32 = 25.0;
/// A part in which fewer inliers are to be expected may have none by chance.
const TELLING: f32 = 10.0;

#[derive(Debug)]
pub struct Coverage {
    /// The inliers' share of the features that both sides have room for.
    pub recall: f32,
    /// The share of the squares that have an inlier. Those with many such features count for more.
    pub spread: f32,
    /// The least share of its due inliers that any block of 3×3 squares has.
    pub weakest: f32,
}

#[derive(Clone, Copy, Default)]
struct Square {
    /// The features of the view and of the picture that are large enough for the other to have.
    features: [f32; 2],
    inliers: f32,
}

impl Square {
    /// Glare or a thumb hides features, and so counts for nothing. Another picture has its own.
    fn possible(&self) -> f32 {
        self.features[0].min(self.features[1]).max(self.inliers)
    }
}

impl Coverage {
    pub fn new(alignment: &Alignment, overlap: &Overlap, view: &View, record: &Record) -> Self {
        let size = overlap.bounds.size();
        let columns = (SQUARES * size.x / size.y).sqrt().round().clamp(1.0, SQUARES) as usize;
        let rows = (SQUARES / columns as f32).round() as usize;
        let mut squares = vec![Square::default(); columns * rows];
        let number = |place: Point| {
            let Point { x, y } = place - overlap.bounds.first;
            let along = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
            along(y / size.y, rows) * columns + along(x / size.x, columns)
        };

        let inliers = &alignment.inliers;
        let growth = inliers.iter().map(|pair| pair.growth()).sum::<f32>() / inliers.len() as f32;
        let finest = |all: &[Keypoint]| all.iter().map(|it| it.scale).fold(0.0, f32::min);
        let least = (finest(&view.keypoints) + growth).max(finest(&record.keypoints)) + VISIBLE;
        for keypoint in view.keypoints.iter().filter(|it| it.scale + growth >= least) {
            let image = alignment.forward.apply(keypoint.place);
            if let Some(place) = image.filter(|&it| overlap.bounds.contains(it)) {
                squares[number(place)].features[0] += 1.0;
            }
        }
        for keypoint in record.keypoints.iter().filter(|it| it.scale >= least) {
            if alignment.backward.apply(keypoint.place).is_some_and(|it| view.frame.contains(it)) {
                squares[number(keypoint.place)].features[1] += 1.0;
            }
        }
        inliers.iter().for_each(|pair| squares[number(pair.to.place)].inliers += 1.0);

        let recall = inliers.len() as f32 / squares.iter().map(Square::possible).sum::<f32>();
        let weight = |square: &Square| square.possible().sqrt();
        let covered: f32 = squares.iter().filter(|it| it.inliers > 0.0).map(weight).sum();
        let spread = covered / squares.iter().map(weight).sum::<f32>();
        Self { recall, spread, weakest: weakest(&squares, columns, recall) }
    }
}

fn weakest(squares: &[Square], columns: usize, recall: f32) -> f32 {
    let is_near = |one: usize, other: usize| {
        (one % columns).abs_diff(other % columns) <= 1
            && (one / columns).abs_diff(other / columns) <= 1
    };
    let is_inside = |at: usize, count: usize| count < 3 || (1..count - 1).contains(&at);
    let centres = (0..squares.len()).filter(|at| {
        is_inside(at % columns, columns) && is_inside(at / columns, squares.len() / columns)
    });
    let shares = centres.filter_map(|centre| {
        let block = squares.iter().enumerate().filter(|&(at, _)| is_near(at, centre));
        let due = recall * block.clone().map(|(_, it)| it.possible()).sum::<f32>();
        (due >= TELLING).then(|| block.map(|(_, it)| it.inliers).sum::<f32>() / due)
    });
    shares.fold(1.0, f32::min)
}
