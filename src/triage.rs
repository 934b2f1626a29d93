//! Which of a folder's files are its pictures, and what are the others?
//!
//! The command line and the page both go by these rules. A path is relative to the folder, with `/`.

use crate::index::Hash;
use crate::picture::{EXTENSIONS, Format, Pointer};

/// How many of a file's first bytes [`Kind::by_content`] needs.
pub const SIGNATURE_BYTES: usize = 256;

/// What systems leave beside pictures, apart from names that start with a dot.
const LITTER: &str = "@eadir/__macosx/thumbs.db/desktop.ini/$recycle.bin/#recycle/#snapshot/\
    @recycle/@recently-snapshot/~snapshot/recycler/network trash folder/lost+found/\
    system volume information";

/// What editors add to the name of a file's earlier state.
const BACKUP_MARKS: &str = "bak/backup/bck/bkp/orig";
/// These mark a backup only after a name that is whole, as `St.Mary.old.jpg` is none.
const LATE_BACKUP_MARKS: &str = "old/original/save/tmp";

/// The extensions of what may hold a picture, but is not read.
const OTHER_EXTENSIONS: [(Kind, &str); 6] = [
    (
        Kind::CameraRaw,
        "3fr/arw/cr2/cr3/crw/dcr/dng/erf/fff/gpr/iiq/kdc/mef/mos/mrw/nef/nrw/orf/pef/raf/raw/rw2/\
         rwl/sr2/srf/srw/x3f",
    ),
    (Kind::Psd, "psb/psd"),
    (Kind::Pdf, "pdf"),
    (Kind::Svg, "svg/svgz"),
    (Kind::Video, "3gp/avi/flv/m2ts/m4v/mkv/mov/mp4/mpeg/mpg/mts/mxf/ogv/webm/wmv"),
    (
        Kind::OtherPicture,
        "afphoto/ai/cdr/dcm/dds/djvu/dpx/emf/eps/exr/fits/hdr/icns/ico/jxr/kra/ora/pcd/pct/pcx/\
         pict/qoi/sid/tga/wmf/xcf",
    ),
];

/// What a file is to a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It is indexed, or else named with the cause.
    Picture,
    /// Most are TIFF inside, where a reader of TIFF finds only a thumbnail.
    CameraRaw,
    /// A Photoshop document.
    Psd,
    /// A PDF document.
    Pdf,
    /// A drawing.
    Svg,
    /// A film.
    Video,
    /// A picture in another format that is not read.
    OtherPicture,
    /// It stands for a file that has not been fetched, and whose name tells nothing.
    Pointer(Pointer),
    /// An earlier state of a file, which may show what was cropped or blurred out.
    Backup,
    /// Its name, or a folder's above it, starts with a dot or is a system's own.
    Hidden,
    /// A build wrote it.
    Site,
    /// Anything else.
    Other,
}

impl Kind {
    /// The kind of a file, if its path settles that.
    pub fn by_path(path: &str) -> Option<Self> {
        let name = name_of(path);
        if is_hidden(path) {
            Some(Self::Hidden)
        } else if Hash::in_name(path).is_some() {
            Some(Self::Site)
        } else if is_backup(&name) || path.split('/').rev().skip(1).any(holds_backups) {
            Some(Self::Backup)
        } else {
            Self::by_extension(&name).filter(|&kind| kind == Self::Picture)
        }
    }

    /// The kind of any other file, from its first bytes and its extension.
    pub fn by_content(path: &str, start: &[u8]) -> Self {
        match (Format::of(start), Self::by_extension(&name_of(path))) {
            (Some(Format::Tiff), Some(Self::CameraRaw)) => Self::CameraRaw,
            (Some(_), _) => Self::Picture,
            (None, Some(kind)) => kind,
            (None, None) => Pointer::of(start).map_or_else(|| by_signature(start), Self::Pointer),
        }
    }

    fn by_extension(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        if EXTENSIONS.contains(&extension) {
            return Some(Self::Picture);
        }
        OTHER_EXTENSIONS.iter().find(|(_, list)| lists(list, extension)).map(|&(kind, _)| kind)
    }

    /// Its name in a summary, where it follows a number.
    pub fn label(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::CameraRaw => "camera raw",
            Self::Psd => "PSD",
            Self::Pdf => "PDF",
            Self::Svg => "SVG",
            Self::Video => "video",
            Self::OtherPicture => "in another picture format",
            Self::Pointer(pointer) => pointer.name(),
            Self::Backup => "backup",
            Self::Hidden => "hidden",
            Self::Site => "of a site",
            Self::Other => "other",
        }
    }
}

/// Whether this file or folder, or a folder above it, is hidden or a system's own.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') || lists(LITTER, name))
}

