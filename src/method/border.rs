//! Finds a picture within a plain border: a scan's card, a margin or letterbox bars.
//!
//! `similar` and `detail` share it. Its numbers change what `similar` stores.

use std::ops::Range;

use image::RgbImage;

use crate::geometry::Rect;

/// A scanner's lid, a card and a print's own border.
const MOST_LAYERS: usize = 3;
/// The share of two sides that may stray from a border's colour, as dust and corners do.
const OUTLIERS: f32 = 0.05;
/// How far a channel of a clean border may differ from its colour.
const LEAST_TOLERANCE: u8 = 12;
/// A line with this share of the fullest line's marks is content. Captions and stamps have less.
const CONTENT: f32 = 0.33;
/// A line with less than this share of them is blank.
const BLANK: f32 = 0.06;
/// The least share of each side that content spans; anything less is a speck.
const SMALLEST: f32 = 0.125;
/// The share of a side that lies next to each edge of the content.
const RIM: f32 = 0.08;
/// Each trimmed side loses a pixel more for every so many, where the border has blurred into it.
const FRINGE_EVERY: u32 = 200;

/// What it takes to be taken for a border.
#[derive(Clone, Copy)]
struct Criteria {
    /// The furthest that a channel of the border may differ from its colour.
    tolerance: u8,
    /// The least share of the content that differs from the border.
    density: f32,
    /// The least density of three of its rims, against that of the whole. A rectangle is as dense
    /// at its edges as within, whereas an object on a backdrop tapers.
    squareness: f32,
}

const STRICT: Criteria = Criteria { tolerance: 40, density: 0.2, squareness: 0.6 };
const LENIENT: Criteria = Criteria { tolerance: 80, density: 0.1, squareness: 0.3 };

/// The rectangle inside any plain surround; the whole picture if there is none.
pub fn content(pixels: &RgbImage) -> Rect {
    layers(pixels, STRICT).last().expect("the whole picture is a layer")
}

/// What [`content`] might have been for a slightly different copy of the picture, but is not.
pub fn alternatives(pixels: &RgbImage, content: Rect) -> impl Iterator<Item = Rect> {
    layers(pixels, LENIENT).filter(move |&part| part != content)
}

/// The whole picture, and then the interior of each border within the last.
fn layers(pixels: &RgbImage, criteria: Criteria) -> impl Iterator<Item = Rect> {
    let whole = Rect::whole(pixels.dimensions().into());
    let spans = |side: u32, of: u32| side as f32 >= SMALLEST * of as f32;
    let within = move |&part: &Rect| {
        let inner = Border::around(pixels, part, criteria)?.interior(pixels, part, criteria)?;
        (spans(inner.width, whole.width) && spans(inner.height, whole.height)).then_some(inner)
    };
    std::iter::successors(Some(whole), within).take(1 + MOST_LAYERS)
}

struct Border {
    colour: [u8; 3],
    tolerance: u8,
}

impl Border {
    /// The colour that two opposite sides share, if they do. A plain sky is on one side only.
    fn around(pixels: &RgbImage, part: Rect, criteria: Criteria) -> Option<Self> {
        let row = |y| (part.x..part.right()).map(move |x| pixels[(x, y)].0);
        let column = |x| (part.y..part.bottom()).map(move |y| pixels[(x, y)].0);
        let rows = Self::of(row(part.y).chain(row(part.bottom() - 1)).collect());
        let columns = Self::of(column(part.x).chain(column(part.right() - 1)).collect());
        let plainer = if rows.tolerance <= columns.tolerance { rows } else { columns };
        (plainer.tolerance <= criteria.tolerance).then_some(plainer)
    }

    fn of(sides: Vec<[u8; 3]>) -> Self {
        let quantile = |share: f32, of: &dyn Fn([u8; 3]) -> u8| {
            let mut counts = [0; 256];
            sides.iter().for_each(|&rgb| counts[usize::from(of(rgb))] += 1);
            let (rank, mut seen) = ((share * (sides.len() - 1) as f32) as usize, 0);
            let passes_rank = |&level: &u8| {
                seen += counts[usize::from(level)];
                seen > rank
            };
            (0..u8::MAX).find(passes_rank).unwrap_or(u8::MAX)
        };
        let colour = [0, 1, 2].map(|channel| quantile(0.5, &|rgb| rgb[channel]));
        let noise = quantile(1.0 - OUTLIERS, &|rgb| difference(rgb, colour));
        Self { colour, tolerance: noise.saturating_mul(2).max(LEAST_TOLERANCE) }
    }

