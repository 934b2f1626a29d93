//! Do two aligned pictures have the same colours, but for what copying does to them?
//!
//! Chroma is split into a tint, which follows from brightness, and the rest, which is its variety.
//! Toning leaves only a tint, and a scanner's cast changes only the tint, and by little.

use image::RgbImage;

use super::parameters::colour::*;
use super::quantile::quantile;
use crate::imaging::{Plane, luma_and_chroma};
use crate::method::linear::{combine, coordinates, orthonormalise};
use crate::method::point::Point;

/// Luma, and chroma as JPEG has it: blueness across and redness down, around zero.
#[derive(Clone, Copy)]
pub struct Colour {
    pub luma: f32,
    pub chroma: Point,
}

impl Colour {
    /// From the planes of [`luma_and_chroma`].
    pub fn new([luma, blue, red]: [f32; 3]) -> Self {
        Self { luma, chroma: Point::new(1.129 * (blue - 128.0), 1.427 * (red - 128.0)) }
    }

    /// Of each pixel, and the plane of their lumas.
    pub fn of_pixels(pixels: &RgbImage) -> (Vec<Self>, Plane) {
        let (luma, [blue, red]) = luma_and_chroma(pixels);
        let colour = |at: usize| Self::new([&luma, &blue, &red].map(|it| it.bytes()[at].into()));
        ((0..luma.bytes().len()).map(colour).collect(), luma)
    }

    /// In luma or in chroma, whichever is further.
    pub fn distance(self, other: Self) -> f32 {
        (self.luma - other.luma).abs().max((self.chroma - other.chroma).squared_length().sqrt())
    }
}

/// How much a picture tells of its subject's colours, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Toning {
    Grey,
    Sepia,
    Colour,
}

/// What the colours of one picture are like.
pub struct Palette {
    pub mean: Point,
    /// The chroma of its most colourful parts.
    strength: f32,
    /// The root mean square of the chroma that is no tint.
    variety: f32,
}

impl Palette {
    /// There is at least one colour.
    pub fn of(colours: &[Colour]) -> Self {
        let chromas = chromas(colours);
        let (_, rest) = ToneCurves::of(colours).split(&chromas);
        let sum = chromas.iter().fold(Point::default(), |sum, &it| sum + it);
        Self {
            mean: sum * (1.0 / chromas.len() as f32),
            strength: length_at(COLOURFUL_RANK, &chromas),
            variety: moment(&rest, &rest).sqrt(),
        }
    }

    pub fn toning(&self) -> Toning {
        let is_brown = SEPIA_HUES.contains(&self.mean.angle()) && self.strength <= STRONGEST_SEPIA;
        match self.strength {
            ..GREY => Toning::Grey,
            _ if is_brown && self.variety <= SEPIA_VARIETY => Toning::Sepia,
            _ => Toning::Colour,
        }
    }

    /// Whether this may be the other with its colours taken away. Two pictures that are both mere
    /// tints are rather colourways, even if one is brown.
    fn is_toned_from(&self, other: &Self) -> bool {
        match self.toning() {
            Toning::Grey => true,
            Toning::Sepia => other.variety > VARIED.max(LOST_VARIETY * self.variety),
            Toning::Colour => false,
        }
    }
}

/// Compares the colours of two pictures at the same places, of which there is at least one.
pub fn agree(sides: [&[Colour]; 2]) -> bool {
    let mut sides = sides.map(|colours| (Palette::of(colours), colours));
    sides.sort_by(|a, b| a.0.strength.total_cmp(&b.0.strength));
    let [(pale, pale_colours), (vivid, vivid_colours)] = sides;
    if pale.is_toned_from(&vivid) || vivid.is_toned_from(&pale) {
        return true;
    }
    let curves = ToneCurves::of(vivid_colours);
    let whole = [vivid_colours, pale_colours].map(chromas);
    let varieties = whole.each_ref().map(|chromas| curves.split(chromas).1);

    // Variety shows how far one has faded, whatever the cast. A mere tint has to speak for itself.
    let is_varied = pale.variety.min(vivid.variety) >= VARIED;
    let (correlation, slope) = regression(if is_varied { &varieties } else { &whole });
    let fading = if correlation >= ONE_HUE { slope.max(MOST_FADED) } else { 1.0 };
    let changes = whole[0].iter().zip(&whole[1]).map(|(&from, &to)| to - from * fading);
    let (cast, stray) = curves.split(&changes.collect::<Vec<_>>());

    let may_be_ink = !is_varied && pale.strength >= NEUTRAL;
    regression(&varieties).0 >= LEAST_CORRELATION
        && length_at(CAST_RANK, &cast) <= if may_be_ink { WIDEST_CAST_OF_TINT } else { WIDEST_CAST }
        && length_at(STRAY_RANK, &stray) <= STRAY + STRAY_SHARE * pale.variety.max(vivid.variety)
}

