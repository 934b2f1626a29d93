//! Which links may be published, and how are they made from a row?

use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::error::Cause;
use super::reference::{is_picture_name, is_web_address};

/// All but what RFC 3986 calls unreserved.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The endings of a name that is a script, after which a path may go on, and of other files.
const SCRIPTS: [&str; 6] = ["asp", "aspx", "cfm", "cgi", "jsp", "php"];
const DOCUMENTS: &str =
    "csv doc docx epub htm html json md mp3 mp4 pdf shtml svg txt xhtml xml zip";

/// Passes an http(s) or relative link. A blank cell is no link.
pub fn checked(link: String) -> Result<Option<String>, Cause> {
    // Browsers drop control characters before they look for a scheme, and read `\` as `/`.
    let as_read = link.replace('\\', "/").to_ascii_lowercase();
    let is_network_drive = link.starts_with(r"\\");
    if is_network_drive || link.contains(char::is_control) {
        return Err(Cause::ForbiddenLink(link));
    }
    let absolute =
        ["https://", "http://", "//"].iter().find_map(|start| as_read.strip_prefix(start));
    let first = absolute.unwrap_or(&as_read).split(['/', '?', '#']).next().unwrap_or_default();
    match absolute {
        Some(_) if first.is_empty() || first.contains([' ', '<', '>']) => {
            Err(Cause::ForbiddenLink(link))
        }
        None if is_host(first, as_read[first.len()..].starts_with('/')) => {
            Err(Cause::BareHost(link))
        }
        None if first.contains(':') => Err(Cause::ForbiddenLink(link)),
        _ => Ok((!link.is_empty()).then_some(link)),
    }
}

/// The first link in a cell of an export, which may list several, or say `n/a` or `see the card`.
pub fn first_in(cell: &str) -> Option<&str> {
    let first = cell.split(['|', '^', '\n']).next()?.trim();
    let end = [" http://", " https://", ",http", ";http"]
        .iter()
        .filter_map(|next| first.find(next))
        .min();
    let first = first[..end.unwrap_or(first.len())].trim_end_matches([',', ';']);
    let is_path = first.len() > 4 && first.contains(['/', '.', '?']) && !first.contains(' ');
    (is_web_address(first) || is_path).then_some(first)
}

/// Whether the first name of a link without a scheme is most likely meant as a host, as in
/// `example.com/tiles`. A browser would take that for a file or a folder of the site.
fn is_host(first: &str, is_folder: bool) -> bool {
    let name = first.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = name.map_or(first, |(name, _)| name);
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_document = is_picture_name(name) || DOCUMENTS.split(' ').any(|it| it == ending);
    let is_domain = ending.len() > 1
        && ending.chars().all(char::is_alphabetic)
        && !SCRIPTS.contains(&ending)
        && (is_folder || !is_document);
    let is_address = name == "localhost" || name.parse::<std::net::Ipv4Addr>().is_ok();
    !name.contains([':', ' ']) && (name.starts_with("www.") || is_domain || is_address)
}

/// A link with the names of columns in braces.
#[derive(Clone, Debug)]
pub struct Template {
    /// Text and names by turns, with text at either end.
    parts: Vec<String>,
}

impl Template {
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().skip(1).step_by(2).map(|name| name.trim())
    }

    /// The link with these values, one for each of the columns, unless one is blank.
    pub fn fill<'a>(&self, values: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let mut link = self.parts[0].clone();
        for (value, text) in values.into_iter().zip(self.parts.iter().skip(2).step_by(2)) {
            link.extend(utf8_percent_encode(Some(value).filter(|it| !it.is_empty())?, ENCODED));
            link.push_str(text);
        }
        Some(link)
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let braces: String = text.matches(['{', '}']).collect();
        if braces.is_empty() || braces != "{}".repeat(braces.len() / 2) {
            return Err("put the name of a column in braces, as in items/{objectid}.html".into());
        }
        let template = Self { parts: text.split(['{', '}']).map(str::to_owned).collect() };
        let example = template.fill(template.columns().map(|_| "1")).unwrap_or_default();
        checked(example).map(|_| template).map_err(|cause| cause.to_string())
    }
}
