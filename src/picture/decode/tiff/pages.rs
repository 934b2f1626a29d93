//! Which directories are pages, and which are only thumbnails, pyramid levels or masks.

use std::collections::BTreeSet;

use super::directory::{Directory, File};
use super::tag::Tag;
use crate::geometry::Size;
use crate::picture::decoder::Fault;

/// Flags of NewSubfileType.
const REDUCED: u32 = 1;
const PAGE: u32 = 2;
const MASK: u32 = 4;
/// A value of the older SubfileType.
const REDUCED_SUBFILE: u32 = 2;
/// Values of PhotometricInterpretation.
const TRANSPARENCY_MASK: u32 = 4;
const COLOUR_FILTER_ARRAY: u32 = 32803;
const LINEAR_RAW: u32 = 34892;
/// Those of Sony, Epson, Samsung, Nikon, Kodak and Pentax.
const RAW_COMPRESSIONS: [u32; 6] = [32767, 32769, 32770, 34713, 65000, 65535];
/// What Canon and Phase One write after the header.
const RAW_SIGNATURES: [&[u8]; 2] = [b"CR\x02\0", b"IIII\x43waR"];

/// The offset of each page's directory, and then the fault that hides any more. Never empty.
pub fn find(file: File) -> Result<Vec<Result<u64, Fault>>, Fault> {
    let mut walk = Walk { file, seen: BTreeSet::new(), unread: file.bytes.len(), found: vec![] };
    let outcome = walk.follow_chain();
    let is_signed_raw = RAW_SIGNATURES.iter().any(|raw| file.clipped(8, 8).starts_with(raw));
    if is_signed_raw || walk.found.iter().any(|(_, role)| *role == Role::CameraRaw) {
        return Err(Fault::Unsupported("camera raw".into()));
    }
    let playing =
        |role| walk.found.iter().filter(move |found| found.1 == role).map(|found| found.0);
    let mut pages = Vec::from_iter(playing(Role::Page));
    if pages.is_empty() {
        outcome.clone()?;
        // A level cut out of a pyramid keeps its mark, and is a copy of nothing in its new file.
        let most = playing(Role::Reduced).map(|copy| size(&copy).pixels()).max();
        pages.extend(playing(Role::Reduced).filter(|copy| Some(size(copy).pixels()) == most));
    }
    if pages.is_empty() {
        return Err(Fault::Corrupt("it holds no picture".into()));
    }
    let levels = unmarked_levels(&pages);
    pages.retain(|page| !levels.contains(&page.offset));
    Ok(pages.iter().map(|page| Ok(page.offset)).chain(outcome.err().map(Err)).collect())
}

/// Slide scanners and older programs leave the levels of a tiled pyramid unmarked. One page of half
/// the size may be chance, so it takes two in a row.
fn unmarked_levels(pages: &[Directory]) -> BTreeSet<u64> {
    let is_called_a_page = |page: &Directory| {
        page.hint(Tag::NewSubfileType).unwrap_or(0) & PAGE != 0 || page.has(Tag::PageNumber)
    };
    let tiled = pages.iter().filter(|page| page.has(Tag::TileWidth) && !is_called_a_page(page));
    (Vec::from_iter(tiled).chunk_by(|larger, next| is_level(size(larger), size(next))))
        .filter(|pyramid| pyramid.len() > 2)
        .flat_map(|pyramid| pyramid[1..].iter().map(|level| level.offset))
        .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Page,
    Reduced,
    Mask,
    CameraRaw,
}

impl Role {
    /// `None` for what is no picture at all.
    fn of(directory: &Directory) -> Option<Self> {
        let is = |tag, values: &[u32]| directory.hint(tag).is_some_and(|v| values.contains(&v));
        let flags = directory.hint(Tag::NewSubfileType).unwrap_or(0);
        let has_size = directory.has(Tag::ImageWidth);
        let is_exif_thumbnail = !has_size && directory.has(Tag::JpegInterchangeFormat);
        let is_reduced =
            flags & REDUCED != 0 || is(Tag::SubfileType, &[REDUCED_SUBFILE]) || is_exif_thumbnail;
        // A developed picture may have been given its raw file's metadata, DNGVersion included.
        if is(Tag::PhotometricInterpretation, &[COLOUR_FILTER_ARRAY, LINEAR_RAW])
            || is(Tag::Compression, &RAW_COMPRESSIONS)
            || directory.has(Tag::CfaPattern) && directory.hint(Tag::SamplesPerPixel) <= Some(1)
            || directory.has(Tag::DngVersion) && is_reduced
        {
            Some(Self::CameraRaw)
        } else if flags & MASK != 0 || is(Tag::PhotometricInterpretation, &[TRANSPARENCY_MASK]) {
            Some(Self::Mask)
        } else if is_reduced {
            Some(Self::Reduced)
        } else {
            has_size.then_some(Self::Page)
        }
    }
}

struct Walk<'a> {
    file: File<'a>,
    seen: BTreeSet<u64>,
    /// Directories do not overlap, so a walk that reads more than the file holds is lost.
    unread: usize,
    found: Vec<(Directory<'a>, Role)>,
}

impl<'a> Walk<'a> {
    fn follow_chain(&mut self) -> Result<(), Fault> {
        let mut offset = self.file.first_offset()?;
        // Some writers end the chain with the place where they would have put another page.
        let end = self.file.bytes.len() as u64;
        while offset != 0 && (offset != end || self.found.is_empty()) && self.seen.insert(offset) {
            let (directory, role) = self.read(offset)?;
            self.found.push((directory, role));
            let children = self.visit_children(&directory, role);
            // Under a page there are only its copies. Under a thumbnail may be the picture itself.
            if role != Role::Page {
                children?;
            }
            offset = directory.next;
        }
        Ok(())
    }

    fn visit_children(&mut self, parent: &Directory<'a>, parent_role: Role) -> Result<(), Fault> {
        let offsets = parent.field(Tag::SubIfds)?;
        self.spend(offsets.bytes)?;
        for offset in offsets.iter().filter(|&offset| offset != 0) {
            let (child, role) = self.read(offset)?;
            if (parent_role != Role::Page || role == Role::CameraRaw) && self.seen.insert(offset) {
                self.found.push((child, role));
            }
        }
        Ok(())
    }

    fn read(&mut self, offset: u64) -> Result<(Directory<'a>, Role), Fault> {
        let directory = self.file.directory(offset)?;
        self.spend(directory.entries)?;
        Ok((directory, Role::of(&directory).ok_or_else(broken_chain)?))
    }

    fn spend(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        self.unread = self.unread.checked_sub(bytes.len()).ok_or_else(broken_chain)?;
        Ok(())
    }
}

fn broken_chain() -> Fault {
    Fault::Corrupt("its chain of pages is broken".into())
}

fn size(directory: &Directory) -> Size {
    let side = |tag| directory.hint(tag).unwrap_or(0);
    Size::new(side(Tag::ImageWidth), side(Tag::ImageLength))
}

/// Whether `level` is `page` halved once or more, rounding either way.
fn is_level(page: Size, level: Size) -> bool {
    let is_halved =
        |full: u32, side, times: u32| (full >> times..=full.div_ceil(1 << times)).contains(&side);
    let fits = |n| is_halved(page.width, level.width, n) && is_halved(page.height, level.height, n);
    level != page && (1..u32::BITS).any(fits)
}
