//! Which blobs are worth describing, and in what order.

use super::detector::Blob;
use super::scale_space::STEPS;
use crate::geometry::Size;
use crate::method::best::largest;
use crate::method::keypoints::parameters::features::{CROWD, SIZE_PREFERENCE};

/// Crowding is measured in this many squares along the picture's long side.
const SQUARES: usize = 8;
/// How many times more blobs than are wanted compete for the squares.
const CONTENDERS: usize = 3;

/// The best `count`, best first. Strong and large blobs survive a worse photograph, and those in
/// quiet parts are all that a crop of such a part has.
pub fn select(blobs: &[Blob], picture: Size, count: usize) -> Vec<Blob> {
    let worth = |blob: &Blob| {
        let doublings = blob.octave as f32 + blob.level / STEPS as f32;
        blob.strength * libm::exp2f(SIZE_PREFERENCE * doublings)
    };
    let worths: Vec<_> = blobs.iter().map(worth).collect();
    let contenders = largest(&worths, CONTENDERS * count);

    let mut crowds = [[0.0; SQUARES]; SQUARES];
    let side = picture.long_side() as f32 / SQUARES as f32;
    let discounted = contenders.iter().map(|&number| {
        let Blob { octave, x, y, .. } = blobs[number];
        let square = |at: f32| ((at * (1 << octave) as f32 / side) as usize).min(SQUARES - 1);
        let crowd = &mut crowds[square(y)][square(x)];
        *crowd += 1.0;
        worths[number] / (CROWD + *crowd)
    });
    let best = largest(&discounted.collect::<Vec<_>>(), count);
    best.into_iter().map(|place| blobs[contenders[place]]).collect()
}
