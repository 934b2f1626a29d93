//! What the segments before a JPEG's first scan say, where the libraries do not tell.

use std::iter;

use crate::picture::orientation::Orientation;

const START_OF_SCAN: u8 = 0xDA;
const APP1: u8 = 0xE1;

/// By the first Exif segment, as in browsers. The libraries keep the last, which is often a
/// leftover of an editor's.
pub fn orientation(file: &[u8]) -> Orientation {
    segments(file)
        .find(|(marker, content)| *marker == APP1 && content.starts_with(b"Exif\0\0"))
        .map_or(Orientation::UPRIGHT, |(_, exif)| Orientation::from_exif(exif))
}

/// Whether some channel has a horizontal sampling factor of 3, or a vertical one of 2 beside a 4.
pub fn has_odd_sampling(file: &[u8]) -> bool {
    let frame = segments(file).find(|(marker, _)| matches!(marker, 0xC0..=0xC2));
    let channels = frame.and_then(|(_, frame)| frame.get(6..)).unwrap_or_default();
    let has = |mask: u8, wanted: u8| {
        channels.as_chunks().0.iter().any(|[_id, factors, _table]| factors & mask == wanted)
    };
    let [across, down] = [4, 0].map(|shift| move |factor: u8| has(0x0F << shift, factor << shift));
    // Both libraries fail where the horizontal factors are 2 and 4 as well, but only one says so.
    across(3) || (down(2) && down(4) && !(across(2) && across(4)))
}

/// Each marker and its content. Stray bytes between segments are passed over.
fn segments(mut rest: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    iter::from_fn(move || {
        loop {
            match *rest {
                [] | [0xFF, START_OF_SCAN, ..] => return None,
                [0xFF, marker @ (0xC0..=0xCF | 0xDB..=0xFE), high, low, ..] => {
                    let length = u16::from_be_bytes([high, low]).into();
                    let (segment, after) = rest[2..].split_at_checked(length)?;
                    rest = after;
                    return Some((marker, segment.get(2..)?));
                }
                _ => rest = &rest[1..],
            }
        }
    })
}
