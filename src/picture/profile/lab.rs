//! CIE 1976 L\*a\*b\*, with a white of D50.

use std::array;

const D50: [f32; 3] = [0.9642, 1.0, 0.8249];

pub fn to_xyz(l: f32, a: f32, b: f32) -> [f32; 3] {
    const KNEE: f32 = 6.0 / 29.0;
    let y = (l + 16.0) / 116.0;
    let relative = [y + a / 500.0, y, y - b / 200.0]
        .map(|t| if t > KNEE { t * t * t } else { 3.0 * KNEE * KNEE * (t - 4.0 / 29.0) });
    array::from_fn(|i| relative[i] * D50[i])
}