/// Tells `a.jpg~`, `a~.jpg`, `#a.jpg#`, `a.bak.jpg`, `a.jpg_original`, `a.bak` and `a.jpg.old.2`.
fn is_backup(name: &str) -> bool {
    let (_, suffixes) = name.split_once('.').unwrap_or_default();
    // What follows a picture's extension, or stands in place of any that is known.
    let late = match suffixes.split_once('.') {
        _ if Kind::by_extension(name).is_none() => suffixes,
        Some((extension, rest)) if EXTENSIONS.contains(&extension) => rest,
        _ => "",
    };
    let words = late.split(['.', '_', '-']);
    let mut words = words.filter_map(|word| word.split(|c: char| !c.is_ascii_lowercase()).next());
    name.ends_with('~')
        || name.contains("~.")
        || late.contains('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || suffixes.split('.').any(|suffix| lists(BACKUP_MARKS, suffix))
        || words.any(|word| lists(BACKUP_MARKS, word) || lists(LATE_BACKUP_MARKS, word))
}

/// Tells the folders `scans.bak` and `scans~`, and the one where ACDSee keeps what it has edited.
fn holds_backups(folder: &str) -> bool {
    folder.ends_with('~')
        || folder == "[Originals]"
        || folder.rsplit_once('.').is_some_and(|(_, suffix)| lists(BACKUP_MARKS, suffix))
}

fn by_signature(start: &[u8]) -> Kind {
    match start {
        [b'%', b'P', b'D', b'F', ..] => Kind::Pdf,
        [b'8', b'B', b'P', b'S', ..] => Kind::Psd,
        [b'I', b'I', b'R' | b'U', b'O' | b'S' | 0, ..]
        | [b'F', b'U', b'J', b'I', b'F', b'I', b'L', b'M', ..]
        | [_, _, _, _, b'f', b't', b'y', b'p', b'c', b'r', b'x', ..] => Kind::CameraRaw,
        [_, _, _, _, b'f', b't', b'y', b'p', b'M', b'4', b'A', ..] => Kind::Other,
        [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0x1A, 0x45, 0xDF, 0xA3, ..] => Kind::Video,
        [b'<', ..] if start.windows(4).any(|tag| tag == b"<svg") => Kind::Svg,
        _ => Kind::Other,
    }
}

/// The last part of a path, in lower case.
fn name_of(path: &str) -> String {
    path.rsplit_once('/').map_or(path, |(_, name)| name).to_ascii_lowercase()
}

/// The lists here are strings, divided by `/`, because a slice of strings takes twice the download.
fn lists(list: &str, name: &str) -> bool {
    list.split('/').any(|listed| listed.eq_ignore_ascii_case(name))
}

/// The path of a file's page, counted from 0: `book.tif`, `book.tif#2`, `book.tif#3`.
pub fn page_path(file: &str, page: usize) -> String {
    if page == 0 { file.to_owned() } else { format!("{file}#{}", page + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JPEG: &[u8] = b"\xFF\xD8\xFF\xE0";

    fn kind(path: &str, start: &[u8]) -> Kind {
        Kind::by_path(path).unwrap_or_else(|| Kind::by_content(path, start))
    }

    #[test]
    fn backups_are_told_from_pictures_with_like_names() {
        let backups = "a.jpg~ a.jpg.~2~ #a.jpg# a.JPG_original a.bak a.jpg.BAK a.jpg.bak2 a.bak.jpg \
            a.jpg.old.1 a.jpg.orig a.jpg_exiftool_tmp a.jpg-backup a.orig.jpg \
            a.jpg.old.jpg a~.jpg a.jpg~1 scans.BAK/x/a.jpg [Originals]/a.jpg";
        for name in backups.split(' ') {
            assert_eq!(kind(name, JPEG), Kind::Backup, "{name}");
        }
        let pictures = "a_original.jpg|IMG~2.jpg|bak.jpg|old|St. Mary old church|v1.old/a|\
            a.original.jpg|a.jpg.1|a.jpg_large|#1.jpg|a.baker";
        for name in pictures.split('|') {
            assert_eq!(kind(name, JPEG), Kind::Picture, "{name}");
        }
    }

    #[test]
    fn file_servers_snapshots_and_bins_are_hidden() {
        for folder in ["@Recently-Snapshot", "~snapshot", "#snapshot", "RECYCLER", "$RECYCLE.BIN"] {
            assert_eq!(kind(&format!("{folder}/private/a.jpg"), JPEG), Kind::Hidden);
        }
    }

    #[test]
    fn content_counts_before_an_extension_except_in_camera_raw() {
        for (path, start, expected) in [
            ("a.pdf", JPEG, Kind::Picture),
            ("a.NEF", b"MM\0*", Kind::CameraRaw),
            ("a.HIF", b"", Kind::Picture),
            ("a.mov", b"", Kind::Video),
            ("scan", b"%PDF-1.7", Kind::Pdf),
            ("scan", b"8BPS", Kind::Psd),
            ("scan", b"\0\0\0\x18ftypcrx \0\0\0\x01", Kind::CameraRaw),
            ("scan", b"\0\0\0\x18ftypisom\0\0\0\x01", Kind::Video),
            ("scan", b"<?xml version='1.0'?><svg>", Kind::Svg),
            ("notes.txt", b"words", Kind::Other),
        ] {
            assert_eq!(kind(path, start), expected, "{path}");
        }
    }

    #[test]
    fn the_file_chooser_offers_every_format() {
        let chooser = include_str!("../www/ui/file-button.js");
        let known_to_all = ["jpg", "jpeg", "png", "webp", "gif", "bmp"];
        for extension in EXTENSIONS.iter().filter(|extension| !known_to_all.contains(extension)) {
            assert!(
                chooser.split([',', '"']).any(|it| it == format!(".{extension}")),
                "{extension}"
            );
        }
    }

    #[test]
    fn a_preview_is_known_by_its_path_alone() {
        for path in ["previews/a/a123456789abcdef.jpg", "x/previews/a/a123456789abcdef.webp"] {
            assert_eq!(kind(path, JPEG), Kind::Site);
        }
        for path in
            ["previews/a/abc.jpg", "previews/b/a123456789abcdef.jpg", "a123456789abcdef.jpg"]
        {
            assert_eq!(kind(path, JPEG), Kind::Picture);
        }
    }
}
