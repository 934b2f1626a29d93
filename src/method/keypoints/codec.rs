//! The bytes of an extract, a record and a posting. `docs/keypoints.md` lays them out.

use serde::{Deserialize, Serialize};

use super::features::{DIMENSIONS, Descriptor, Feature};
use super::keypoint::Keypoint;
use super::thumbnail::{self, Thumbnail};
use super::vocabulary::Word;
use crate::method::Malformed;
use crate::method::point::Point;

/// The scale of the smallest blob that can be stored, and how many doublings lie above that.
const LEAST_SCALE: f32 = -10.0;
const DOUBLINGS: f32 = 8.0;

/// How many bits each of x, y, scale and angle gets.
#[derive(Clone, Copy)]
pub struct Precision([u32; 4]);

pub const IN_RECORD: Precision = Precision([10, 10, 6, 6]);
const IN_POSTING: Precision = Precision([7, 7, 5, 5]);

impl Precision {
    pub fn pack(self, Keypoint { place, scale, angle }: Keypoint) -> u32 {
        let shares = [place.x, place.y, (scale - LEAST_SCALE) / DOUBLINGS, angle - angle.floor()];
        shares.iter().zip(self.0).fold(0, |packed, (share, bits)| {
            packed << bits | ((share * (1 << bits) as f32) as u32).min((1 << bits) - 1)
        })
    }

    #[inline]
    pub fn unpack(self, mut packed: u32) -> Keypoint {
        let mut next = |bits: u32| {
            let step = packed & ((1 << bits) - 1);
            packed >>= bits;
            (step as f32 + 0.5) / (1 << bits) as f32
        };
        let (angle, scale) = (next(self.0[3]), LEAST_SCALE + DOUBLINGS * next(self.0[2]));
        let y = next(self.0[1]);
        Keypoint { place: Point::new(next(self.0[0]), y), scale, angle }
    }
}

/// What a record and an extract start with: the picture's corner, and its thumbnail.
const HEAD: usize = 4 + thumbnail::BYTES;
const EXTRACTED: usize = 4 + DIMENSIONS / 2;
const STORED: usize = 4 + 8;
/// Verifying takes time for each, so a record may not claim more.
const MOST_FEATURES: usize = 4096;

/// What is taken from a picture before there is a vocabulary.
pub struct Extract<'a> {
    head: &'a [u8],
    features: &'a [[u8; EXTRACTED]],
}

impl<'a> Extract<'a> {
    pub fn write(corner: Point, thumbnail: &Thumbnail, features: &[Feature]) -> Vec<u8> {
        let corner = [corner.x, corner.y].map(|side| ((side * 65_535.0) as u16).to_le_bytes());
        let mut bytes = [corner.as_flattened(), &thumbnail.to_bytes()].concat();
        for Feature { keypoint, descriptor } in features {
            bytes.extend(IN_RECORD.pack(*keypoint).to_le_bytes());
            bytes.extend(descriptor.as_chunks().0.iter().map(|[low, high]| low | high << 4));
        }
        bytes
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(bytes: &'a [u8]) -> Self {
        let (head, features) = bytes.split_at(HEAD);
        Self { head, features: features.as_chunks().0 }
    }

    pub fn features(&self) -> impl ExactSizeIterator<Item = Feature> {
        self.features.iter().map(|&[a, b, c, d, ref nibbles @ ..]| {
            let descriptor: Descriptor = bytemuck::cast(nibbles.map(|it| [it & 15, it >> 4]));
            Feature { keypoint: IN_RECORD.unpack(u32::from_le_bytes([a, b, c, d])), descriptor }
        })
    }

    /// The record of as many features as there are signatures.
    pub fn to_record(&self, signatures: &[u64]) -> Vec<u8> {
        let mut record = self.head.to_vec();
        for (feature, signature) in self.features.iter().zip(signatures) {
            record.extend_from_slice(&feature[..4]);
            record.extend(signature.to_le_bytes());
        }
        record
    }
}

/// All that is stored for one picture, apart from its postings.
pub struct Record {
    /// The bottom right corner.
    pub corner: Point,
    pub thumbnail: Thumbnail,
    pub keypoints: Vec<Keypoint>,
    pub signatures: Vec<u64>,
}

impl Record {
    pub fn read(bytes: &[u8]) -> Result<Self, Malformed> {
        let (&[a, b, c, d, ref thumbnail @ ..], rest) =
            bytes.split_first_chunk::<HEAD>().ok_or(Malformed)?;
        let (features, []) = rest.as_chunks::<STORED>() else { return Err(Malformed) };
        if features.len() > MOST_FEATURES {
            return Err(Malformed);
        }
        let side = |bytes| f32::from(u16::from_le_bytes(bytes).max(1)) / 65_535.0;
        let feature = |&[a, b, c, d, signature @ ..]: &[u8; STORED]| {
            (IN_RECORD.unpack(u32::from_le_bytes([a, b, c, d])), u64::from_le_bytes(signature))
        };
        let (keypoints, signatures) = features.iter().map(feature).unzip();
        let (corner, thumbnail) =
            (Point::new(side([a, b]), side([c, d])), Thumbnail::from_bytes(thumbnail));
        Ok(Self { corner, thumbnail, keypoints, signatures })
    }
}

/// The key of a word's list.
pub fn key(word: Word) -> [u8; 4] {
    bytemuck::cast(word.map(u16::to_be_bytes))
}

/// Reads a [`key`].
pub fn word(key: &[u8]) -> Result<Word, Malformed> {
    let &[a, b, c, d] = key else { return Err(Malformed) };
    Ok([[a, b], [c, d]].map(u16::from_be_bytes))
}

/// What a list holds of one feature.
#[derive(Serialize, Deserialize)]
pub struct Payload {
    keypoint: [u8; 3],
    residual: [u8; 4],
}

impl Payload {
    pub fn new(keypoint: Keypoint, residual: u64) -> Self {
        let [a, b, c, _] = IN_POSTING.pack(keypoint).to_le_bytes();
        Self { keypoint: [a, b, c], residual: (residual as u32).to_le_bytes() }
    }

