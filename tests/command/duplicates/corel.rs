//! Seeded copies among the photographs of `corel1k`, under `PATCHFIND_DATA`.

use std::path::Path;
use std::{env, fs};

use fastrand::Rng;
use image::imageops::{flip_horizontal, rotate90};
use patchfind::picture::encode_jpeg;

use super::alter::copied;
use super::pictures::{askew, captioned, cropped};
use crate::workspace::Workspace;

const COPIES: usize = 200;

#[test]
#[ignore = "needs PATCHFIND_DATA"]
fn recall_and_precision_reach_98_percent() {
    let data = env::var_os("PATCHFIND_DATA").expect("PATCHFIND_DATA is not set");
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        list(&Path::new(&data).join("corel1k")).flat_map(|it| list(&it)).collect();
    files.sort();
    let (workspace, mut rng) = (Workspace::with_pictures(0), Rng::with_seed(1));
    rng.shuffle(&mut files);
    for (number, file) in files.iter().enumerate() {
        workspace.write(format!("pictures/{number}/original.jpg"), fs::read(file).unwrap());
    }
    for (number, file) in files.iter().take(COPIES).enumerate() {
        let pixels = image::open(file).unwrap().into_rgb8();
        let (copy, quality) = match (number % 5, number / 5 % 3) {
            (0, _) => (copied(&pixels, rng.u32(40..150)), 85),
            (1, _) => (pixels, 30),
            (2, _) => (cropped(&pixels, &mut rng), 85),
            (3, 0) => (rotate90(&pixels), 85),
            (3, 1) => (flip_horizontal(&pixels), 85),
            (3, _) => (askew(&pixels, rng.i8(-15..=15).into()), 85),
            _ => (captioned(&pixels, rng.bool(), &mut rng), 85),
        };
        workspace.write(format!("pictures/{number}/copy.jpg"), encode_jpeg(&copy, quality));
    }

    let (mut found, mut right) = (0, 0);
    for group in workspace.duplicates() {
        found += group.len() * (group.len() - 1) / 2;
        right += group.windows(2).filter(|it| it[0].replace("copy", "original") == it[1]).count();
    }
    assert!(100 * right >= 98 * COPIES.max(found), "{right} right pairs, of {found} found");
}
