//! Finds the query in one picture, and weighs the evidence that it is really there.

use super::agreement::Agreement;
use super::align::Pose;
use super::bank::PARTS;
use super::cells::{Balance, CHANNELS};
use super::grid::Grid;
use super::ladder::Ladder;
use super::peaks::Field;
use super::record::Stored;
use super::thumbnail::PER_CELL;
use crate::geometry::Area;
use crate::imaging::pyramid;
use crate::method::Malformed;
use crate::method::best::largest;

/// How many sizes of the query have their best place aligned and weighed.
const FOLLOWED: usize = 3;
/// A difference of this much in brightness, blue or red halves the evidence.
const COLOUR_TOLERANCES: [f32; 3] = [150.0, 35.0, 35.0];
/// A vote takes this many real pixels of the query; enlarging it adds no evidence.
const PIXELS_A_VOTE: f32 = 4.0;

/// A place where a picture may contain the query.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub area: Area,
    /// 1 is just enough to say that it does.
    pub evidence: f32,
}

/// A picture that is looked at closely.
pub struct Scene<'a> {
    pub grid: Grid,
    /// The coarse channels, unpacked.
    pub cells: &'a [[u16; CHANNELS]],
    /// The thumbnail, halved again and again.
    pub fields: Vec<Field>,
    stretch: f32,
}

impl<'a> Scene<'a> {
    pub fn new(stored: &Stored, cells: &'a [[u16; CHANNELS]]) -> Result<Self, Malformed> {
        let fields = pyramid(stored.thumbnail()?, 2 * PER_CELL).map(Field::new).collect();
        Ok(Self { grid: stored.grid(), cells, fields, stretch: stored.stretch })
    }

    /// The place with the most evidence, among the few where the query correlates best.
    pub fn locate(&self, query: &Ladder, balance: Balance) -> Option<Sighting> {
        let peaks: Vec<_> = (query.templates.iter())
            .filter_map(|template| {
                let field = self.fields.get(template.depth)?;
                Some((template, template.peak(field, balance.ignores_colour())?))
            })
            .collect();
        let heights: Vec<_> = peaks.iter().map(|(_, peak)| peak.height).collect();
        let sightings = largest(&heights, FOLLOWED).into_iter().filter_map(|at| {
            let (template, peak) = peaks[at];
            let pixels = template.extent.times(PER_CELL as f32);
            let size = [pixels.across * self.stretch, pixels.down / self.stretch];
            let mut pose = Pose { centre: peak.centre, size };
            for depth in (0..=template.depth).rev() {
                pose = pose.aligned(query, &self.fields[depth].shades, depth)?;
            }
            self.weigh(query, pose, balance)
        });
        sightings.reduce(Sighting::stronger)
    }

    fn weigh(&self, query: &Ladder, pose: Pose, balance: Balance) -> Option<Sighting> {
        let thumbnail = &self.fields[0].shades;
        let [ours, theirs] = pose.overlap(query, thumbnail, 0)?.shades();
        let evidence = Agreement::between(&ours, &theirs, balance.ignores_colour())
            .evidence_after_fitting(query.pixels / PIXELS_A_VOTE);
        let edges = |axis: usize, side: usize| {
            [-0.5, 0.5].map(|half| {
                f64::from((pose.centre[axis] + half * pose.size[axis]) / side as f32)
                    .clamp(0.0, 1.0)
            })
        };
        let ([left, right], [top, bottom]) =
            (edges(0, thumbnail.width), edges(1, thumbnail.height));
        let area = Area { left, top, right, bottom };

        let (wanted, seen) = (query.nearest(pose.size[0]).look.mean, self.mean_colour(area));
        let clash: f32 = (0..3)
            .map(|at| (wanted[at] - seen[at]) / COLOUR_TOLERANCES[at])
            .map(|gap| gap * gap)
            .sum();
        Some(Sighting { area, evidence: evidence / (1.0 + balance.colour * clash) })
    }

    /// The brightness, blue and red of an area.
    fn mean_colour(&self, area: Area) -> [f32; 3] {
        let (mut sums, mut total) = ([0.0; 3], f32::MIN_POSITIVE);
        for (cell, share) in self.cells.iter().zip(self.grid.shares_in(area)) {
            total += share;
            (0..3).for_each(|channel| sums[channel] += share * f32::from(cell[channel]));
        }
        sums.map(|sum| sum / total / PARTS)
    }
}

impl Sighting {
    pub fn stronger(self, other: Self) -> Self {
        if other.evidence > self.evidence { other } else { self }
    }
}