/// The smooth functions of some colours' luma, as an orthonormal basis.
pub struct ToneCurves(Vec<Vec<f32>>);

impl ToneCurves {
    pub fn of(colours: &[Colour]) -> Self {
        let middle = quantile(0.5, colours.iter().map(|it| it.luma));
        let lumas = colours.iter().map(|it| (it.luma - middle) / 128.0);
        let power = |power| lumas.clone().map(|luma| luma.powi(power)).collect();
        let mut basis: Vec<_> = (0..=DEGREE).map(power).collect();
        orthonormalise(&mut basis);
        Self(basis)
    }

    /// The curve that is nearest to these values, at each colour.
    pub fn fit(&self, values: impl Iterator<Item = f32>) -> Vec<f32> {
        combine(&self.0, &coordinates(&self.0, &values.collect::<Vec<_>>()))
    }

    /// The tint that fits best, and what it leaves.
    fn split(&self, chromas: &[Point]) -> (Vec<Point>, Vec<Point>) {
        let fitted = |part: fn(&Point) -> f32| self.fit(chromas.iter().map(part));
        let tint = fitted(|it| it.x).into_iter().zip(fitted(|it| it.y));
        tint.zip(chromas).map(|((x, y), &it)| (Point::new(x, y), it - Point::new(x, y))).unzip()
    }
}

fn chromas(colours: &[Colour]) -> Vec<Point> {
    colours.iter().map(|it| it.chroma).collect()
}

/// The correlation of two series, and the slope of the second on the first. As in SSIM, two that
/// are both mere noise agree.
fn regression([from, to]: &[Vec<Point>; 2]) -> (f32, f32) {
    let [first, both, second] =
        [(from, from), (from, to), (to, to)].map(|(a, b)| moment(a, b) + NOISE * NOISE);
    (both / (first * second).sqrt(), both / first)
}

/// The mean dot product.
fn moment(a: &[Point], b: &[Point]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.x * b.x + a.y * b.y).sum::<f32>() / a.len() as f32
}

fn length_at(rank: f32, vectors: &[Point]) -> f32 {
    quantile(rank, vectors.iter().map(|it| it.squared_length())).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::imaging::testing::clouds;

    type Recolouring = fn([f32; 3]) -> [f32; 3];

    fn agree_after(recolourings: [Recolouring; 2]) -> bool {
        let [first, second] = recolourings.map(|recolour| {
            let mut pixels = clouds(1, 60, 40);
            pixels
                .pixels_mut()
                .for_each(|it| it.0 = recolour(it.0.map(f32::from)).map(|it| it as u8));
            Colour::of_pixels(&pixels).0
        });
        assert_eq!(agree([&first, &second]), agree([&second, &first]));
        agree([&first, &second])
    }

    const SAME: Recolouring = |rgb| rgb;
    const BROWN: Recolouring = |[_, it, _]| [it * 0.85 + 40.0, it * 0.85 + 22.0, it * 0.8];
    const BLUE: Recolouring = |[_, it, _]| [it * 0.7, it * 0.8 + 20.0, it * 0.75 + 60.0];

    #[test]
    fn grey_sepia_a_cast_and_fading_keep_a_picture_the_same() {
        assert!(agree_after([SAME, |[_, green, _]| [green; 3]]));
        assert!(agree_after([SAME, BROWN]));
        assert!(agree_after([SAME, |[red, green, blue]| [red * 1.1, green, blue * 0.85]]));
        assert!(agree_after([SAME, |rgb| rgb.map(|it| 0.6 * it + 0.4 * rgb[1])]));
    }

    #[test]
    fn other_hues_and_other_inks_do_not() {
        assert!(!agree_after([SAME, |[red, green, blue]| [blue, red, green]]));
        assert!(!agree_after([SAME, BLUE]));
        assert!(!agree_after([BROWN, BLUE]));
    }
}
