//! JPEG XL. An animation gives its first frame, and layers are merged.

use std::sync::LazyLock;

use jxl::api::{
    AlphaMode, Endianness, Event, ExtraChannel, JxlBasicInfo, JxlBitDepth, JxlColorEncoding,
    JxlColorProfile, JxlColorType, JxlDataFormat, JxlDecoder, JxlDecoderOptions, JxlOutputBuffer,
    JxlPixelFormat, JxlTransferFunction, ProfileLevel,
};
use jxl::error::Error;

use crate::geometry::Size;
use crate::picture::decoder::{Decoder, Fault, Header, allocate};
use crate::picture::model::Model;
use crate::picture::orientation::Orientation;
use crate::picture::raster::{Raster, Reduction};
use crate::picture::samples::{Alpha, Samples, map_in_place, narrow_u16};

/// What the codec holds of the frame in hand: at worst all its coefficients, or its channels
/// before and after a transform.
const BYTES_A_SAMPLE: u64 = 10;
/// What it holds of other frames: four to refer to, and one about to replace one of those.
const BYTES_A_STORED_SAMPLE: u64 = 5 * 4;
/// Layers may hang over the picture's edges, up to this many times its area.
const LARGEST_LAYER: u64 = 2;
/// The codec works on squares of up to this side, whose buffers may exceed a small picture.
const PADDING: u32 = 256;

pub struct JpegXl;

impl Decoder for JpegXl {
    fn header(&self, bytes: &[u8]) -> Result<Header, Fault> {
        let layout = Layout::of(bytes)?;
        let stored = if layout.has_stored_frames { BYTES_A_STORED_SAMPLE } else { 0 };
        let codec = layout.most_samples().saturating_mul(BYTES_A_SAMPLE + stored);
        // Grey is held while it is spread to RGB.
        let output = layout.size.pixels().saturating_mul(layout.bytes_a_pixel() as u64 + 3);
        Ok(Header::new(layout.size, codec.saturating_add(output)))
    }

    fn decode(&self, file: &[u8], _: Reduction) -> Result<Raster, Fault> {
        let layout = Layout::of(file)?;
        let Layout { size, model, has_alpha, is_16_bit, .. } = layout;
        let mut reader = Reader::new(file, |options| {
            options.sample_limit = layout.most_samples().try_into().ok();
        })?;
        reader.decoder.set_pixel_format(layout.pixel_format())?;
        let mut profile =
            reader.decoder.output_color_profile().expect("the header is read").clone();

        let (rows, row_bytes) =
            (size.height as usize, size.width as usize * layout.bytes_a_pixel());
        let mut bytes = allocate(rows as u64 * row_bytes as u64)?;
        reader.finish_frame(Some(&mut [JxlOutputBuffer::new(&mut bytes, rows, row_bytes)]))?;
        drop(reader);
        let channels = layout.colour_type().samples_per_pixel();
        match linear_transfer(&mut profile) {
            Some(transfer) if layout.is_linear && !(is_16_bit && fits_12_bits(&bytes)) => {
                narrow_to_srgb_curve(&mut bytes, channels, has_alpha);
                *transfer = JxlTransferFunction::SRGB;
            }
            _ if layout.is_wide() => narrow_u16(&mut bytes, channels, has_alpha),
            _ => {}
        }
        let icc = profile.try_as_icc();
        // The codec has turned the picture. In this format, Exif only repeats the header.
        let alpha = has_alpha.then_some(Alpha::Straight);
        Ok(Samples { bytes, size, model, alpha }
            .into_raster(icc.as_deref().map(Vec::as_slice), Orientation::UPRIGHT))
    }
}

/// The profile's transfer function, if its samples are linear light.
fn linear_transfer(profile: &mut JxlColorProfile) -> Option<&mut JxlTransferFunction> {
    match profile {
        JxlColorProfile::Simple(
            JxlColorEncoding::RgbColorSpace { transfer_function, .. }
            | JxlColorEncoding::GrayscaleColorSpace { transfer_function, .. },
        ) if *transfer_function == JxlTransferFunction::Linear => Some(transfer_function),
        _ => None,
    }
}

fn fits_12_bits(samples: &[u8]) -> bool {
    samples.as_chunks().0.iter().all(|&sample| u16::from_ne_bytes(sample) < 1 << 12)
}

/// Cuts 16 bits of linear light to a byte on sRGB's curve, since a linear byte bands the shadows.
fn narrow_to_srgb_curve(bytes: &mut Vec<u8>, channels: usize, has_alpha: bool) {
    static CURVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let lights = (0..=u16::MAX).map(|sample| f32::from(sample) / f32::from(u16::MAX));
        let curve = |light: f32| match light {
            ..0.003_130_8 => 12.92 * light,
            _ => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
        };
        lights.map(|light| (255.0 * curve(light) + 0.5) as u8).collect()
    });
    let mut is_alpha = (1..=channels).map(|channel| has_alpha && channel == channels).cycle();
    map_in_place(bytes, |sample| {
        let sample = usize::from(u16::from_ne_bytes(sample));
        [if is_alpha.next() == Some(true) { ((sample + 128) / 257) as u8 } else { CURVE[sample] }]
    });
}

