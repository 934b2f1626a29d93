//! Describes a picture by how some measurements vary together over it.
//!
//! This is the region covariance of Tuzel, Porikli and Meer (2006). Covariances do not add and
//! subtract like vectors, but their matrix logarithms do (Arsigny and others, 2006).

use std::f32::consts::SQRT_2;
use std::sync::LazyLock;

use super::filters::ZERO;
use crate::geometry::Size;
use crate::imaging::{Plane, halve};
use crate::method::linear::{dot, map_eigenvalues, mean_products};
use crate::method::similar::parameters::features::{COVARIANCE_NOISE, ENERGY_GAIN, POSITION_GAIN};

/// One measurement at each pixel, scaled to vary by about 1 in a photograph.
pub type Channel = Vec<f32>;

/// How many numbers [`describe`] gives for this many channels.
pub const fn length(channels: usize) -> usize {
    channels + channels * (channels + 1) / 2
}

/// The channels' means, and then one half of the logarithm of their covariance matrix.
pub fn describe(mut channels: Vec<Channel>) -> Vec<f32> {
    let share = vec![1.0 / channels[0].len() as f32; channels[0].len()];
    let mut numbers: Vec<_> = channels.iter().map(|channel| dot(channel, &share)).collect();
    for (channel, mean) in channels.iter_mut().zip(&numbers) {
        channel.iter_mut().for_each(|value| *value -= mean);
    }
    let logarithm = map_eigenvalues(mean_products(&channels, COVARIANCE_NOISE), libm::logf);
    for (at, row) in logarithm.iter().enumerate() {
        // Each entry off the diagonal stands for its twin too.
        numbers.extend(row[..at].iter().map(|entry| entry * SQRT_2));
        numbers.push(row[at]);
    }
    numbers
}

/// A plane of signed values, in units of `unit`.
pub fn signed(plane: &Plane, unit: f32) -> Channel {
    let scale = 1.0 / unit;
    plane.bytes().iter().map(|&value| (f32::from(value) - f32::from(ZERO)) * scale).collect()
}

/// The logarithm of a plane of strengths, after it has been averaged down to `size`.
pub fn energy(strengths: &Plane, size: Size) -> Channel {
    static LOGARITHMS: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|strength| ENERGY_GAIN * libm::logf(strength as f32 / 2.0 + 1.0))
    });
    if strengths.size() != size {
        return energy(&halve(strengths), size);
    }
    let logarithms = &*LOGARITHMS;
    strengths.bytes().iter().map(|&strength| logarithms[usize::from(strength)]).collect()
}

/// Where each pixel is: how far down, and how far from each centre line. Left and right are not
/// told apart, because a subject is as likely on either side.
pub fn positions(size: Size) -> Vec<Channel> {
    let from_centre = |at: u32, side: u32| (at as f32 + 0.5) / side as f32 - 0.5;
    let channel = |place: fn(f32, f32) -> f32| {
        let mut channel = Vec::with_capacity(size.pixels() as usize);
        for y in (0..size.height).map(|y| from_centre(y, size.height)) {
            channel.extend((0..size.width).map(|x| place(from_centre(x, size.width), y)));
        }
        channel
    };
    vec![
        channel(|_, y| POSITION_GAIN * y),
        channel(|x, _| 2.0 * POSITION_GAIN * x.abs()),
        channel(|_, y| 2.0 * POSITION_GAIN * y.abs()),
    ]
}