    pub fn keypoint(&self) -> Keypoint {
        let [a, b, c] = self.keypoint;
        IN_POSTING.unpack(u32::from_le_bytes([a, b, c, 0]))
    }

    #[inline]
    pub fn residual(&self) -> u64 {
        u32::from_le_bytes(self.residual).into()
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::imaging::testing::{check, clouds};
    use crate::method::keypoints::keypoint::angle_between;

    #[test]
    fn a_keypoint_comes_back_within_half_a_step() {
        check(
            (0.0..=1.0_f32, 0.0..=1.0_f32, -10.0..-2.0_f32, -1.0..1.0_f32),
            |&(x, y, scale, angle)| {
                let given = Keypoint { place: Point::new(x, y), scale, angle };
                let in_record = IN_RECORD.unpack(IN_RECORD.pack(given));
                for (back, steps) in [
                    (in_record, [1024.0, 64.0]),
                    (Payload::new(given, 0).keypoint(), [128.0, 32.0]),
                ] {
                    assert!(
                        (back.place.x - x).abs().max((back.place.y - y).abs()) * steps[0] < 0.501
                    );
                    assert!((back.scale - scale).abs() / DOUBLINGS * steps[1] < 0.501);
                    assert!(angle_between(back.angle, angle) * steps[1] < 0.501);
                }
            },
        );
    }

    #[test]
    fn a_record_holds_what_was_extracted_and_one_of_another_length_is_refused() {
        let keypoint = IN_RECORD.unpack(0x1234_5678);
        let feature = Feature { keypoint, descriptor: std::array::from_fn(|at| at as u8 % 13) };
        let thumbnail = Thumbnail::new(&clouds(1, 90, 60));
        let bytes =
            Extract::write(Point::new(1.0, 0.5), &thumbnail, &[feature.clone(), feature.clone()]);
        assert_eq!(
            Extract::read(&bytes).features().collect::<Vec<_>>(),
            [feature.clone(), feature]
        );

        let bytes = Extract::read(&bytes).to_record(&[77]);
        let record = Record::read(&bytes).unwrap();
        assert_eq!((record.keypoints, record.signatures), (vec![keypoint], vec![77]));
        assert!((record.corner - Point::new(1.0, 0.5)).squared_length() < 1e-8);
        let mut levels = record.thumbnail.0.as_flattened().iter().zip(thumbnail.0.as_flattened());
        assert!(levels.all(|(back, &given)| back.abs_diff(given) <= 4));
        for wrong in [&bytes[..9], &bytes[..bytes.len() - 1], &vec![0; HEAD + 5000 * STORED]] {
            assert!(Record::read(wrong).is_err());
        }
    }
}