    /// The rectangle that the border surrounds on at least two opposite sides.
    fn interior(&self, pixels: &RgbImage, part: Rect, criteria: Criteria) -> Option<Rect> {
        let (mut rows, mut columns) = (vec![0; part.height as usize], vec![0; part.width as usize]);
        let lines = pixels.chunks(3 * pixels.width() as usize).skip(part.y as usize);
        for (row, line) in rows.iter_mut().zip(lines) {
            for (column, &rgb) in columns.iter_mut().zip(&line.as_chunks().0[part.x as usize..]) {
                let mark = u32::from(difference(rgb, self.colour) > self.tolerance);
                *column += mark;
                *row += mark;
            }
        }
        let fringe = pixels.width().max(pixels.height()).div_ceil(FRINGE_EVERY) as usize;
        let (across, down) = (marked(&columns, fringe)?, marked(&rows, fringe)?);

        let is_inset =
            |span: &Range<usize>, lines: &[u32]| span.start > 0 && span.end < lines.len();
        let is_surrounded = is_inset(&across, &columns) || is_inset(&down, &rows);
        let (columns, rows) = (&columns[across.clone()], &rows[down.clone()]);
        let is_dense = mean(rows) >= criteria.density * columns.len() as f32;
        let rims = [columns, rows].map(rim_densities);
        let square_rims =
            rims.as_flattened().iter().filter(|&&rim| rim >= criteria.squareness).count();

        let (x, y) = (part.x + across.start as u32, part.y + down.start as u32);
        let interior = Rect::new(x, y, across.len() as u32, down.len() as u32);
        (is_surrounded && is_dense && square_rims >= 3).then_some(interior)
    }
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The lines from the first to the last of content, and on to the nearest blank ones.
fn marked(lines: &[u32], fringe: usize) -> Option<Range<usize>> {
    let fullest = lines.iter().copied().max()? as f32;
    let is_content = |&marks: &u32| marks as f32 > CONTENT * fullest;
    let is_blank = |&marks: &u32| (marks as f32) < BLANK * fullest;
    let (first, last) = (lines.iter().position(is_content)?, lines.iter().rposition(is_content)?);
    let start = lines[..first].iter().rposition(is_blank).map_or(0, |blank| blank + 1 + fringe);
    let blank_after = lines[last..].iter().position(is_blank);
    let end = blank_after.map_or(lines.len(), |blank| (last + blank).saturating_sub(fringe));
    (start < end).then_some(start..end)
}

/// The marks of the first and of the last few lines, against those of all.
fn rim_densities(lines: &[u32]) -> [f32; 2] {
    let rim = (RIM * lines.len() as f32).ceil() as usize;
    [&lines[..rim], &lines[lines.len() - rim..]].map(|rim| mean(rim) / mean(lines).max(1.0))
}

fn mean(lines: &[u32]) -> f32 {
    lines.iter().sum::<u32>() as f32 / lines.len() as f32
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use image::Rgb;
    use image::imageops::overlay;

    use super::*;
    use crate::imaging::testing::clouds;

    fn on_sheet(
        picture: &RgbImage,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        shade: u8,
    ) -> RgbImage {
        let mut sheet = RgbImage::from_pixel(width, height, Rgb([shade; 3]));
        overlay(&mut sheet, picture, x.into(), y.into());
        sheet
    }

    #[test]
    fn a_margin_or_bars_are_cut_with_a_pixel_of_fringe() {
        let picture = clouds(1, 120, 80);
        assert_eq!(
            content(&on_sheet(&picture, [50, 20], [200, 150], 255)),
            Rect::new(51, 21, 118, 78)
        );
        assert_eq!(content(&on_sheet(&picture, [0, 20], [120, 120], 0)), Rect::new(0, 21, 120, 78));
    }

    #[test]
    fn a_border_within_a_border_is_cut_too_and_the_outer_cuts_are_alternatives() {
        let card = on_sheet(&clouds(1, 100, 60), [20, 20], [140, 100], 255);
        let scan = on_sheet(&card, [30, 30], [200, 160], 0);
        assert_eq!(content(&scan), Rect::new(51, 51, 98, 58));
        let others: Vec<_> = alternatives(&scan, content(&scan)).collect();
        assert_eq!(others, [Rect::new(0, 0, 200, 160), Rect::new(31, 31, 138, 98)]);
    }

    #[test]
    fn a_sky_a_speck_and_a_round_object_have_no_border() {
        let sky = on_sheet(&clouds(1, 160, 70), [0, 50], [160, 120], 230);
        let speck = on_sheet(&clouds(1, 12, 12), [70, 50], [160, 120], 255);
        let disc = RgbImage::from_fn(160, 120, |x, y| {
            Rgb([if x.abs_diff(80).pow(2) + y.abs_diff(60).pow(2) < 1600 { 30 } else { 255 }; 3])
        });
        for picture in [clouds(1, 160, 120), RgbImage::new(160, 120), sky, speck, disc] {
            assert_eq!(content(&picture), Rect::new(0, 0, 160, 120));
        }
    }
}
