//! Histograms of codes over rectangles.

use crate::geometry::Rect;
use crate::imaging::{Plane, View};
use crate::order::sorted;

/// Neighbouring pixels often share a code, and an increment must wait for the last one to the
/// same counter. Taking turns between tables lets them overlap.
const TABLES: usize = 4;
/// The codes in one unrolled step. With half as many, the loop's own work shows in wasm.
const RUN: usize = 2 * TABLES;

/// Counts codes, one rectangle after another.
pub struct Counter {
    tables: [[u32; 256]; TABLES],
}

impl Default for Counter {
    fn default() -> Self {
        Self { tables: [[0; 256]; TABLES] }
    }
}

impl Counter {
    /// Adds the codes in a view to a histogram, which has a bin for each of them.
    pub fn add(&mut self, codes: View, histogram: &mut [u32]) {
        for row in codes.rows() {
            let (runs, rest) = row.as_chunks::<RUN>();
            for run in runs {
                self.tally(run);
            }
            self.tally(rest);
        }
        for table in &mut self.tables {
            for (bin, count) in histogram.iter_mut().zip(table) {
                *bin += std::mem::take(count);
            }
        }
    }

    #[inline(always)]
    fn tally(&mut self, run: &[u8]) {
        for (place, &code) in run.iter().enumerate() {
            self.tables[place % TABLES][usize::from(code)] += 1;
        }
    }
}

/// For each area in turn, one histogram of `bins` for each plane. The areas lie inside the planes.
///
/// However the areas overlap, a pixel is counted once. Their edges cut the planes into strips and
/// bands. A sweep down the bands keeps, for each vertical edge, the histogram of everything above
/// and to the left, and an area's histogram follows from those at its four corners.
pub fn count_areas(planes: &[Plane], bins: usize, areas: &[Rect]) -> Vec<u32> {
    let joined = planes.len() * bins;
    let mut edges = sorted(areas.iter().flat_map(|area| [area.x, area.right()]));
    edges.dedup();
    let numbered = areas.iter().enumerate();
    let sides =
        sorted(numbered.flat_map(|(number, area)| [(area.y, number), (area.bottom(), number)]));

    let mut counts = vec![0; areas.len() * joined];
    let mut corners = vec![0u32; edges.len() * joined];
    let (mut counter, mut band) = (Counter::default(), vec![0; joined]);
    let mut top = sides.first().map_or(0, |&(y, _)| y);
    for (y, number) in sides {
        if y > top {
            band.fill(0);
            for (strip, corner) in edges.windows(2).zip(corners.chunks_mut(joined).skip(1)) {
                let cell = Rect::new(strip[0], top, strip[1] - strip[0], y - top);
                for (plane, histogram) in planes.iter().zip(band.chunks_mut(bins)) {
                    counter.add(plane.view(cell), histogram);
                }
                corner.iter_mut().zip(&band).for_each(|(total, count)| *total += count);
            }
            top = y;
        }
        let corner = |x| &corners[edges.partition_point(|&edge| edge < x) * joined..][..joined];
        let between = corner(areas[number].right()).iter().zip(corner(areas[number].x));
        // The top side leaves what lies above the area, and the bottom side takes that away.
        for (count, (right, left)) in counts[number * joined..].iter_mut().zip(between) {
            *count = right - left - *count;
        }
    }
    counts
}
