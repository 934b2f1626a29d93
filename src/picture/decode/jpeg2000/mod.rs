//! JPEG 2000. A reduced picture is decoded from the wavelet's coarser levels alone.

mod codestream;
mod container;

use hayro_jpeg2000::{
    ColorSpace, ComponentData, DecodeError, DecodeSettings, DecoderContext, FormatError, Image,
    MarkerError, TileError,
};

use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Alpha, Samples, UNSCALED_WHITES};
use codestream::Codestream;
use container::{Container, ExtraChannel};

/// CMYK and alpha.
const MOST_CHANNELS: usize = 5;
/// One channel of a tile as floats: its coefficients, and the inverse wavelet's input and output.
/// Each buffer may grow by doubling when a larger tile follows the first.
const BYTES_A_TILE_PIXEL: u64 = 3 * 4;
/// How far lossy coding and the wavelet's low-pass filter may overshoot at a sharp edge.
const OVERSHOOT: f32 = 1.5;
/// How far they may overshoot on average. More than this is the picture's own brightness.
const MEAN_OVERSHOOT: f64 = 0.01;

pub struct Jpeg2000;

impl Decoder for Jpeg2000 {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let file = File::open(bytes)?;
        let memory = Reduction::ALL.map(|by| file.memory_needed(file.level_for(by)));
        let size = file.container.orientation.turn_size(file.size);
        Ok(Header { size, coded_size: file.size, memory, decodes_reduced: true })
    }

    fn decode(&self, bytes: &[u8], reduction: Reduction) -> Result<Raster, Fault> {
        let file = File::open(bytes)?;
        let level = file.level_for(reduction);
        let mut samples = file.samples(level)?;
        centre(&mut samples, level);
        let icc = file.container.icc_profile().or(match &file.colour_space {
            ColorSpace::Icc { profile, .. } => Some(profile),
            _ => None,
        });
        let mut raster = samples.into_raster(icc, file.container.orientation);
        if level != reduction {
            raster = raster.reduced(Reduction::ALL[reduction as usize - level as usize]);
        }
        Ok(Raster { reduction, ..raster })
    }
}

/// A file that is whole, with its headers read.
struct File<'a> {
    container: Container<'a>,
    codestream: Codestream,
    size: Size,
    colour_space: ColorSpace,
    /// After any palette.
    channels: usize,
}

impl<'a> File<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let container = Container::parse(bytes)?;
        let codestream = Codestream::survey(container.codestream)?;
        let channels = container.palette_channels().unwrap_or(codestream.channels);
        let most_channels = channels.max(codestream.channels);
        if most_channels > MOST_CHANNELS {
            return Err(Fault::Unsupported(format!("{most_channels} channels")));
        } else if container.is_lab() {
            return Err(Fault::Unsupported("Lab colour".into()));
        }
        let image = Image::new(container.first_picture, &DecodeSettings::default())?;
        let (size, colour_space) = (size_of(&image), image.color_space().clone());
        if container.size().is_some_and(|said| said != size && said != codestream.size) {
            return Err(Fault::Corrupt("its size is not the one in its header".into()));
        }
        Ok(Self { container, codestream, size, colour_space, channels })
    }

    /// The library's view of the picture at a level, or at the nearest finer one that it has.
    fn image(&self, level: Reduction, strict: bool) -> Result<Image<'a>, DecodeError> {
        let target = (self.size.width / level.divisor(), self.size.height / level.divisor());
        let settings =
            DecodeSettings { strict, target_resolution: Some(target), ..DecodeSettings::default() };
        Image::new(self.container.first_picture, &settings)
    }

    /// The coarsest level to make `reduction` from. A file may have few levels or a palette, and
    /// a picture that is offset on its grid may lose a row.
    fn level_for(&self, reduction: Reduction) -> Reduction {
        let fits = |level: &Reduction| {
            self.image(*level, false).is_ok_and(|image| size_of(&image) == level.of(self.size))
        };
        Reduction::ALL[..=reduction as usize].iter().copied().rfind(fits).unwrap_or(Reduction::Full)
    }

    fn memory_needed(&self, level: Reduction) -> u64 {
        let Codestream { tile, channels: coded, .. } = self.codestream;
        // Planes of floats. The library copies them to look up a palette, and to sort them.
        let indices = if self.container.palette_channels().is_some() { coded } else { 0 };
        let sorted = if self.container.defines_channels() { self.channels } else { 0 };
        let planes = self.channels + indices.max(sorted);
        let a_pixel = (4 * planes + self.channels + 3) as u64;
        let growth = if tile == self.codestream.size { 1 } else { 3 };
        (level.of(self.size).pixels().saturating_mul(a_pixel))
            .saturating_add(level.of(tile).pixels().saturating_mul(growth * BYTES_A_TILE_PIXEL))
            .saturating_add(self.codestream.bookkeeping())
    }

    fn samples(&self, level: Reduction) -> Result<Samples, Fault> {
        let model = match self.colour_space.num_channels() {
            _ if self.channels < 3 => Model::Grey,
            4 | 5 if self.channels > 3 => Model::Cmyk,
            _ => Model::Rgb,
        };
        let alpha = match self.container.extra_channel() {
            _ if self.channels == model.channels() => None,
            ExtraChannel::Opacity => Some(Alpha::Straight),
            ExtraChannel::PremultipliedOpacity => Some(Alpha::Premultiplied),
            ExtraChannel::Unspecified => None,
        };
        let size = level.of(self.size);
        let kept = model.channels() + usize::from(alpha.is_some());
        // The library would abort where this fails.
        drop(allocate(4 * size.pixels() * self.channels as u64)?);

        // Unless it is strict, it makes do with packets that it cannot read. If it is, it also
        // refuses some sound files.
        let is_ordinary = !self.codestream.is_open_ended
            && self.container.extra_channel() == ExtraChannel::Opacity;
        let image = self.image(level, is_ordinary)?;
        let mut context = DecoderContext::default();
        let decoded = image.decode(&mut context)?;
        let planes = decoded.components().get(..kept);
        let planes = planes.ok_or(Fault::Corrupt("a channel is missing".into()))?;

        let mut bytes = allocate(size.pixels() * kept as u64)?;
        let (colours, opacity) = planes.split_at(model.channels());
        let whites = whites(colours).chain(whites(opacity));
        for (channel, (plane, white)) in planes.iter().zip(whites).enumerate() {
            let gain = 255.0 / white;
            let inversion = if model == Model::Cmyk && channel < 4 { u8::MAX } else { 0 };
            for (pixel, sample) in bytes.chunks_exact_mut(kept).zip(plane.samples()) {
                pixel[channel] = (sample * gain + 0.5) as u8 ^ inversion;
            }
        }
        Ok(Samples { bytes, size, model, alpha })
    }
}

