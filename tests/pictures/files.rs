//! Makes the files that the tests read, and compares what comes back.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use jpeg_encoder::ColorType;
use patchfind::picture::{Limits, Picture, PictureError};

/// A picture with no symmetry, and with detail that survives compression.
pub fn scene(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let wave = (x + 2 * y) % 128;
        [40 + x * 180 / width, 40 + y * 180 / height, 60 + 2 * wave.abs_diff(64)]
            .map(|channel| channel as u8)
            .into()
    })
}

/// What a file says about its pixels.
#[derive(Clone, Default)]
pub struct Metadata {
    pub exif: Option<Vec<u8>>,
    pub icc: Option<Vec<u8>>,
}

impl Metadata {
    pub fn icc(profile: Vec<u8>) -> Self {
        Self { icc: Some(profile), ..Self::default() }
    }

    pub fn exif(exif: &[u8]) -> Self {
        Self { exif: Some(exif.to_vec()), ..Self::default() }
    }

    pub fn orientation(tag: u8) -> Self {
        Self::exif(
            &[b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[tag][..], &[0; 7]].concat(),
        )
    }

    /// A JPEG, PNG or WebP file with this metadata.
    pub fn on(self, pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut file = Vec::new();
        match format {
            ImageFormat::Png => self.write(&pixels.into(), PngEncoder::new(&mut file)),
            ImageFormat::WebP => self.write(&pixels.into(), WebPEncoder::new_lossless(&mut file)),
            _ => {
                let pixels = pixels.into();
                let has_colour = pixels.color().has_color();
                let colour = if has_colour { ColorType::Rgb } else { ColorType::Luma };
                file = self.jpeg(pixels.as_bytes(), pixels.width(), colour, false);
            }
        }
        file
    }

    pub fn jpeg(self, samples: &[u8], width: u32, colour: ColorType, progressive: bool) -> Vec<u8> {
        let channels = match colour {
            ColorType::Luma => 1,
            ColorType::Rgb => 3,
            _ => 4,
        };
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, 89);
        encoder.set_progressive(progressive);
        if let Some(exif) = self.exif {
            encoder.add_exif_metadata(&exif).unwrap();
        }
        if let Some(icc) = self.icc {
            encoder.add_icc_profile(&icc).unwrap();
        }
        let height = samples.len() / channels / width as usize;
        encoder.encode(samples, width as u16, height as u16, colour).unwrap();
        file
    }

    fn write(self, pixels: &DynamicImage, mut encoder: impl ImageEncoder) {
        if let Some(exif) = self.exif {
            encoder.set_exif_metadata(exif).unwrap();
        }
        if let Some(icc) = self.icc {
            encoder.set_icc_profile(icc).unwrap();
        }
        pixels.write_with_encoder(encoder).unwrap();
    }
}

pub const COMMON_FORMATS: [ImageFormat; 3] =
    [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP];

/// A file without metadata.
pub fn file(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    if format == ImageFormat::Jpeg {
        return Metadata::default().on(pixels, format);
    }
    let mut file = Cursor::new(Vec::new());
    pixels.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Every format that this build both writes and reads.
pub fn formats() -> impl Iterator<Item = ImageFormat> {
    let is_read = |format: &_| cfg!(feature = "rare-formats") || *format != ImageFormat::Tiff;
    ImageFormat::all().filter(ImageFormat::writing_enabled).filter(is_read)
}

pub fn open(file: &[u8]) -> Picture {
    Picture::open(file.to_vec(), Limits::default()).unwrap()
}

/// Every pixel of a file.
pub fn try_read(file: &[u8]) -> Result<RgbImage, PictureError> {
    Ok((*Picture::open(file.to_vec(), Limits::default())?.scaled(u32::MAX)?).clone())
}

#[track_caller]
pub fn read(file: &[u8]) -> RgbImage {
    try_read(file).unwrap()
}

/// The mean difference between two pictures of one size, in levels of 255.
#[track_caller]
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[track_caller]
pub fn assert_alike(a: &RgbImage, b: &RgbImage, levels: f64) {
    let difference = difference(a, b);
    assert!(difference <= levels, "the pictures differ by {difference:.2} levels");
}

/// Where `pattern` first occurs in a file.
pub fn find(file: &[u8], pattern: &[u8]) -> usize {
    file.windows(pattern.len()).position(|window| window == pattern).unwrap()
}

/// A box, as HEIF and JPEG 2000 files are made of.
#[cfg(any(feature = "rare-formats", feature = "jpeg-2000"))]
pub fn boxed(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    [&(content.len() as u32 + 8).to_be_bytes(), name, &content[..]].concat()
}

#[cfg(any(feature = "rare-formats", feature = "jpeg-2000"))]
pub fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}
