//! The codec inside AVIF.

use heic_rs::context::Context;
use heic_rs::hevc::Frame;
use heic_rs::{ChromaFormat, MatrixCoefficients, Nclx, Range};
use re_rav1d::dav1d::pixel::YUVRange;
use re_rav1d::dav1d::{Decoder, Error, Picture, PixelLayout, PlanarImageComponent, Settings};

use crate::picture::decoder::Fault;

pub fn decode(file: &Context, item: u32, most_pixels: u64) -> Result<(Frame, Nclx), Fault> {
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_max_frame_delay(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(most_pixels.try_into().unwrap_or(u32::MAX));
    let data = file.item_data(item)?.into_owned();
    if data.is_empty() {
        return Err(Fault::Truncated);
    }
    let mut decoder = Decoder::with_settings(&settings)?;
    decoder.send_data(data, None, None, None)?;
    let picture = decoder.get_picture()?;
    Ok((frame(&picture), colour(&picture)))
}

fn frame(picture: &Picture) -> Frame {
    let chroma = match picture.pixel_layout() {
        PixelLayout::I400 => ChromaFormat::Monochrome,
        PixelLayout::I420 => ChromaFormat::Yuv420,
        PixelLayout::I422 => ChromaFormat::Yuv422,
        PixelLayout::I444 => ChromaFormat::Yuv444,
    };
    let sample_bytes = picture.bit_depth().div_ceil(8) as u32;
    let stride = |component| picture.stride(component) / sample_bytes;
    let plane = |component| -> Vec<u16> {
        if chroma == ChromaFormat::Monochrome && component != PlanarImageComponent::Y {
            return Vec::new();
        }
        let bytes = picture.plane(component);
        match sample_bytes {
            1 => bytes.iter().map(|&sample| sample.into()).collect(),
            _ => bytes.as_chunks().0.iter().map(|&sample| u16::from_ne_bytes(sample)).collect(),
        }
    };
    Frame {
        width: picture.width(),
        height: picture.height(),
        bit_depth: picture.bit_depth() as u8,
        chroma,
        y: plane(PlanarImageComponent::Y),
        cb: plane(PlanarImageComponent::U),
        cr: plane(PlanarImageComponent::V),
        y_stride: stride(PlanarImageComponent::Y),
        c_stride: stride(PlanarImageComponent::U),
    }
}

/// The library's enums are numbered as in ITU-T H.273.
fn colour(picture: &Picture) -> Nclx {
    let matrix_code = picture.matrix_coefficients() as u16;
    Nclx {
        primaries: picture.color_primaries() as u16,
        transfer: picture.transfer_characteristic() as u16,
        matrix: MatrixCoefficients::from_code(matrix_code),
        matrix_code,
        range: if picture.color_range() == YUVRange::Full { Range::Full } else { Range::Limited },
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::NotEnoughMemory => Self::OutOfMemory,
            _ => Self::Corrupt("its AV1 data cannot be decoded".into()),
        }
    }
}