/// Moves each sample of a coarse level from the first pixel of the square that it stands for to
/// the middle, where the other formats have it. This also damps the 5/3 wavelet's ringing.
fn centre(samples: &mut Samples, level: Reduction) {
    if level == Reduction::Full {
        return;
    }
    // The way to the middle is (n − 1) / 2n of the way to the next sample.
    let n = level.divisor() as u16;
    let towards = |bytes: &mut [u8], step: usize| {
        for next in step..bytes.len() {
            let sum = (n + 1) * u16::from(bytes[next - step]) + (n - 1) * u16::from(bytes[next]);
            bytes[next - step] = ((sum + n) >> (level as u32 + 1)) as u8;
        }
    };
    let row = samples.bytes.len() / samples.size.height as usize;
    let pixel = row / samples.size.width as usize;
    samples.bytes.chunks_exact_mut(row).for_each(|row| towards(row, pixel));
    towards(&mut samples.bytes, row);
}

fn size_of(image: &Image) -> Size {
    Size::new(image.width(), image.height())
}

/// The value that stands for 255 in each of these planes. As in the other formats, 16-bit planes
/// may hold 8, 10 or 12 bits unscaled.
fn whites(planes: &[ComponentData]) -> impl Iterator<Item = f32> {
    let wide = planes.iter().filter(|plane| plane.bit_depth() == 16).map(ComponentData::samples);
    let count: usize = wide.clone().map(<[f32]>::len).sum();
    let unscaled = UNSCALED_WHITES.into_iter().find(|&white| {
        let excess = wide.clone().flatten().try_fold(0.0, |excess, &sample| {
            (sample <= white * OVERSHOOT).then(|| excess + f64::from((sample - white).max(0.0)))
        });
        excess.is_some_and(|excess| excess <= MEAN_OVERSHOOT * f64::from(white) * count as f64)
    });
    planes.iter().map(move |plane| match (plane.bit_depth(), unscaled) {
        (16, Some(white)) => white,
        (bits, _) => ((1_u64 << bits) - 1) as f32,
    })
}

impl From<DecodeError> for Fault {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Format(FormatError::Unsupported) => {
                Self::Unsupported("its colour space".into())
            }
            DecodeError::Marker(MarkerError::Unsupported) => {
                Self::Unsupported("an extension of the codestream".into())
            }
            DecodeError::Tile(TileError::Invalid) => {
                Self::Corrupt("a tile's data cannot be read".into())
            }
            _ => Self::Corrupt(error.to_string()),
        }
    }
}
