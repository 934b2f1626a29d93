//! What a page's samples mean: its photometric interpretation, and which extra sample is alpha.

use super::codec::Codec;
use super::depth::{Depth, Scale};
use super::directory::Directory;
use super::lab::Lab;
use super::layout::Layout;
use super::palette::Palette;
use super::tag::Tag;
use super::ycbcr::YCbCr;
use crate::picture::decoder::Fault;
use crate::picture::model::Model;
use crate::picture::samples::{Alpha, Samples};

const CMYK_INKS: u32 = 1;

pub struct Colour<'a> {
    photometric: Photometric<'a>,
    /// The sample that holds it, and its kind.
    alpha: Option<(usize, Alpha)>,
    /// Whether no field says that it is alpha.
    is_alpha_assumed: bool,
    scale: Scale,
}

enum Photometric<'a> {
    MinIsWhite,
    MinIsBlack,
    Rgb,
    Palette(Palette<'a>),
    Cmyk,
    YCbCr(YCbCr),
    Lab(Lab),
}

impl<'a> Colour<'a> {
    pub fn read(directory: &Directory<'a>, layout: &Layout, codec: &Codec) -> Result<Self, Fault> {
        let photometric = Photometric::read(directory, layout, codec)?;
        let (colours, samples) = (photometric.samples(), layout.samples);
        if samples < colours {
            let feature = format!("{samples} of the {colours} channels that its colours need");
            return Err(Fault::Unsupported(feature));
        }
        let extras = directory.field(Tag::ExtraSamples)?;
        let kind = |extra| match extra {
            1 => Some(Alpha::Premultiplied),
            // The second is CorelDRAW's.
            2 | 999 => Some(Alpha::Straight),
            // A scanner's infrared, a spot colour or a saved selection.
            _ => None,
        };
        // Old writers of RGBA leave the field out.
        let is_alpha_assumed = extras.len() == 0 && colours > 1 && samples == colours + 1;
        let alpha = if is_alpha_assumed {
            Some((colours, Alpha::Straight))
        } else {
            let first = samples.saturating_sub(extras.len()).max(colours);
            (first..samples).zip(extras.iter()).find_map(|(at, extra)| Some((at, kind(extra)?)))
        };
        let scale = Scale::read(directory, matches!(photometric, Photometric::Cmyk));
        Ok(Self { photometric, alpha, is_alpha_assumed, scale })
    }

    /// The samples of a pixel that [`interpret`](Self::interpret) takes: colours, then any alpha.
    pub fn channels(&self) -> Vec<usize> {
        (0..self.photometric.samples()).chain(self.alpha.map(|(sample, _)| sample)).collect()
    }

    pub fn is_ycbcr(&self) -> bool {
        matches!(self.photometric, Photometric::YCbCr(_))
    }

    /// Whether a pixel may take more bytes as RGB than as it is stored.
    pub fn grows(&self) -> bool {
        self.photometric.samples() == 1
    }

    /// Lab is the same on every device, and goes straight to sRGB.
    pub fn takes_profile(&self) -> bool {
        !matches!(self.photometric, Photometric::Lab(_))
    }

    pub fn interpret(&self, mut bytes: Vec<u8>, layout: &Layout) -> Samples {
        let (colours, alpha) = (self.photometric.samples(), self.alpha.map(|(_, kind)| kind));
        let channels = colours + usize::from(alpha.is_some());
        match &self.photometric {
            Photometric::Palette(palette) => palette.look_up(&mut bytes, alpha.is_some()),
            Photometric::Lab(lab) => lab.to_srgb(&mut bytes, channels),
            Photometric::YCbCr(ycbcr) => ycbcr.to_rgb(&mut bytes, channels),
            _ => layout.depth.narrow(&mut bytes, channels, alpha.is_some(), self.scale),
        }
        // A cut-out is opaque somewhere. A channel that never is holds a film scanner's infrared.
        if self.is_alpha_assumed && bytes.chunks_exact(channels).all(|it| it[colours] < u8::MAX) {
            bytes.chunks_exact_mut(channels).for_each(|pixel| pixel[colours] = u8::MAX);
        }
        if matches!(self.photometric, Photometric::MinIsWhite | Photometric::Cmyk) {
            ink_to_light(&mut bytes, colours, alpha);
        }
        let model = match self.photometric {
            Photometric::MinIsWhite | Photometric::MinIsBlack => Model::Grey,
            Photometric::Cmyk => Model::Cmyk,
            _ => Model::Rgb,
        };
        Samples { bytes, size: layout.size, model, alpha }
    }
}

impl<'a> Photometric<'a> {
    fn read(directory: &Directory<'a>, layout: &Layout, codec: &Codec) -> Result<Self, Fault> {
        let Layout { samples, depth, .. } = *layout;
        let unsupported = |feature: &str| Err(Fault::Unsupported(feature.into()));
        let is_jpeg = matches!(codec, Codec::Jpeg(_));
        Ok(match directory.number(Tag::PhotometricInterpretation)? {
            None if matches!(codec, Codec::Fax(_)) => Self::MinIsWhite,
            None | Some(6) if samples < 3 => Self::MinIsBlack,
            Some(0) => Self::MinIsWhite,
            Some(1) => Self::MinIsBlack,
            None | Some(6) if is_jpeg => Self::YCbCr(YCbCr::JFIF),
            None | Some(2) => Self::Rgb,
            Some(3) => Self::Palette(Palette::read(directory, depth)?),
            Some(5) if directory.hint(Tag::InkSet).unwrap_or(CMYK_INKS) == CMYK_INKS => Self::Cmyk,
            Some(5) => return unsupported("inks other than CMYK"),
            Some(6) if depth == Depth::BYTE => Self::YCbCr(YCbCr::read(directory)),
            Some(6) => return Err(depth.unsupported_in("YCbCr")),
            Some(8) => Self::Lab(Lab::cie(depth)?),
            Some(9) => Self::Lab(Lab::icc(depth)?),
            Some(10) => return unsupported("ITU Lab colour"),
            Some(other) => return unsupported(&format!("photometric interpretation {other}")),
        })
    }

    fn samples(&self) -> usize {
        match self {
            Self::MinIsWhite | Self::MinIsBlack | Self::Palette(_) => 1,
            Self::Rgb | Self::YCbCr(_) | Self::Lab(_) => 3,
            Self::Cmyk => 4,
        }
    }
}

fn ink_to_light(bytes: &mut [u8], colours: usize, alpha: Option<Alpha>) {
    let Some(alpha) = alpha else { return bytes.iter_mut().for_each(|ink| *ink = !*ink) };
    for pixel in bytes.chunks_exact_mut(colours + 1) {
        let paper = if alpha == Alpha::Premultiplied { pixel[colours] } else { u8::MAX };
        pixel[..colours].iter_mut().for_each(|ink| *ink = paper.saturating_sub(*ink));
    }
}
