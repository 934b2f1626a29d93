//! Colour spaces that HEIC and AVIF name by their numbers in ITU-T H.273.

use libm::{expf, powf};
use moxcms::TransferCharacteristics::{Hlg, Linear, Smpte2084};
use moxcms::{Chromaticity, CicpColorPrimaries, ColorPrimaries, ColorProfile, Matrix3d};

use super::curve::Curve;
use super::srgb;

/// The candelas a square metre of a white page in an HDR picture (ITU-R BT.2408).
const PAPER_WHITE: f32 = 203.0;

/// From these primaries to sRGB's. Viewers take those of ordinary video for sRGB's own.
pub fn matrix(primaries: u16) -> Matrix3d {
    match named(primaries) {
        Some(CicpColorPrimaries::Bt2020) => to_srgb(ColorPrimaries::BT_2020),
        Some(CicpColorPrimaries::Smpte432) => to_srgb(ColorPrimaries::DISPLAY_P3),
        _ => Matrix3d::IDENTITY,
    }
}

/// From a signal to linear light. Viewers take the curves of ordinary video for sRGB's.
///
/// `moxcms` has PQ and HLG too, but they would add 33 KB to the gzipped wasm.
pub fn curve(transfer: u16) -> Curve {
    Curve::from_fn(match named(transfer) {
        Some(Linear) => &|signal| signal,
        Some(Smpte2084) => &|signal| roll_off(pq_candelas(signal) / PAPER_WHITE),
        Some(Hlg) => &|signal| roll_off(hlg_candelas(signal) / PAPER_WHITE),
        _ => &srgb::decode,
    })
}

fn named<T: TryFrom<u8>>(number: u16) -> Option<T> {
    u8::try_from(number).ok()?.try_into().ok()
}

fn to_srgb(primaries: ColorPrimaries) -> Matrix3d {
    let white = Chromaticity::D65.to_xyyb();
    let srgb = ColorProfile::colorants_matrix(white, ColorPrimaries::BT_709);
    srgb.inverse().mat_mul_const(ColorProfile::colorants_matrix(white, primaries))
}

/// The perceptual quantiser of ITU-R BT.2100.
fn pq_candelas(value: f32) -> f32 {
    let [m1, m2] = [2610.0 / 16384.0, 2523.0 / 32.0];
    let [c1, c2, c3] = [107.0 / 128.0, 2413.0 / 128.0, 2392.0 / 128.0];
    let root = powf(value, 1.0 / m2);
    10_000.0 * powf((root - c1).max(0.0) / (c2 - c3 * root), 1.0 / m1)
}

/// The hybrid log-gamma of ITU-R BT.2100, on its reference display.
fn hlg_candelas(value: f32) -> f32 {
    let [a, b, c] = [0.178_832_77, 0.284_668_92, 0.559_910_7];
    let scene = if value <= 0.5 { value * value / 3.0 } else { (expf((value - c) / a) + b) / 12.0 };
    1000.0 * powf(scene, 1.2)
}

/// Squeezes highlights of any brightness in below 1, and leaves the mid-tones alone.
fn roll_off(light: f32) -> f32 {
    if light <= 0.5 { light } else { 1.0 - 0.25 / light }
}
