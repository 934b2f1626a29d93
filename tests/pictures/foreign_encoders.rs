//! Files that no encoder in Rust writes. Each fixture is `scene(90, 60)`.

use patchfind::geometry::Size;
use patchfind::picture::{Excess, Format, Limits, Picture, PictureError};

use crate::files::{difference, open, read, scene, try_read};

struct Fixture {
    name: &'static str,
    file: &'static [u8],
    /// What its coding loses, in levels of 255.
    loss: f64,
}

macro_rules! fixture {
    ($name:literal, $loss:literal) => {
        Fixture { name: $name, file: include_bytes!(concat!("fixtures/", $name)), loss: $loss }
    };
}

const FIXTURES: [Fixture; 10] = [
    // opj_compress -n 4
    fixture!("lossless.j2k", 0.0),
    // opj_compress -n 4 -I -r 8,4 -t 64,32 -p RPCL -TP R -SOP -EPH -PLT -M 1
    fixture!("tiled.jp2", 0.5),
    // opj_compress -n 2 -I -r 16 -mct 0, from YCbCr 4:2:0
    fixture!("subsampled.jp2", 3.0),
    // cjxl -d 0
    fixture!("lossless.jxl", 0.0),
    // cjxl -d 1 --container=1
    fixture!("lossy.jxl", 2.0),
    // cjpeg -sample, with 3x1, 3x2 (progressive) and 1x4,1x2,1x2
    fixture!("3x1.jpg", 3.0),
    fixture!("3x2.jpg", 3.0),
    fixture!("1x4.jpg", 3.0),
    // pillow-heif, with chroma=422 and 444
    fixture!("422.heic", 2.0),
    fixture!("444.heic", 2.0),
];

#[test]
fn each_file_shows_its_scene_at_every_reduction() {
    for Fixture { name, file, loss } in FIXTURES {
        let lost = difference(&read(file), &scene(90, 60));
        assert!(lost <= loss, "{name} differs by {lost:.2} levels");
        let (picture, full) = (open(file), Picture::from_pixels(read(file)));
        for times in 1..=3 {
            let apart = difference(&picture.halved(times).unwrap(), &full.halved(times).unwrap());
            let allowed = f64::from(times) + loss / 2.0;
            assert!(apart <= allowed, "{name}, halved {times} times: {apart:.2} levels");
        }
    }
}

#[test]
fn a_truncated_file_is_called_that() {
    for Fixture { name, file, .. } in FIXTURES {
        let truncated = PictureError::Truncated(Format::of(file).unwrap());
        for percent in [5, 30, 60, 90] {
            let outcome = try_read(&file[..file.len() * percent / 100]);
            assert_eq!(outcome.err(), Some(truncated.clone()), "{name} at {percent}%");
        }
    }
}

#[test]
fn a_picture_over_the_limit_is_refused_on_opening() {
    for Fixture { name, file, .. } in FIXTURES {
        let outcome = Picture::open(file.to_vec(), Limits { pixels: 5399, ..Limits::default() });
        let too_many = Excess::Pixels { size: Size::new(90, 60), limit: 5399 };
        assert_eq!(outcome.err(), Some(too_many.into()), "{name}");
    }
}

#[test]
fn any_damaged_byte_gives_pixels_or_an_error_without_a_crash() {
    for Fixture { name, file, .. } in FIXTURES {
        let crashes_at = |at: &usize| {
            let mut file = file.to_vec();
            file[*at] ^= 0xA5;
            let limits = Limits { pixels: 10_000, ..Limits::default() };
            let outcome = Picture::open(file, limits).and_then(|picture| picture.scaled(8));
            outcome.is_err_and(|error| error.to_string().contains("crashed"))
        };
        assert_eq!(Vec::from_iter((0..file.len()).filter(crashes_at)), [0; 0], "{name}");
    }
}
