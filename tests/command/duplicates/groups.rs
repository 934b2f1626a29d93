//! What is a duplicate, and what is not.

use fastrand::Rng;
use image::imageops::{flip_horizontal, overlay, rotate90, rotate180};
use image::{Rgb, RgbImage};
use patchfind::geometry::Rect;
use patchfind::imaging::{crop, resize};
use patchfind::picture::encode_jpeg;

use super::alter::{colourway, copied, flat, grey, inked, mounted};
use super::pictures::{askew, captioned, card, cropped, page, sky};
use crate::drawing::patchwork;
use crate::workspace::{Workspace, finish};

fn picture(seed: u64) -> RgbImage {
    patchwork(seed, 300, 200)
}

#[test]
fn each_kind_of_copy_is_grouped_with_its_original_and_nothing_is_changed() {
    type Alteration = fn(&RgbImage) -> RgbImage;
    let kinds: [(&str, Alteration); 12] = [
        ("askew", |it| askew(it, 7.0)),
        ("bar-below", |it| captioned(it, true, &mut Rng::with_seed(1))),
        ("bar-over", |it| captioned(it, false, &mut Rng::with_seed(1))),
        ("cropped", |it| cropped(it, &mut Rng::with_seed(1))),
        ("grey", grey),
        ("larger", |it| copied(it, 200)),
        ("mirrored", flip_horizontal),
        ("mounted", |it| mounted(it, 245)),
        ("quarter", rotate90),
        ("sepia", |it| inked(it, [45, 25, 10], [255, 238, 200])),
        ("smaller", |it| copied(it, 45)),
        ("upside-down", rotate180),
    ];
    let workspace = Workspace::with_pictures(4);
    for (seed, (kind, alter)) in (10..).zip(kinds) {
        workspace.save(&format!("{kind}/a"), &picture(seed));
        workspace.save(&format!("{kind}/b"), &alter(&picture(seed)));
    }
    let expected = kinds.map(|(kind, _)| [format!("{kind}/a"), format!("{kind}/b")]);
    assert_eq!(workspace.duplicates(), expected);

    let before = workspace.files("");
    workspace.run("duplicates site");
    assert!(workspace.files("") == before);
}

#[test]
fn cards_of_one_form_and_pages_of_one_book_match_only_their_own_copies() {
    let workspace = Workspace::with_pictures(0);
    for seed in 0..6 {
        workspace.save(&format!("card-{seed}"), &card(seed, seed as u32 % 4 + 1));
        workspace.save(&format!("page-{seed}"), &page(seed));
    }
    workspace.save("unwritten", &card(0, 0));
    workspace.save("card-copy", &copied(&card(4, 1), 70));
    workspace.save("page-copy", &askew(&page(2), 2.0));
    assert_eq!(workspace.duplicates(), [["card-4", "card-copy"], ["page-2", "page-copy"]]);
}

#[test]
fn colourways_stay_apart_even_beside_a_grey_print_that_fits_them_all() {
    let workspace = Workspace::with_pictures(0);
    (0..3).for_each(|ink| workspace.save(&format!("ink-{ink}"), &colourway(&picture(1), ink)));
    workspace.save("ink-1-copy", &copied(&colourway(&picture(1), 1), 70));
    assert_eq!(workspace.duplicates(), [["ink-1-copy", "ink-1"]]);

    workspace.save("grey", &grey(&picture(1)));
    let groups = workspace.duplicates();
    assert!(groups.iter().any(|group| group[0] == "grey"), "{groups:?}");
    for group in &groups {
        let inks: Vec<_> = group.iter().filter_map(|name| name.get(..5)).collect();
        assert!(inks.iter().all(|ink| *ink == inks[0]), "{groups:?}");
    }
}

#[test]
fn a_sheet_of_two_pictures_and_a_crop_of_a_form_link_nothing() {
    let workspace = Workspace::with_pictures(0);
    let mut sheet = flat(630, 220, 255);
    for (seed, left) in [(1, 10), (2, 320)] {
        overlay(&mut sheet, &picture(seed), left, 10);
        workspace.save(&format!("{seed}-picture"), &picture(seed));
        workspace.save(&format!("{}-card", seed + 2), &card(seed, 3));
    }
    workspace.save("sheet", &sheet);
    workspace.save("form", &crop(&card(1, 3), Rect::new(0, 0, 250, 320)));
    let others: Vec<_> = workspace.duplicates().into_iter().map(|it| it[1..].to_vec()).collect();
    assert_eq!(others, [["sheet"], ["form"]]);
}

#[test]
fn smooth_pictures_are_matched_too() {
    let workspace = Workspace::with_pictures(0);
    (0..8).for_each(|seed| workspace.save(&format!("sky-{seed}"), &sky(seed)));
    workspace.save("a", &resize(&sky(0), (180, 120).into()));
    workspace.save("b", &cropped(&sky(1), &mut Rng::with_seed(1)));
    workspace.save("c", &flip_horizontal(&sky(2)));
    let ramp = |blue| RgbImage::from_fn(300, 200, |_, y| Rgb([y as u8, 100, blue]));
    workspace.save("d", &resize(&ramp(200), (150, 100).into()));
    workspace.save("ramp-blue", &ramp(200));
    workspace.save("ramp-green", &ramp(160));
    let expected = [["a", "sky-0"], ["b", "sky-1"], ["c", "sky-2"], ["d", "ramp-blue"]];
    assert_eq!(workspace.duplicates(), expected);
}

#[test]
fn blank_tiny_and_thin_pictures_are_duplicates_only_if_identical() {
    let workspace = Workspace::with_pictures(1);
    for (name, pixels) in
        [("blank", flat(300, 200, 255)), ("dot", flat(1, 1, 9)), ("thin", patchwork(1, 900, 2))]
    {
        workspace.save(&format!("{name}-a"), &pixels);
        workspace.save(&format!("{name}-b"), &pixels);
    }
    workspace.save("smaller", &flat(150, 100, 255));
    workspace.save("darker", &flat(300, 200, 250));
    workspace.save("other-dot", &flat(1, 1, 200));
    workspace.save("other-thin", &patchwork(2, 900, 2));
    let expected = [["blank-a", "blank-b"], ["dot-a", "dot-b"], ["thin-a", "thin-b"]];
    assert_eq!(workspace.duplicates(), expected);
}

#[test]
fn a_hundred_copies_in_tight_clusters_make_one_group_on_any_number_of_threads() {
    let (workspace, original) = (Workspace::with_pictures(3), patchwork(9, 150, 100));
    let crop = cropped(&original, &mut Rng::with_seed(1));
    for (number, pixels) in
        [grey(&original), rotate90(&original), crop, original].iter().enumerate()
    {
        for quality in 70..95 {
            workspace
                .write(format!("pictures/{number}-{quality}.jpg"), encode_jpeg(pixels, quality));
        }
    }
    assert_eq!(workspace.duplicates().iter().map(Vec::len).collect::<Vec<_>>(), [100]);
    let [one, many] = ["1", "5"].map(|threads| {
        finish(workspace.command("duplicates site").env("RAYON_NUM_THREADS", threads))
    });
    assert!(one.0 && one == many);
}
