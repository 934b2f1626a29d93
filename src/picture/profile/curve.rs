//! Tone curves.

use std::array;

use libm::powf;
use moxcms::{ParametricCurve, ToneReprCurve};

/// A function on 0 to 1, as values at even steps. There is at least one.
pub struct Curve(Vec<f32>);

impl Curve {
    /// Every byte falls on one of these steps.
    const STEPS: u16 = 255 * 2;

    pub fn from_fn(function: &dyn Fn(f32) -> f32) -> Self {
        let at = |step| function(f32::from(step) / f32::from(Self::STEPS));
        Self((0..=Self::STEPS).map(at).collect())
    }

    pub fn from_values(values: &[f32]) -> Option<Self> {
        (!values.is_empty()).then(|| Self(values.to_vec()))
    }

    pub fn from_icc(curve: &ToneReprCurve) -> Option<Self> {
        Some(match curve {
            ToneReprCurve::Lut(values) => match values[..] {
                [] => Self(vec![0.0, 1.0]),
                [gamma] => Self::from_fn(&|x| powf(x, f32::from(gamma) / 256.0)),
                _ => Self(values.iter().map(|&v| f32::from(v) / f32::from(u16::MAX)).collect()),
            },
            ToneReprCurve::Parametric(parameters) if parameters.is_empty() => return None,
            ToneReprCurve::Parametric(parameters) => {
                let ParametricCurve { g, a, b, c, d, e, f } = ParametricCurve::new(parameters)?;
                Self::from_fn(&|x| if x < d { c * x + f } else { powf(a * x + b, g) + e })
            }
        })
    }

    #[inline]
    pub fn at(&self, x: f32) -> f32 {
        let last = self.0.len() - 1;
        let position = x.clamp(0.0, 1.0) * last as f32;
        let step = (position as usize).min(last);
        let (below, above) = (self.0[step], self.0[(step + 1).min(last)]);
        below + (above - below) * (position - step as f32)
    }

    pub fn at_each_byte(&self) -> [f32; 256] {
        array::from_fn(|byte| self.at(byte as f32 / 255.0))
    }
}
