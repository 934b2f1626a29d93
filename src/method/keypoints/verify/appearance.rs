//! Whether an aligned view also looks like the picture between the keypoints.

use super::cells::{Cells, Colour, neighbours};
use crate::method::keypoints::parameters::verdict::{
    CAST_WEIGHTS, FEWEST_CELLS, HUE_NOISE, SHAPE_NOISE,
};
use crate::method::keypoints::thumbnail::SIDE;

/// Added to each level, so that the noise of dark cells is not magnified.
const FLARE: f32 = 20.0;
/// The primaries of a grey cell are within so many levels.
const GREY: f32 = 9.0;

/// What cannot be told is `None`: too few cells are shared, or one side is grey.
#[derive(Debug, Default)]
pub struct Appearance {
    /// The correlation of the steps in brightness from cell to cell.
    pub shape: Option<f32>,
    /// The same, for the middle of the picture.
    pub shape_inside: Option<f32>,
    /// The correlation of the hues, once each side has been balanced to grey.
    pub hue: Option<f32>,
    /// How much that balancing differs, in weighted doublings of one primary against the others.
    pub cast: Option<f32>,
}

impl Appearance {
    pub fn new(all: &Cells) -> Self {
        let is_grey = |side: usize| all.iter().all(|cell| range(cell[side]) <= GREY);
        let has_colour = !is_grey(0) && !is_grey(1);
        let cells = all.clone().without_backdrops();
        let Some(means) = means(&cells) else {
            return Self { cast: means(all).filter(|_| has_colour).map(cast), ..Self::default() };
        };
        let balanced = |cell: &[Colour; 2]| [0, 1].map(|side| opponents(cell[side], means[side]));
        let cells = Cells(cells.0.iter().map(|cell| cell.as_ref().map(balanced)).collect());

        let is_inside = |cell: usize| {
            [cell % SIDE, cell / SIDE].iter().all(|at| (SIDE / 4..SIDE - SIDE / 4).contains(at))
        };
        let hues = cells.iter().flat_map(|[seen, stored]| [1, 2].map(|at| [seen[at], stored[at]]));
        Self {
            shape: shape(&cells, &|_| true),
            shape_inside: shape(&cells, &is_inside),
            hue: has_colour.then(|| correlation(&hues.collect::<Vec<_>>(), [HUE_NOISE; 2])),
            cast: has_colour.then(|| cast(means)),
        }
    }
}

fn means(cells: &Cells) -> Option<[Colour; 2]> {
    let count = Some(cells.iter().count()).filter(|&count| count >= FEWEST_CELLS)? as f32;
    let mean = |side: usize, at: usize| cells.iter().map(|it| it[side][at]).sum::<f32>() / count;
    Some([0, 1].map(|side| [0, 1, 2].map(|at| mean(side, at) + FLARE)))
}

fn cast([seen, stored]: [Colour; 2]) -> f32 {
    let [red, green, blue] = [0, 1, 2].map(|at| libm::log2f(seen[at] / stored[at]));
    let (warmth, tint) = (red - blue, green - (red + blue) / 2.0);
    (CAST_WEIGHTS[0] * warmth.abs()).max(CAST_WEIGHTS[1] * tint.abs())
}

fn range([a, b, c]: Colour) -> f32 {
    a.max(b).max(c) - a.min(b).min(c)
}

/// Brightness, redness and yellowness. Each primary is taken as a share of its mean, so that
/// neither exposure nor white balance matters.
fn opponents(colour: Colour, mean: Colour) -> Colour {
    let [red, green, blue] = [0, 1, 2].map(|at| (colour[at] + FLARE) / mean[at]);
    let brightness = (red + 2.0 * green + blue) / 4.0;
    let [redness, yellowness] =
        [red - green, (red + green) / 2.0 - blue].map(|it| it / (brightness + 0.5));
    [brightness, redness, yellowness]
}

/// Large steps are squashed, so that the edge of a reflection does not outweigh the rest.
fn shape(cells: &Cells, counts: &dyn Fn(usize) -> bool) -> Option<f32> {
    let mut steps = Vec::new();
    for cell in (0..cells.0.len()).filter(|&cell| counts(cell)) {
        for next in neighbours(cell).into_iter().skip(2).flatten() {
            if let (Some(here), Some(there)) = (cells.0[cell], cells.0[next]) {
                steps.push([0, 1].map(|side| here[side][0] - there[side][0]));
            }
        }
    }
    let count = Some(steps.len()).filter(|&count| count >= 2 * FEWEST_CELLS)? as f32;
    let usual =
        [0, 1].map(|side| steps.iter().map(|it| it[side].abs()).sum::<f32>() / count + SHAPE_NOISE);
    for step in &mut steps {
        *step = [0, 1].map(|side| step[side] / (step[side].abs() + usual[side]));
    }
    Some(correlation(&steps, usual.map(|usual| SHAPE_NOISE / (SHAPE_NOISE + usual))))
}

/// As in SSIM, two series that are both within their `noise` agree.
fn correlation(pairs: &[[f32; 2]], noise: [f32; 2]) -> f32 {
    let moment = |a: usize, b: usize| {
        pairs.iter().map(|it| it[a] * it[b]).sum::<f32>() / pairs.len() as f32 + noise[a] * noise[b]
    };
    moment(0, 1) / (moment(0, 0) * moment(1, 1)).sqrt()
}
