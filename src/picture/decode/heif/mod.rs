//! The container that HEIC and AVIF share: tiles, alpha, colour, crops and turns.
//!
//! `heic-rs` parses the boxes. The picture is put together here, for either codec and a tile at
//! a time, so that only one tile is ever held as 16-bit planes.

#[cfg(all(feature = "avif", not(target_arch = "wasm32")))]
mod av1;
mod hevc;

use std::sync::Arc;

use heic_rs::context::Context;
use heic_rs::ftyp::FileType;
use heic_rs::hevc::Frame;
use heic_rs::meta::iref::{RefKind, targets};
use heic_rs::{Brand, ChromaFormat, Error, Mirror, Nclx, PixelLayout, Rotation, Transform};
use heic_rs::{MatrixCoefficients, color, meta, transform};

use crate::geometry::{Rect, Size};
use crate::imaging::crop;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::orientation::Orientation;
use crate::picture::profile::Profile;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Alpha, Samples};

/// A codec's own planes and side tables, their 16-bit copy, and the tile as RGB.
const BYTES_A_TILE_PIXEL: u64 = 24;
/// Codecs round a tile's sides up to whole blocks, and encoders pad small ones further.
const TILE_PADDING: u32 = 128;

pub const HEIC: Heif = Heif { codec: hevc::decode };
#[cfg(all(feature = "avif", not(target_arch = "wasm32")))]
pub const AVIF: Heif = Heif { codec: av1::decode };

/// Decodes one coded item to planes, with the colour description found in its stream.
type Codec = fn(file: &Context, item: u32, most_pixels: u64) -> Result<(Frame, Nclx), Fault>;

/// A HEIF decoder, given its codec.
pub struct Heif {
    codec: Codec,
}

impl Decoder for Heif {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let file = open(bytes)?;
        let colour = Layer::of(&file, file.meta.primary)?;
        let alpha = file.alpha_item(colour.item)?.map(|item| Layer::of(&file, item)).transpose()?;
        let transforms = file.props(colour.item)?.transforms;
        let Size { width, height } = colour.size;
        let size = transform::transformed_size(width, height, &transforms)?.into();
        let larger = |a: Size, b: Size| if a.pixels() < b.pixels() { b } else { a };
        let tile = larger(colour.tile, alpha.as_ref().map_or(colour.tile, |alpha| alpha.tile));
        let a_pixel = 3 + u64::from(alpha.is_some()) + if transforms.is_empty() { 0 } else { 3 };
        let memory = (colour.size.pixels().saturating_mul(a_pixel))
            .saturating_add(padded(tile).saturating_mul(BYTES_A_TILE_PIXEL));
        Ok(Header { coded_size: larger(colour.size, tile), ..Header::new(size, memory) })
    }

    fn decode(&self, bytes: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let file = open(bytes)?;
        let colour = Layer::of(&file, file.meta.primary)?;
        let alpha_item = file.alpha_item(colour.item)?;
        let is_premultiplied =
            !targets(&file.meta.refs, colour.item, RefKind::Other(*b"prem")).is_empty();
        let kind = if is_premultiplied { Alpha::Premultiplied } else { Alpha::Straight };
        let (size, alpha) = (colour.size, alpha_item.map(|_| kind));
        let bytes = allocate(size.pixels() * (3 + u64::from(alpha.is_some())))?;
        let mut canvas = Samples { bytes, size, model: Model::Rgb, alpha };
        let nclx = self.paint(&file, &colour, &mut canvas)?;
        if let Some(item) = alpha_item {
            self.paint(&file, &Layer::of(&file, item)?, &mut canvas)?;
        }

        // EXIF's orientation is not read: in these formats it only repeats the transforms.
        let properties = file.props(colour.item)?;
        let icc = properties.icc.or(file.props(colour.tiles[0])?.icc);
        let mut raster = canvas.into_raster(icc, Orientation::UPRIGHT);
        if icc.is_none() {
            raster.profile = Profile::from_cicp(nclx.primaries, nclx.transfer).map(Arc::new);
        }
        for &step in &properties.transforms {
            raster.pixels = Arc::new(apply(step, &raster.pixels)?);
        }
        Ok(raster)
    }
}

