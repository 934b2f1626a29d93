//! sRGB (IEC 61966-2-1), which every picture ends in.

use std::sync::LazyLock;

use libm::powf;
use moxcms::{Matrix3d, Matrix3f, Vector3f, srgb_matrix};

/// From the XYZ of ICC profiles, whose white is D50, to linear sRGB.
pub fn matrix_from_xyz() -> Matrix3d {
    srgb_matrix().inverse()
}

/// The linear light of an XYZ colour.
#[inline]
pub fn from_xyz(xyz: [f32; 3]) -> [f32; 3] {
    static MATRIX: LazyLock<Matrix3f> = LazyLock::new(|| matrix_from_xyz().to_f32());
    MATRIX.mul_vector(Vector3f { v: xyz }).v
}

/// The linear light of an sRGB value (IEC 61966-2-1).
pub fn decode(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { powf((value + 0.055) / 1.055, 2.4) }
}

/// The sRGB byte nearest to linear light. Light outside 0 to 1 is clipped.
#[inline]
pub fn encode(light: f32) -> u8 {
    /// Several to each of the darkest bytes, which lie 1/3295 apart.
    const STEPS: u16 = 1 << 14;
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut bytes = Vec::new();
        for byte in 0..=u8::MAX {
            let brightest = decode((f32::from(byte) + 0.5) / 255.0);
            bytes.resize((brightest * f32::from(STEPS)) as usize + 1, byte);
        }
        bytes
    });
    BYTES[usize::from(((light * f32::from(STEPS) + 0.5) as u16).min(STEPS))]
}
