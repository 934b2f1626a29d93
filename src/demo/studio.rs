//! Lights a surface and takes its picture.

use fastrand::Rng;
use image::RgbImage;

use super::chance::Chance;
use super::colour::{Colour, WHITE};
use super::noise::ease;
use super::point::{Point, point};

/// What a surface is like at one point.
#[derive(Clone, Copy)]
pub struct Spot {
    pub colour: Colour,
    /// In pixels.
    pub height: f32,
    /// The share of the window's light that it mirrors.
    pub gloss: f32,
}

pub trait Surface {
    fn at(&self, at: Point) -> Spot;

    /// The width and height that its picture must have, if it has bounds.
    fn size(&self) -> Option<(u32, u32)> {
        None
    }
}

impl<F: Fn(Point) -> Spot> Surface for F {
    fn at(&self, at: Point) -> Spot {
        self(at)
    }
}

/// A surface, and the words of its title: "Cobalt", "rosette", "tiles".
pub struct Material {
    pub colour: &'static str,
    pub pattern: &'static str,
    pub noun: &'static str,
    pub surface: Box<dyn Surface>,
}

impl Material {
    pub fn new(title: [&'static str; 3], surface: impl Surface + 'static) -> Self {
        let [colour, pattern, noun] = title;
        Self { colour, pattern, noun, surface: Box::new(surface) }
    }
}

/// A picture's width and height, each a whole number of tiles.
pub fn any_size(rng: &mut Rng) -> (u32, u32) {
    if rng.odds(0.8) { (640, 480) } else { rng.pick(&[(480, 640), (480, 480), (800, 480)]) }
}

/// How much a slope of one in one brightens or darkens.
const RELIEF: f32 = 0.3;
/// How far a slope of one in one moves the window's reflection, in picture widths.
const SWING: f32 = 5.0;
/// How much darker a spot is, one picture width from under the window.
const FALLOFF: f32 = 0.11;

/// The surface from straight above, by the light of a window beyond the top edge.
pub fn photograph(surface: &dyn Surface, rng: &mut Rng) -> RgbImage {
    let (width, height) = surface.size().unwrap_or_else(|| any_size(rng));
    let window = point(rng.between(0.0, 0.6), rng.between(-0.25, -0.05));
    let light = point(0.5, 0.85);
    let centre = |x: u32, y: u32| point(x as f32 + 0.5, y as f32 + 0.5);
    // A row and a column more, for the slopes at the far edges.
    let spots: Vec<Spot> =
        (0..=height).flat_map(|y| (0..=width).map(move |x| surface.at(centre(x, y)))).collect();
    let spot = |x: u32, y: u32| spots[(y * (width + 1) + x) as usize];

    RgbImage::from_fn(width, height, |x, y| {
        let here = spot(x, y);
        let slope = point(spot(x + 1, y).height - here.height, spot(x, y + 1).height - here.height);
        let from_window = centre(x, y) * (width as f32).recip() - window;
        let shading = (slope.dot(light) * RELIEF).clamp(-0.45, 0.25);
        let colour = here.colour.lit(0.07 + shading - FALLOFF * from_window.length());
        let reflection = ease(1.0 - 1.6 * (from_window - slope * SWING).length());
        let colour = colour.mix(WHITE, here.gloss * reflection);
        colour.0.map(|channel| (channel * 255.0) as u8).into()
    })
}
