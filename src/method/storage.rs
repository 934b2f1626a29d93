//! What a method stores, and the forms in which a search gets it back.

use serde::de::DeserializeOwned;

use super::Malformed;

/// One of a method's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// Its name in the manifest. `model` is taken.
    pub name: &'static str,
    /// How a search reads it, which decides how it is cut up and what a query is said to cost.
    pub access: Access,
}

/// How a search reads a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A record a picture, all of which are read.
    Scan,
    /// A record a picture, of which a usual search reads this many.
    Lookup(u32),
    /// A posting list a key, of which a usual search reads this many.
    Keyed(u32),
}

impl Access {
    /// Whether the table has a record a picture.
    pub fn is_numbered(self) -> bool {
        !matches!(self, Self::Keyed(_))
    }
}

/// What one picture adds to one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Its record in a numbered table.
    Record(Vec<u8>),
    /// Its postings in a keyed table.
    Postings(Vec<Posting>),
}

/// A picture's mention in the list of one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posting {
    /// The list that it joins.
    pub key: Vec<u8>,
    /// What it carries, as [`Postings::iter`] reads it.
    pub payload: Vec<u8>,
}

impl Posting {
    /// A posting that carries `payload`.
    pub fn new(key: &[u8], payload: &impl serde::Serialize) -> Self {
        let payload = postcard::to_vec(payload).expect("a payload is plain data");
        Self { key: key.to_vec(), payload }
    }
}

/// One round of a search: what it must read to go on. Tables go by their place in the method's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// Every record of a table.
    All(usize),
    /// The records of these pictures, in rising order. Their neighbours may come too.
    Records(usize, Vec<u32>),
    /// The posting lists of these keys.
    Lists(usize, Vec<Vec<u8>>),
}

/// One table's records for a run of consecutive pictures.
pub struct Records<'a> {
    /// The number of the first picture.
    pub first: u32,
    /// The records, end to end.
    pub bytes: &'a [u8],
    /// Where each record ends in `bytes`, in rising order.
    pub ends: &'a [u32],
    /// Which pictures may match, by their number in the collection. `None` admits all.
    pub admitted: Option<&'a [bool]>,
}

impl<'a> Records<'a> {
    /// The number and the record of each picture that may match.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u32, &'a [u8])> + use<'a> {
        let (bytes, admitted) = (self.bytes, self.admitted);
        let mut start = 0;
        (self.first..).zip(self.ends).filter_map(move |(picture, &end)| {
            let record = &bytes[std::mem::replace(&mut start, end as usize)..end as usize];
            admitted.is_none_or(|admitted| admitted[picture as usize]).then_some((picture, record))
        })
    }
}

/// A posting list, or one of the consecutive pieces of a long one.
pub struct Postings<'a> {
    /// Whose list it is.
    pub key: &'a [u8],
    /// For each posting, how far its picture is past the one before, and then its payload.
    pub bytes: &'a [u8],
    /// How many pictures the collection has.
    pub pictures: u32,
    /// Which pictures may match, by their number in the collection. `None` admits all.
    pub admitted: Option<&'a [bool]>,
}

impl Postings<'_> {
    /// The picture and the payload of each posting that may match, in picture order.
    pub fn iter<T: DeserializeOwned>(&self) -> impl Iterator<Item = Result<(u32, T), Malformed>> {
        let (mut rest, mut picture) = (self.bytes, 0_u32);
        let all = std::iter::from_fn(move || {
            let bytes = Some(std::mem::take(&mut rest)).filter(|bytes| !bytes.is_empty())?;
            let Ok(((gap, payload), after)) = postcard::take_from_bytes::<(u32, T)>(bytes) else {
                return Some(Err(Malformed));
            };
            (rest, picture) = (after, picture.saturating_add(gap));
            Some(if picture < self.pictures { Ok((picture, payload)) } else { Err(Malformed) })
        });
        all.filter(|posting| match (posting, self.admitted) {
            (Ok((picture, _)), Some(admitted)) => admitted[*picture as usize],
            _ => true,
        })
    }
}
