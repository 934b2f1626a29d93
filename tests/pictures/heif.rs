//! HEIC and AVIF. No encoder for them is at hand, so the files are built around tiny coded tiles.

use image::{RgbImage, imageops};
use patchfind::imaging::crop;
use patchfind::picture::{Format, PictureError};

use crate::files::{assert_alike, boxed, difference, numbers, open, read, try_read};
use crate::orientation::turned;

/// A coded tile of 64 × 64, in hexadecimal.
#[derive(Clone, Copy)]
struct Tile {
    /// The `hvcC` box of HEVC. AV1 needs none.
    configuration: Option<&'static str>,
    data: &'static str,
}

/// [`quadrants`] by x265, at full range with the BT.601 matrix.
const HEVC: Tile = Tile {
    configuration: Some(
        "0103700000009000000000001ef000fcfdf8f800000f03600001001840010c01ffff037000000300900000030\
         00003001eba0240610001002b42010103700000030090000003000003001ea020810596ea4929ae6e021a0c08\
         00000300c800000300084062000100074401c172b02240",
    ),
    data: "0000003a2801af09e02139755ffffc693ffffbfa0f21fb0519679e7cce487eb4ffffc2821c27ffcce4407f1\
           8525ffc4a05b3bfffabc2cbfe5ace17d9c38c",
};
/// The same at limited range with the BT.709 matrix, which only the stream tells.
const HEVC_LIMITED: Tile = Tile {
    configuration: Some(
        "0103700000009000000000001ef000fcfdf8f800000f03600001001840010c01ffff037000000300900000030\
         00003001eba0240610001002b42010103700000030090000003000003001ea020810596ea4929ae6a021a0208\
         00000300c800000300084062000100074401c172b02240",
    ),
    data: "0000003a2801af09e02139755ffffd4b7ffff8b89c87e95b2d9e79f8ae8a7fc6a67ffef646709ffe144407e\
           bcd55ffb152cc8fffc8b565fed5618bea3982",
};
/// [`quadrants`] by libaom, in 8 bits and 4:2:0.
const AV1: Tile = Tile {
    configuration: None,
    data: "12000a0918157ffdb2021a0d08323713c78786650001e100000000c21113a81afe048850b1bc325f58ebaa2\
           f8ad8d66717bc7d584c97894ac3f63692cc40356e7b92342ac0e0",
};
/// The same in 10 bits and 4:4:4, at limited range.
const AV1_10_BIT: Tile = Tile {
    configuration: None,
    data: "12000a0938157ffd8c04340440322f13000410410400b45554fec0606b4dc8c449f54ef35b5ffbd46ef4ef7\
           aeea37168f5b89ed0240b0081339a8b2da740",
};
/// Monochrome: white on the left, black on the right.
#[cfg(feature = "avif")]
const AV1_HALVES: Tile = Tile {
    configuration: None,
    data: "12000a0918157ffdb6021a0d40321413c6650001e100024c641fabad4b65f80095212c",
};
/// What subsampled chroma costs along the quadrants' edges.
const CODING_LOSS: f64 = 3.0;

fn quadrants() -> RgbImage {
    let colours = [[200, 40, 40], [40, 160, 60], [40, 60, 200], [230, 210, 60]];
    RgbImage::from_fn(64, 64, |x, y| colours[(y / 32 * 2 + x / 32) as usize].into())
}

fn tiles() -> impl Iterator<Item = Tile> {
    let is_read = |tile: &Tile| cfg!(feature = "avif") || tile.configuration.is_some();
    [HEVC, HEVC_LIMITED, AV1, AV1_10_BIT].into_iter().filter(is_read)
}

fn unhex(text: &str) -> Vec<u8> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(&text[at..][..2], 16).unwrap()).collect()
}

#[derive(Clone)]
struct Item {
    kind: &'static [u8; 4],
    data: Vec<u8>,
    properties: Vec<Vec<u8>>,
}

impl Item {
    fn coded(tile: Tile) -> Self {
        let kind = if tile.configuration.is_some() { b"hvc1" } else { b"av01" };
        let properties = Vec::from_iter(tile.configuration.map(|c| boxed(b"hvcC", &[&unhex(c)])));
        Self { kind, data: unhex(tile.data), properties }.with(b"ispe", &numbers(&[0, 64, 64]))
    }

    fn with(mut self, name: &[u8; 4], content: &[u8]) -> Self {
        self.properties.push(boxed(name, &[content]));
        self
    }

    fn file(self) -> Vec<u8> {
        container(&[self], &[])
    }
}

