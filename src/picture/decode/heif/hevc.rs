//! The codec inside HEIC.
//!
//! `heic-rs` decodes what phones write. It misreads the 4:2:2 and 4:4:4 of cameras, so those go to
//! `oxideav-h265`, which knows every profile but is slower.

use heic_rs::ChromaFormat::{Monochrome, Yuv420};
use heic_rs::context::Context;
use heic_rs::hevc::{self, Frame, Info};
use heic_rs::props::hvcc::{NAL_PPS, NAL_SPS};
use heic_rs::{ChromaFormat, MatrixCoefficients, Nclx, Range};
use oxideav_h265::nal::strip_emulation_prevention;
use oxideav_h265::sps::SeqParameterSet;
use oxideav_h265::{NalHeader, NalUnit, Picture, Plane, SequenceDecoder, SequenceError};

use crate::geometry::Size;
use crate::picture::decoder::Fault;

/// The number in ITU-T H.273 of a colour property that is not given.
const UNSPECIFIED: u8 = 2;

pub fn decode(file: &Context, item: u32, most_pixels: u64) -> Result<(Frame, Nclx), Fault> {
    let configuration = file.props(item)?.hvcc;
    let configuration =
        configuration.ok_or(Fault::Unsupported("a codec other than HEVC".into()))?;
    let data = file.item_data(item)?;
    let (parameters, slices) = (configuration.parameter_sets(), configuration.split_nals(&data)?);
    let frame = match decode_quickly(&parameters, &slices, most_pixels) {
        Err(Fault::Unsupported(_)) => {
            decode_any_profile(&[&parameters[..], &slices].concat(), most_pixels)?
        }
        outcome => outcome?,
    };
    let units = parameters.into_iter().filter_map(|bytes| unit(bytes).ok());
    let sequence = units
        .filter(|unit| unit.header.nal_unit_type == NAL_SPS)
        .find_map(|sps| Sequence::parse(&sps).ok());
    // Failing a description, this is what phones and libheif write.
    let usual = Nclx { matrix: MatrixCoefficients::Bt601, range: Range::Full, ..Nclx::default() };
    Ok((frame, sequence.map_or(usual, |sequence| sequence.colour)))
}

fn decode_quickly(
    parameters: &[&[u8]],
    slices: &[&[u8]],
    most_pixels: u64,
) -> Result<Frame, Fault> {
    let Info { width, height, chroma: Yuv420 | Monochrome, .. } = hevc::probe(parameters)? else {
        return Err(Fault::Unsupported("chroma finer than 4:2:0".into()));
    };
    check_size(Size::new(width, height), most_pixels)?;
    Ok(hevc::decode_still(parameters, slices)?)
}

/// The first picture of the base layer. Further layers hold depth or a second eye's view.
fn decode_any_profile(units: &[&[u8]], most_pixels: u64) -> Result<Frame, Fault> {
    let mut decoder = SequenceDecoder::new();
    let mut has_begun = false;
    for bytes in units {
        let unit = unit(bytes)?;
        match unit.header.nal_unit_type {
            _ if unit.header.nuh_layer_id > 0 => continue,
            NAL_SPS => check_size(Sequence::parse(&unit)?.coded_size, most_pixels)?,
            NAL_PPS => {}
            _ if unit.header.is_vcl() => {
                let begins_picture = unit.rbsp.first().is_some_and(|flags| flags & 0x80 != 0);
                if begins_picture && has_begun {
                    break;
                }
                has_begun = true;
            }
            _ => continue,
        }
        decoder.push_nal_unit(unit)?;
    }
    let picture = decoder.finish()?.pop().ok_or(Fault::Truncated)?.output_picture();
    frame(picture)
}

fn check_size(coded: Size, most_pixels: u64) -> Result<(), Fault> {
    if coded.pixels() > most_pixels {
        return Err(Fault::Corrupt("a tile is larger than its header says".into()));
    }
    Ok(())
}

fn unit(bytes: &[u8]) -> Result<NalUnit, SequenceError> {
    let (header, payload) = (NalHeader::parse(bytes)?, &bytes[2..]);
    Ok(NalUnit { header, rbsp: strip_emulation_prevention(payload), escaped: payload.into() })
}

fn frame(picture: Picture) -> Result<Frame, Fault> {
    let chroma = ChromaFormat::from_idc(picture.chroma_array_type());
    let chroma = chroma.expect("the field has two bits");
    let bit_depth = picture.bit_depth_luma();
    if chroma != Monochrome && picture.bit_depth_chroma() != bit_depth {
        return Err(Fault::Unsupported("chroma of another depth than luma".into()));
    }
    let (width, height) = (picture.width_luma() as u32, picture.height_luma() as u32);
    let c_stride = picture.plane_dims(Plane::Cb).0 as u32;
    let (y, cb, cr) = picture.into_planes();
    Ok(Frame { width, height, bit_depth, chroma, y, cb, cr, y_stride: width, c_stride })
}

/// What a sequence parameter set says of its pictures.
struct Sequence {
    coded_size: Size,
    /// A HEIC with an ICC profile, as phones write it, has its range and matrix nowhere else.
    colour: Nclx,
}

impl Sequence {
    fn parse(unit: &NalUnit) -> Result<Self, SequenceError> {
        let sps = SeqParameterSet::parse(&unit.rbsp)?;
        let signal = sps.vui_parameters.as_ref().and_then(|vui| vui.video_signal_type);
        let codes = signal.and_then(|signal| signal.colour_description).map(|codes| {
            [codes.colour_primaries, codes.transfer_characteristics, codes.matrix_coeffs]
        });
        let [primaries, transfer, matrix_code] = codes.unwrap_or([UNSPECIFIED; 3]).map(u16::from);
        let is_full_range = signal.is_some_and(|signal| signal.video_full_range_flag);
        let range = if is_full_range { Range::Full } else { Range::Limited };
        let matrix = MatrixCoefficients::from_code(matrix_code);
        Ok(Self {
            coded_size: Size::new(sps.pic_width_in_luma_samples, sps.pic_height_in_luma_samples),
            colour: Nclx { primaries, transfer, matrix, matrix_code, range },
        })
    }
}

impl From<SequenceError> for Fault {
    fn from(error: SequenceError) -> Self {
        match error {
            SequenceError::Unsupported(feature) => Self::Unsupported(feature.into()),
            _ => Self::Corrupt("its HEVC data cannot be decoded".into()),
        }
    }
}