impl Heif {
    /// Fills the colour or the alpha of the canvas, and gives the layer's colour description.
    fn paint(&self, file: &Context, layer: &Layer, canvas: &mut Samples) -> Result<Nclx, Fault> {
        if layer.size != canvas.size {
            return Err(Fault::Unsupported("alpha of another size than the picture".into()));
        }
        let is_alpha = layer.item != file.meta.primary;
        let channels = if is_alpha { 3..4 } else { 0..3 };
        let pixel_bytes = 3 + usize::from(canvas.alpha.is_some());
        let mut nclx = file.props(layer.item)?.nclx.or(file.props(layer.tiles[0])?.nclx);
        for (item, place) in layer.places() {
            let (mut frame, in_stream) = (self.codec)(file, item, padded(layer.tile))?;
            if frame.width < place.width || frame.height < place.height {
                return Err(Fault::Corrupt("a tile is smaller than its place".into()));
            }
            if is_alpha {
                frame.chroma = ChromaFormat::Monochrome;
            }
            let nclx = nclx.get_or_insert(in_stream);
            if nclx.matrix == MatrixCoefficients::Unspecified {
                nclx.matrix = MatrixCoefficients::Bt601;
            }
            let tile = color::convert(&frame, None, *nclx, PixelLayout::Rgb8, u64::MAX, Some(1))?;
            let rows = canvas.bytes.chunks_exact_mut(layer.size.width as usize * pixel_bytes);
            let rows = rows.skip(place.y as usize).zip(tile.data.chunks_exact(tile.row_bytes()));
            for (row, tile_row) in rows.take(place.height as usize) {
                let pixels = row.chunks_exact_mut(pixel_bytes).skip(place.x as usize);
                let pixels = pixels.zip(tile_row.as_chunks::<3>().0).take(place.width as usize);
                for (pixel, rgb) in pixels {
                    pixel[channels.clone()].iter_mut().zip(rgb).for_each(|(to, from)| *to = *from);
                }
            }
        }
        Ok(nclx.unwrap_or_default())
    }
}

/// The colour or the alpha of a picture: a grid of coded items, often of just one.
struct Layer {
    item: u32,
    size: Size,
    tiles: Vec<u32>,
    columns: u32,
    tile: Size,
}

impl Layer {
    fn of(file: &Context, item: u32) -> Result<Self, Fault> {
        let size_of = |item| file.coded_size(item, &file.props(item)?).map(Size::from);
        let (columns, tiles) = match file.grid(item)? {
            Some((grid, tiles)) => (grid.columns, tiles),
            None => (1, vec![item]),
        };
        let first = *tiles.first().ok_or(Error::Malformed("a grid has no tiles"))?;
        let layer = Self { item, size: size_of(item)?, tiles, columns, tile: size_of(first)? };
        let covered: u64 = layer.places().map(|(_, place)| place.size().pixels()).sum();
        if covered != layer.size.pixels() {
            return Err(Fault::Corrupt("its tiles do not cover it".into()));
        }
        Ok(layer)
    }

    /// Each tile that shows, and where.
    fn places(&self) -> impl Iterator<Item = (u32, Rect)> {
        let Size { width, height } = self.tile;
        (0..).zip(&self.tiles).filter_map(move |(index, &item): (u32, _)| {
            let x = (index % self.columns).checked_mul(width)?;
            let y = (index / self.columns).checked_mul(height)?;
            Some((item, Rect::new(x, y, width, height).intersection(Rect::whole(self.size))?))
        })
    }
}

/// `Context::open` turns AVIF away by its brand, although the boxes are the same.
fn open(file: &[u8]) -> Result<Context<'_>, Fault> {
    let brand = Brand::Mif1;
    let ftyp = FileType { major: brand, effective: brand, minor_version: 0, compatible_count: 0 };
    Ok(Context { file, ftyp, meta: meta::parse(file)? })
}

fn padded(tile: Size) -> u64 {
    let pad = |side: u32| side.saturating_add(TILE_PADDING);
    Size::new(pad(tile.width), pad(tile.height)).pixels()
}

fn apply(step: Transform, pixels: &image::RgbImage) -> Result<image::RgbImage, Fault> {
    let exif_tag = match step {
        Transform::Crop(aperture) => {
            let (x, y, width, height) =
                transform::crop_rect(pixels.width(), pixels.height(), aperture)?;
            return Ok(crop(pixels, Rect::new(x, y, width, height)));
        }
        Transform::Rotate(Rotation::None) => 1,
        Transform::Rotate(Rotation::Ccw90) => 8,
        Transform::Rotate(Rotation::Ccw180) => 3,
        Transform::Rotate(Rotation::Ccw270) => 6,
        // The library's names follow the standard's first edition, which had the axes the other
        // way round from libheif, libavif and the files that they write.
        Transform::Mirror(Mirror::LeftRight) => 4,
        Transform::Mirror(Mirror::TopBottom) => 2,
    };
    Ok(Orientation::from_tag(exif_tag).turn(pixels))
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Truncated(_) | Error::BoxTooLarge { .. } => Self::Truncated,
            Error::Unsupported(feature) => Self::Unsupported(feature.into()),
            Error::Malformed(cause) => Self::Corrupt(cause.into()),
            _ => Self::Corrupt(error.to_string()),
        }
    }
}