/// Items are numbered from 1, and the first is the picture.
fn container(items: &[Item], references: &[u8]) -> Vec<u8> {
    let (mut kinds, mut places, mut links, mut properties, mut data) =
        (vec![], vec![], vec![], vec![], vec![]);
    for (number, item) in (1..).zip(items) {
        kinds.extend(boxed(b"infe", &[&[2, 0, 0, 0, 0, number, 0, 0], item.kind, &[0]]));
        places.extend([0, number, 0, 1, 0, 0, 0, 1]);
        places.extend(numbers(&[data.len() as u32, item.data.len() as u32]));
        data.extend(&item.data);
        links.extend([0, number, item.properties.len() as u8]);
        for property in &item.properties {
            properties.push(&property[..]);
            links.push(properties.len() as u8);
        }
    }
    let count = items.len() as u8;
    let links = boxed(b"ipma", &[&numbers(&[0, count.into()]), &links]);
    let meta = [
        boxed(b"hdlr", &[&[0; 8], b"pict", &[0; 13]]),
        boxed(b"pitm", &[&[0, 0, 0, 0, 0, 1]]),
        boxed(b"iinf", &[&[0, 0, 0, 0, 0, count], &kinds]),
        boxed(b"iloc", &[&[1, 0, 0, 0, 0x44, 0, 0, count], &places]),
        boxed(b"iref", &[&[0; 4], references]),
        boxed(b"iprp", &[&boxed(b"ipco", &properties), &links]),
        boxed(b"idat", &[&data]),
    ];
    let brand = if items.iter().any(|item| item.kind == b"av01") { b"avif" } else { b"heic" };
    let brands = boxed(b"ftyp", &[b"mif1", &[0; 4], brand]);
    [brands, boxed(b"meta", &[&[0; 4], &meta.concat()])].concat()
}

#[test]
fn each_depth_range_and_matrix_gives_the_same_colours() {
    for tile in tiles() {
        assert_alike(&read(&Item::coded(tile).file()), &quadrants(), CODING_LOSS);
    }
}

#[test]
fn a_picture_is_cropped_then_turned_then_mirrored() {
    for tile in tiles() {
        let whole = read(&Item::coded(tile).file());
        let cropped = crop(&whole, [18, 22, 40, 20].into());
        let item = Item::coded(tile).with(b"clap", &numbers(&[40, 1, 20, 1, 6, 1, 0, 1]));
        for (quarter_turns, tag) in [(0, 1), (1, 8), (2, 3), (3, 6)] {
            let (item, upright) =
                (item.clone().with(b"irot", &[quarter_turns]), turned(&cropped, tag));
            assert_eq!(open(&item.clone().file()).size(), upright.dimensions().into());
            assert_eq!(read(&item.clone().file()), upright);
            let mirrored = |axis| read(&item.clone().with(b"imir", &[axis]).file());
            assert_eq!(mirrored(0), imageops::flip_vertical(&upright));
            assert_eq!(mirrored(1), imageops::flip_horizontal(&upright));
        }
    }
}

#[test]
fn a_grid_of_tiles_is_put_together() {
    for tile in tiles() {
        let two_by_two = vec![0, 0, 1, 1, 0, 100, 0, 70];
        let grid = Item { kind: b"grid", data: two_by_two, properties: Vec::new() };
        let mut items = vec![Item::coded(tile); 5];
        items[0] = grid.with(b"ispe", &numbers(&[0, 100, 70]));
        let file = container(&items, &boxed(b"dimg", &[&[0, 1, 0, 4, 0, 2, 0, 3, 0, 4, 0, 5]]));
        let one = read(&Item::coded(tile).file());
        assert_eq!(read(&file), RgbImage::from_fn(100, 70, |x, y| one[(x % 64, y % 64)]));
    }
}

#[test]
fn display_p3_is_converted_whether_named_or_given_as_a_profile() {
    let icc = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let given = read(&Item::coded(HEVC).with(b"colr", &[b"prof", &icc[..]].concat()).file());
    let named = read(&Item::coded(HEVC).with(b"colr", b"nclx\0\x0C\0\x0D\0\x06\x80").file());
    assert_alike(&named, &given, 0.5);
    assert!(difference(&named, &quadrants()) > 10.0);
}

#[test]
fn high_dynamic_range_keeps_its_mid_tones() {
    // The first quadrant has a green of 40/255 and a red of 200/255: in PQ 1.1 and 1,349 cd/m²,
    // in HLG 3.1 and 230, where a white page has 203.
    for (transfer, expected) in [(16, [251, 17, 17]), (18, [228, 33, 33])] {
        let nclx = [b"nclx", &[0, 1, 0, transfer, 0, 6, 0x80][..]].concat();
        let corner =
            crop(&read(&Item::coded(HEVC).with(b"colr", &nclx).file()), [0, 0, 8, 8].into());
        assert_alike(&corner, &RgbImage::from_pixel(8, 8, expected.into()), 2.0);
    }
}

#[test]
#[cfg(feature = "avif")]
fn monochrome_is_read_alone_and_as_alpha() {
    let left_of = |left: &RgbImage, right: u8| {
        RgbImage::from_fn(64, 64, |x, y| if x < 32 { left[(x, y)] } else { [right; 3].into() })
    };
    let white = RgbImage::from_pixel(64, 64, [255; 3].into());
    assert_alike(&read(&Item::coded(AV1_HALVES).file()), &left_of(&white, 0), 1.0);
    let role = b"\0\0\0\0urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0";
    let items = [Item::coded(AV1), Item::coded(AV1_HALVES).with(b"auxC", role)];
    let file = container(&items, &boxed(b"auxl", &[&[0, 2, 0, 1, 0, 1]]));
    assert_alike(&read(&file), &left_of(&quadrants(), 255), CODING_LOSS);
}

#[test]
fn damaged_files_get_an_error() {
    for tile in tiles() {
        let file = Item::coded(tile).file();
        let format = Format::of(&file).unwrap();
        assert_eq!(try_read(&file[..file.len() - 20]), Err(PictureError::Truncated(format)));
        let mut item = Item::coded(tile);
        item.data[4..].fill(0xFF);
        assert!(try_read(&item.file()).is_err());
    }
}
