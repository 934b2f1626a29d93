//! A picture's thumbnail beside what an aligned view shows of each of its cells.

use super::alignment::Alignment;
use crate::method::keypoints::codec::Record;
use crate::method::keypoints::parameters::verdict::{BACKDROP_SHARE, BACKDROP_TOLERANCE};
use crate::method::keypoints::query::View;
use crate::method::keypoints::thumbnail::SIDE;
use crate::method::point::Point;

/// A cell's colour in the view is the mean of this many places each way.
const SAMPLES: usize = 6;

pub type Colour = [f32; 3];

/// The view's colour and the picture's, for each cell that both show, row by row.
#[derive(Clone)]
pub struct Cells(pub Vec<Option<[Colour; 2]>>);

impl Cells {
    pub fn new(alignment: &Alignment, view: &View, record: &Record) -> Self {
        let both = |(cell, stored): (usize, &[u8; 3])| {
            Some([colour_seen(alignment, view, record.corner, cell)?, stored.map(f32::from)])
        };
        Self(record.thumbnail.0.iter().enumerate().map(both).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Colour; 2]> + Clone {
        self.0.iter().flatten()
    }

    /// Leaves out a plain mount or backdrop on either side. A catalogue shows a thing on white, and
    /// a photograph shows it on a table.
    pub fn without_backdrops(mut self) -> Self {
        self.drop_backdrop(1);
        self.drop_backdrop(0);
        self
    }

    /// Floods one colour from the edge, if enough of the edge has it.
    fn drop_backdrop(&mut self, side: usize) {
        let cells = &mut self.0;
        let is_edge = |at| neighbours(at).iter().any(|it| it.is_none_or(|it| cells[it].is_none()));
        let edge: Vec<_> = (0..cells.len())
            .filter_map(|at| Some((at, cells[at].filter(|_| is_edge(at))?[side])))
            .collect();
        let is_like =
            |a: Colour, b: Colour| (0..3).all(|at| (a[at] - b[at]).abs() <= BACKDROP_TOLERANCE);
        let alike = |colour| edge.iter().filter(move |it| is_like(it.1, colour)).map(|it| it.0);
        let Some(&(_, colour)) = edge.iter().max_by_key(|it| alike(it.1).count()) else { return };
        let mut front: Vec<_> = alike(colour).collect();
        if (front.len() as f32) < BACKDROP_SHARE * edge.len() as f32 {
            return;
        }
        while let Some(at) = front.pop() {
            // A cell of another colour ends the flood. It is part backdrop, so it goes too.
            if cells[at].take().is_some_and(|it| is_like(it[side], colour)) {
                front.extend(neighbours(at).into_iter().flatten());
            }
        }
    }
}

/// The cells to the left and above, and then those to the right and below.
pub fn neighbours(cell: usize) -> [Option<usize>; 4] {
    let (x, y) = (cell % SIDE, cell / SIDE);
    let (right, below) =
        ((x + 1 < SIDE).then_some(cell + 1), (y + 1 < SIDE).then_some(cell + SIDE));
    [(x > 0).then(|| cell - 1), cell.checked_sub(SIDE), right, below]
}

/// `None` unless the view shows all of the cell.
fn colour_seen(alignment: &Alignment, view: &View, corner: Point, cell: usize) -> Option<Colour> {
    let (width, height) = view.colours.dimensions();
    let share = |cell: usize, sample: usize| {
        ((cell * SAMPLES + sample) as f32 + 0.5) / (SIDE * SAMPLES) as f32
    };
    let mut sums = [0; 3];
    for sample in 0..SAMPLES * SAMPLES {
        let x = corner.x * share(cell % SIDE, sample % SAMPLES);
        let y = corner.y * share(cell / SIDE, sample / SAMPLES);
        let seen =
            alignment.backward.apply(Point::new(x, y)).filter(|&it| view.frame.contains(it))?;
        let Point { x, y } = seen * width.max(height) as f32;
        let pixel = view.colours[((x as u32).min(width - 1), (y as u32).min(height - 1))];
        sums.iter_mut().zip(pixel.0).for_each(|(sum, level)| *sum += u32::from(level));
    }
    Some(sums.map(|sum| sum as f32 / (SAMPLES * SAMPLES) as f32))
}