/// What the headers say, up to those of the first frame that is shown.
struct Layout {
    size: Size,
    model: Model,
    has_alpha: bool,
    /// Such samples may fill only a part of their range, so the codec must not narrow them.
    is_16_bit: bool,
    is_linear: bool,
    extra_channels: usize,
    /// Whether frames are kept for others to build on: layers, patches or an animation's.
    has_stored_frames: bool,
}

impl Layout {
    fn of(bytes: &[u8]) -> Result<Self, Fault> {
        let mut reader = Reader::new(bytes, |options| options.scan_frames_only = true)?;
        let JxlBasicInfo { size: (width, height), bit_depth, extra_channels, .. } =
            reader.decoder.basic_info().expect("the header is read").clone();
        let has = |kind| extra_channels.iter().any(|channel| channel.ec_type == kind);
        let model = match reader.decoder.current_pixel_format() {
            Some(format) if format.color_type.is_grayscale() => Model::Grey,
            _ if has(ExtraChannel::Black) => Model::Cmyk,
            _ => Model::Rgb,
        };
        if model == Model::Cmyk && has(ExtraChannel::Alpha) {
            return Err(Fault::Unsupported("CMYK with alpha".into()));
        }
        let mut profile = reader.decoder.embedded_color_profile().cloned();
        reader.finish_frame(None)?;
        let frame = reader.decoder.scanned_frames().first().ok_or(Fault::Truncated)?.clone();
        // A seek goes back to the earliest frame that is needed.
        let stands_alone = reader.decoder.start_new_frame(frame.seek_target)? == frame.file_offset;
        Ok(Self {
            size: Size::new(width as u32, height as u32),
            model,
            has_alpha: has(ExtraChannel::Alpha),
            is_16_bit: bit_depth == JxlBitDepth::Int { bits_per_sample: 16 },
            is_linear: profile.as_mut().and_then(linear_transfer).is_some(),
            extra_channels: extra_channels.len(),
            has_stored_frames: !(stands_alone && frame.is_last),
        })
    }

    /// The most that a frame may have. The codec counts three colours even for grey.
    fn most_samples(&self) -> u64 {
        let [width, height] =
            [self.size.width, self.size.height].map(|s| s.saturating_add(PADDING));
        let areas = if self.has_stored_frames { LARGEST_LAYER } else { 1 };
        Size::new(width, height).pixels().saturating_mul(areas * (3 + self.extra_channels as u64))
    }

    fn colour_type(&self) -> JxlColorType {
        match (self.model, self.has_alpha) {
            (Model::Grey, false) => JxlColorType::Grayscale,
            (Model::Grey, true) => JxlColorType::GrayscaleAlpha,
            (Model::Rgb, false) => JxlColorType::Rgb,
            (Model::Rgb, true) => JxlColorType::Rgba,
            (Model::Cmyk, _) => JxlColorType::Cmyk,
        }
    }

    /// Whether the codec is asked for two bytes a sample.
    fn is_wide(&self) -> bool {
        self.is_16_bit || self.is_linear
    }

    fn bytes_a_pixel(&self) -> usize {
        self.colour_type().samples_per_pixel() * if self.is_wide() { 2 } else { 1 }
    }

    fn pixel_format(&self) -> JxlPixelFormat {
        let samples = if self.is_wide() {
            JxlDataFormat::U16 { endianness: Endianness::native(), bit_depth: 16 }
        } else {
            JxlDataFormat::U8 { bit_depth: 8 }
        };
        JxlPixelFormat {
            color_type: self.colour_type(),
            color_data_format: Some(samples),
            extra_channel_format: vec![None; self.extra_channels],
        }
    }
}

/// A decoder that has read the file's header, and the bytes that it has yet to take.
struct Reader<'a> {
    decoder: JxlDecoder,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8], adjust: impl FnOnce(&mut JxlDecoderOptions)) -> Result<Self, Fault> {
        let mut options = JxlDecoderOptions::default();
        options.alpha_mode = AlphaMode::Unpremultiplied;
        options.max_profile_level = ProfileLevel::Main10;
        adjust(&mut options);
        let mut reader = Self { decoder: JxlDecoder::new(options), rest: bytes };
        while reader.step(None)? != Event::BasicInfo {}
        Ok(reader)
    }

    fn finish_frame(&mut self, mut output: Option<&mut [JxlOutputBuffer]>) -> Result<(), Fault> {
        while !matches!(self.step(output.as_deref_mut())?, Event::FrameComplete { .. }) {}
        Ok(())
    }

    fn step(&mut self, output: Option<&mut [JxlOutputBuffer]>) -> Result<Event, Fault> {
        match self.decoder.process(&mut self.rest, output, None)? {
            Event::NeedMoreInput { .. } | Event::Complete => Err(Fault::Truncated),
            event => Ok(event),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory(_) | Error::ImageOutOfMemory(..) => Self::OutOfMemory,
            Error::ImageSizeTooLarge(..) => {
                Self::Unsupported("a layer far larger than the picture".into())
            }
            _ => Self::Corrupt(error.to_string()),
        }
    }
}
