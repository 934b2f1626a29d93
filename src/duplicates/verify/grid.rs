//! Two pictures, sampled at the same places and equally blurred, and cut into cells.

use super::cell::Cell;
use crate::duplicates::parameters::Level;
use crate::duplicates::parameters::grid::*;
use crate::duplicates::pose::Pose;
use crate::geometry::Size;
use crate::imaging::{Blurred, FloatPlane, Plane, resize_plane};
use crate::method::point::Point;

/// A plane that is blurred for sampling at one pitch.
pub struct Sampler {
    blurred: Blurred,
    /// The fractions of the width and of the height that one unit is.
    per_unit: Point,
}

impl Sampler {
    /// `corner` is the picture's own, which a small plane's shape gives only roughly.
    pub fn new(plane: &Plane, corner: Point, pitch: f32) -> Self {
        let pixels = |side: f32| ((2.0 * side / pitch).round() as u32).max(2);
        let resized = resize_plane(plane, Size::new(pixels(corner.x), pixels(corner.y)));
        let per_unit = Point::new(1.0 / corner.x, 1.0 / corner.y);
        Self { blurred: Blurred::new(&resized), per_unit }
    }

    #[inline]
    pub fn at(&self, place: Point) -> f32 {
        self.blurred.at(place.x * self.per_unit.x, place.y * self.per_unit.y)
    }
}

/// Square cells over the first picture.
#[derive(Clone, Copy)]
pub struct Layout {
    columns: usize,
    rows: usize,
    /// The samples along a cell's side.
    side: usize,
    /// The distance between samples.
    pub pitch: f32,
    pub middle: Point,
}

impl Layout {
    pub fn cell_size(&self) -> f32 {
        self.side as f32 * self.pitch
    }

    /// The middle of the cell with this number.
    fn centre(&self, cell: usize) -> Point {
        let along = |at: usize, count: usize| at as f32 - (count - 1) as f32 / 2.0;
        let (x, y) =
            (along(cell % self.columns, self.columns), along(cell / self.columns, self.rows));
        self.middle + Point::new(x, y) * self.cell_size()
    }

    /// The samples of all cells, and one more all round for their gradients.
    fn sample(&self, level_at: impl Fn(Point) -> f32) -> FloatPlane {
        let (width, height) = (self.columns * self.side + 2, self.rows * self.side + 2);
        let span = Point::new((width - 1) as f32, (height - 1) as f32);
        let (first, mut values) = (self.middle - span * (self.pitch / 2.0), Vec::new());
        for y in 0..height {
            let place = |x| first + Point::new(x as f32, y as f32) * self.pitch;
            values.extend((0..width).map(|x| level_at(place(x))));
        }
        FloatPlane { width, height, values }
    }
}

pub struct Cells {
    pub layout: Layout,
    /// Row by row; `None` where the second picture ends.
    all: Vec<Option<Cell>>,
}

impl Cells {
    /// Each cell that lies in both pictures, with its centre.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &Cell)> + Clone {
        (0..self.all.len()).filter_map(|at| self.get(at))
    }

    /// Those with a neighbour on each side. Copies differ along their edges, as scans are trimmed.
    pub fn inner(&self) -> impl Iterator<Item = (Point, &Cell)> + Clone {
        let Layout { columns, rows, .. } = self.layout;
        let is_inner = move |&at: &usize| {
            (1..columns - 1).contains(&(at % columns))
                && (1..rows - 1).contains(&(at / columns))
                && [at - 1, at + 1, at - columns, at + columns]
                    .iter()
                    .all(|&it| self.all[it].is_some())
        };
        (0..self.all.len()).filter(is_inner).filter_map(|at| self.get(at))
    }

    fn get(&self, at: usize) -> Option<(Point, &Cell)> {
        Some((self.layout.centre(at), self.all[at].as_ref()?))
    }
}

pub struct Grid {
    layout: Layout,
    first: FloatPlane,
    second: Sampler,
    /// The second's corner, and how far from its edges a sample must be.
    corner: Point,
    margin: f32,
}

impl Grid {
    /// The second picture has `growth` units for each of the first's. `None` if no cell fits.
    pub fn new(
        level: Level,
        planes: [&Plane; 2],
        corners: [Point; 2],
        growth: f32,
    ) -> Option<Self> {
        let extent = (corners[0].x * corners[0].y).sqrt();
        let pitch = (extent / level.samples).max(FINEST_PITCH * pixel_size(planes, growth));
        let side = ((extent / pitch / CELLS_ACROSS) as usize).clamp(SMALLEST_CELL, LARGEST_CELL);
        let count = |length: f32| (length / pitch - 2.0 * level.margin - 1.0) as usize / side;
        let (columns, rows) = (count(corners[0].x), count(corners[0].y));
        let layout = Layout { columns, rows, side, pitch, middle: corners[0] * 0.5 };
        (columns * rows > 0).then(|| {
            let first = Sampler::new(planes[0], corners[0], pitch);
            Self {
                layout,
                first: layout.sample(|place| first.at(place)),
                second: Sampler::new(planes[1], corners[1], pitch * growth),
                corner: corners[1],
                margin: level.margin * pitch * growth,
            }
        })
    }

    pub fn cells(&self, pose: Pose) -> Cells {
        let &Self { layout, corner, margin, .. } = self;
        let is_inside = |&Point { x, y }: &Point| {
            x.min(y) >= margin && (corner.x - x).min(corner.y - y) >= margin
        };
        let second = layout.sample(|place| {
            pose.0.apply(place).filter(is_inside).map_or(f32::NAN, |it| self.second.at(it))
        });
        let cell = |at: usize| {
            let start = [at % layout.columns, at / layout.columns].map(|it| it * layout.side);
            Cell::new([&self.first, &second], start, layout.side)
        };
        Cells { layout, all: (0..layout.columns * layout.rows).map(cell).collect() }
    }
}

/// The size of the coarser picture's pixels, in units of the first.
pub fn pixel_size(planes: [&Plane; 2], growth: f32) -> f32 {
    let [first, second] = planes.map(|plane| plane.size().long_side() as f32);
    1.0 / first.min(second * growth)
}
