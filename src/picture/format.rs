//! Which format are these bytes in?

use std::fmt;

/// The usual file extensions of the [formats](Format), in lower case.
pub const EXTENSIONS: &[&str] = &[
    "jpg", "jpeg", "jpe", "jfif", "png", "apng", "webp", "gif", "bmp", "dib", "tif", "tiff",
    "heic", "heif", "hif", "avif", "jp2", "jpx", "jpf", "jph", "j2k", "j2c", "jpc", "jhc", "jxl",
    "pbm", "pgm", "ppm", "pnm", "pam", "pfm",
];

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Read with the `jpeg` feature.
    Jpeg,
    /// Read with the `web-formats` feature.
    Png,
    /// Read with the `web-formats` feature.
    WebP,
    /// Read with the `rare-formats` feature.
    Gif,
    /// Read with the `rare-formats` feature.
    Bmp,
    /// Read with the `rare-formats` feature.
    Tiff,
    /// Read with the `rare-formats` feature.
    Heic,
    /// Read natively with the `avif` feature. Browsers have a decoder of their own.
    Avif,
    /// JP2, JPX or a bare codestream. Read with the `jpeg-2000` feature.
    Jpeg2000,
    /// In its container or bare. Read with the `jpeg-xl` feature.
    JpegXl,
    /// Netpbm's PBM, PGM, PPM, PAM and PFM. Read with the `rare-formats` feature.
    Pnm,
}

impl Format {
    /// The format of a file, going by its first bytes.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(Self::Gif),
            // Text can start with "BM" too, but not go on with the length of a short header.
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => Some(Self::Bmp),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0, 0, 0, length, b'f', b't', b'y', b'p', ..] => {
                Self::of_brands(bytes[..bytes.len().min(usize::from(*length))].as_chunks().0)
            }
            [0, 0, 0, 12, b'j', b'P', b' ', b' ', ..] | [0xFF, 0x4F, 0xFF, 0x51, ..] => {
                Some(Self::Jpeg2000)
            }
            [0, 0, 0, 12, b'J', b'X', b'L', b' ', ..] | [0xFF, 0x0A, ..] => Some(Self::JpegXl),
            [b'P', kind, header @ ..] if is_pnm_header(*kind, header) => Some(Self::Pnm),
            _ => None,
        }
    }

    /// HEIC and AVIF share their container with videos. Its first box lists what it holds.
    fn of_brands(brands: &[[u8; 4]]) -> Option<Self> {
        let any_of = |wanted: &[&[u8; 4]]| brands.iter().any(|brand| wanted.contains(&brand));
        if any_of(&[b"avif", b"avis"]) {
            Some(Self::Avif)
        } else {
            any_of(&[b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1"]).then_some(Self::Heic)
        }
    }
}

/// Text can start with "P1" too, but not go on with the fields of a header.
fn is_pnm_header(kind: u8, header: &[u8]) -> bool {
    // Where the samples are text as well, the first one is counted.
    let fields = match kind {
        b'7' => 1,
        b'4' | b'F' | b'f' => 2,
        b'1' | b'5' | b'6' => 3,
        b'2' | b'3' => 4,
        _ => return false,
    };
    let is_field = |word: &[u8]| match kind {
        b'7' => matches!(word, b"WIDTH" | b"HEIGHT" | b"DEPTH" | b"MAXVAL" | b"TUPLTYPE"),
        _ => word.iter().all(u8::is_ascii_digit),
    };
    let mut words = pnm_words(header).take(fields);
    let found = words.try_fold(0, |found, word| is_field(word).then_some(found + 1));
    // These may be only the first bytes of the file, and a comment can be of any length.
    header.first().is_some_and(u8::is_ascii_whitespace)
        && found.is_some_and(|found| found >= fields.min(2) || header.contains(&b'#'))
}

/// The words of a PNM file's text, without its comments.
fn pnm_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b'\n' | b'\r'))
        .filter_map(|line| line.split(|&byte| byte == b'#').next())
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty())
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Jpeg => "JPEG",
            Self::Png => "PNG",
            Self::WebP => "WebP",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Tiff => "TIFF",
            Self::Heic => "HEIC",
            Self::Avif => "AVIF",
            Self::Jpeg2000 => "JPEG 2000",
            Self::JpegXl => "JPEG XL",
            Self::Pnm => "PNM",
        })
    }
}
