//! Writes little-endian TIFFs with any fields, sound or not.

use std::collections::BTreeMap;

use image::RgbImage;

pub const SUBFILE_TYPE: u16 = 254;
pub const OLD_SUBFILE_TYPE: u16 = 255;
pub const BITS: u16 = 258;
pub const COMPRESSION: u16 = 259;
pub const COLOUR: u16 = 262;
pub const FILL_ORDER: u16 = 266;
pub const ORIENTATION: u16 = 274;
pub const CHANNELS: u16 = 277;
pub const ROWS_PER_STRIP: u16 = 278;
pub const MAX_SAMPLE_VALUE: u16 = 281;
pub const X_RESOLUTION: u16 = 282;
pub const Y_RESOLUTION: u16 = 283;
pub const PLANAR: u16 = 284;
pub const T4_OPTIONS: u16 = 292;
pub const PAGE_NUMBER: u16 = 297;
pub const PREDICTOR: u16 = 317;
pub const PALETTE: u16 = 320;
pub const TILE_WIDTH: u16 = 322;
pub const TILE_LENGTH: u16 = 323;
pub const EXTRA: u16 = 338;
pub const SAMPLE_FORMAT: u16 = 339;
pub const SUBSAMPLING: u16 = 530;
pub const REFERENCE_BLACK_WHITE: u16 = 532;
pub const ICC: u16 = 34675;
pub const NO_DATA: u16 = 42113;
pub const DNG_VERSION: u16 = 50706;

pub type Field<'a> = (u16, &'a [u16]);

pub const GREY: Field = (COLOUR, &[1]);
pub const RGB: [Field; 3] = [(COLOUR, &[2]), (CHANNELS, &[3]), (BITS, &[8; 3])];

#[derive(Clone)]
pub struct Directory {
    fields: BTreeMap<u16, Vec<u32>>,
    chunks: Vec<Vec<u8>>,
    children: Vec<Directory>,
}

impl Directory {
    pub fn new((width, height): (u16, u16), chunks: &[impl AsRef<[u8]>]) -> Self {
        let chunks = chunks.iter().map(|chunk| chunk.as_ref().to_vec()).collect();
        Self { fields: BTreeMap::new(), chunks, children: Vec::new() }
            .with(&[(256, &[width]), (257, &[height])])
    }

    /// A picture in one strip.
    pub fn of(pixels: &RgbImage) -> Self {
        Self::new((pixels.width() as u16, pixels.height() as u16), &[pixels.as_raw()]).with(&RGB)
    }

    /// A picture in square tiles, with a set for each channel if they are planar.
    pub fn tiled(pixels: &RgbImage, side: u16, is_planar: bool) -> Self {
        let (width, height) = pixels.dimensions();
        let mut tiles = Vec::new();
        for channels in [0, 1, 2].chunks(if is_planar { 1 } else { 3 }) {
            for top in (0..height).step_by(side.into()) {
                for left in (0..width).step_by(side.into()) {
                    let tile = RgbImage::from_fn(side.into(), side.into(), |x, y| {
                        pixels[((left + x) % width, (top + y) % height)]
                    });
                    let samples = tile.pixels().flat_map(|p| channels.iter().map(|&c| p[c]));
                    tiles.push(samples.collect());
                }
            }
        }
        let planar = 1 + u16::from(is_planar);
        Self { chunks: tiles, ..Self::of(pixels) }.with(&[
            (TILE_WIDTH, &[side]),
            (TILE_LENGTH, &[side]),
            (PLANAR, &[planar]),
        ])
    }

    pub fn with(mut self, fields: &[Field]) -> Self {
        for (tag, values) in fields {
            self.fields.insert(*tag, values.iter().map(|&value| value.into()).collect());
        }
        self
    }

    pub fn with_children(self, children: &[Self]) -> Self {
        Self { children: children.to_vec(), ..self }
    }

    pub fn compressed(self, compression: u16, compress: impl Fn(&[u8]) -> Vec<u8>) -> Self {
        let chunks = self.chunks.iter().map(|chunk| compress(chunk)).collect();
        Self { chunks, ..self }.with(&[(COMPRESSION, &[compression])])
    }

    pub fn file(self) -> Vec<u8> {
        chain(&[self])
    }

    /// Gives its offset. The last four bytes written are for the offset of the next.
    fn append_to(&self, file: &mut Vec<u8>) -> u32 {
        let mut fields = self.fields.clone();
        let (offsets, lengths) =
            if fields.contains_key(&TILE_WIDTH) { (324, 325) } else { (273, 279) };
        for chunk in &self.chunks {
            fields.entry(offsets).or_default().push(file.len() as u32);
            fields.entry(lengths).or_default().push(chunk.len() as u32);
            file.extend(chunk);
        }
        for child in &self.children {
            fields.entry(330).or_default().push(child.append_to(file));
        }
        let mut directory = (fields.len() as u16).to_le_bytes().to_vec();
        for (tag, values) in fields {
            let (kind, width) = match tag {
                ICC | DNG_VERSION => (7, 1),
                NO_DATA => (2, 1),
                X_RESOLUTION | Y_RESOLUTION | REFERENCE_BLACK_WHITE => (5, 8),
                SUBFILE_TYPE | 273 | 279 | 324 | 325 | 330 => (4, 4),
                _ => (3, 2),
            };
            // The second half is a fraction's denominator.
            let bytes = |&value: &u32| [value, 1].map(u32::to_le_bytes).concat()[..width].to_vec();
            let mut value = Vec::from_iter(values.iter().flat_map(bytes));
            if value.len() > 4 {
                let offset = file.len() as u32;
                file.append(&mut value);
                value.extend(offset.to_le_bytes());
            }
            value.resize(4, 0);
            directory.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
            directory.extend((values.len() as u32).to_le_bytes().into_iter().chain(value));
        }
        let offset = file.len() as u32;
        file.extend(directory.into_iter().chain([0; 4]));
        offset
    }
}

/// A file of these directories, which ends with the last one's offset of the next.
pub fn chain(directories: &[Directory]) -> Vec<u8> {
    let mut file = b"II*\0\0\0\0\0".to_vec();
    for directory in directories {
        let link = file.len() - 4;
        let offset = directory.append_to(&mut file);
        file[link..][..4].copy_from_slice(&offset.to_le_bytes());
    }
    file
}

/// A file of one page.
pub fn tiff(size: (u16, u16), fields: &[Field], chunks: &[&[u8]]) -> Vec<u8> {
    Directory::new(size, chunks).with(fields).file()
}
