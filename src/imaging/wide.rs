//! Sixteen-bit arithmetic on vectors of pixels.

use std::ops::{Add, Mul, Shr, Sub};

use fearless_simd::{dispatch, i16x16, prelude::*};

use super::{Pixels, Plane, View, zip};
use crate::simd;

/// The weighted mean of some views. The weights sum to 256; a `bias` of 0 rounds down, and one of
/// 128 to the nearest.
pub fn blend<const N: usize>(views: [View; N], weights: [i16; N], bias: i16) -> Plane {
    let [plane] = dispatch!(simd::level(), simd => zip(simd, views, #[inline(always)] |pixels| {
        let mut sum = Wide::splat(simd, bias);
        for (&pixels, &weight) in pixels.iter().zip(&weights) {
            sum = sum + Wide::new(pixels) * weight;
        }
        [sum.high_bytes()]
    }));
    plane
}

/// [`Pixels`] with 16 bits each. Sums and products wrap.
///
/// Even and odd pixels are kept apart, because a mask and a shift part them with no shuffle.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    even: i16x16<S>,
    odd: i16x16<S>,
}

impl<S: Simd> Wide<S> {
    /// The same values, from 0 to 255.
    #[inline(always)]
    pub fn new(pixels: Pixels<S>) -> Self {
        let pairs: i16x16<S> = pixels.bitcast();
        Self { even: pairs & 0xff, odd: (pairs.cast_unsigned() >> 8).cast_signed() }
    }

    /// One value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: i16) -> Self {
        let lanes = i16x16::splat(simd, value);
        Self { even: lanes, odd: lanes }
    }

    /// The values without their signs.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { even: self.even.abs(), odd: self.odd.abs() }
    }

    /// The values as pixels, clamped to 0..=255.
    #[inline(always)]
    pub fn clamped(self) -> Pixels<S> {
        (self.even.max(0).min(255) | (self.odd.max(0).min(255) << 8)).bitcast()
    }

    /// The values, read as unsigned, divided by 256 and rounded down.
    #[inline(always)]
    pub fn high_bytes(self) -> Pixels<S> {
        ((self >> 8).even | (self.odd & !0xff)).bitcast()
    }
}

impl<S: Simd> Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { even: self.even + other.even, odd: self.odd + other.odd }
    }
}

impl<S: Simd> Add<i16> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, term: i16) -> Self {
        Self { even: self.even + term, odd: self.odd + term }
    }
}

impl<S: Simd> Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { even: self.even - other.even, odd: self.odd - other.odd }
    }
}

impl<S: Simd> Mul<i16> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i16) -> Self {
        Self { even: self.even * factor, odd: self.odd * factor }
    }
}

/// Shifts the values as unsigned numbers.
impl<S: Simd> Shr<u32> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self {
            even: (self.even.cast_unsigned() >> bits).cast_signed(),
            odd: (self.odd.cast_unsigned() >> bits).cast_signed(),
        }
    }
}
