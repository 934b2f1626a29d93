//! What the descriptors' tests share: plain per-pixel arithmetic, and pictures to try it on.

use fearless_simd::{dispatch, prelude::*};

use super::{Definition, Recipe};
use crate::descriptor::kernel::{self, RING};
use crate::geometry::Size;
use crate::imaging::testing::{check, pictures};
use crate::imaging::{Pixels, Plane};
use crate::{imaging, simd};

/// The value that lies so many pixels right and down of the pixel being coded.
pub type Around<'a> = &'a dyn Fn(i32, i32) -> i32;

/// The code with a bit for each step of [`RING`] that passes.
pub fn code(test: impl Fn(i32, i32) -> bool) -> u8 {
    RING.iter().enumerate().map(|(bit, &(x, y))| u8::from(test(x, y)) << bit).sum()
}

/// The local binary pattern.
pub fn lbp(at: impl Fn(i32, i32) -> i32) -> u8 {
    let centre = at(0, 0);
    code(|x, y| at(x, y) >= centre)
}

/// The upper and lower halves of the local ternary pattern.
pub fn ltp(at: impl Fn(i32, i32) -> i32, threshold: i32) -> [u8; 2] {
    let centre = at(0, 0);
    [code(|x, y| at(x, y) >= centre + threshold), code(|x, y| at(x, y) <= centre - threshold)]
}

/// A 3×3 mask applied at (`x`, `y`).
pub fn masked(at: Around, mask: [[i32; 3]; 3], x: i32, y: i32) -> i32 {
    (0..9).map(|i| mask[i / 3][i % 3] * at(x + i as i32 % 3 - 1, y + i as i32 / 3 - 1)).sum()
}

/// A code's uniform bin. The mapping has a test of its own.
pub fn bin(code: u8) -> u8 {
    dispatch!(simd::level(), simd => kernel::uniform(Pixels::splat(simd, code))[0])
}

/// Checks every code of every pixel against a plain version, which gives one code a part.
pub fn check_codes(definition: &Definition, plain: impl Fn(Around) -> Vec<u8>) {
    let Recipe::PerPixel { margin, codes } = definition.recipe else { panic!("it has no codes") };
    check(pictures(2 * margin + 1), |picture| {
        let grey = imaging::grey(picture);
        let inner = Size::new(picture.width() - 2 * margin, picture.height() - 2 * margin);
        let planes = codes(&grey);
        assert_eq!(planes.len(), definition.parts);
        assert!(planes.iter().all(|plane| plane.size() == inner));
        for (x, y) in (0..inner.height).flat_map(|y| (0..inner.width).map(move |x| (x, y))) {
            let expected = plain(&|dx, dy| {
                let row = grey.row((y + margin).strict_add_signed(dy));
                row[(x + margin).strict_add_signed(dx) as usize].into()
            });
            let actual: Vec<_> = planes.iter().map(|plane| plane.row(y)[x as usize]).collect();
            assert_eq!(actual, expected, "at {x},{y}");
            assert!(actual.iter().all(|&code| usize::from(code) < definition.part_bins));
        }
    });
}

/// The codes, one a part, of a pixel with these surroundings.
pub fn codes_amid(definition: &Definition, at: impl Fn(i32, i32) -> i32) -> Vec<u8> {
    let Recipe::PerPixel { margin, codes } = definition.recipe else { panic!("it has no codes") };
    let grey = Plane::from_fn(Size::new(2 * margin + 1, 2 * margin + 1), |x, y| {
        at(x as i32 - margin as i32, y as i32 - margin as i32).try_into().unwrap()
    });
    codes(&grey).iter().map(|plane| plane.bytes()[0]).collect()
}

/// A 3×3 window, given row by row, as surroundings.
pub fn window(rows: [[i32; 3]; 3]) -> impl Fn(i32, i32) -> i32 {
    move |x, y| rows[(y + 1) as usize][(x + 1) as usize]
}
