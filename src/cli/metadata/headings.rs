//! The names that catalogues and shops give their columns, each as a [`key`].

use crate::index::caseless;

/// In order of preference.
pub const TITLES: [&[&str]; 2] = [
    &["title", "dctitle", "dctermstitle", "dublincoretitle", "titel", "titre", "titulo", "titolo"],
    &["objecttitle", "itemtitle", "producttitle", "productname", "posttitle"],
];
/// These stand for a title where there is none, as in WooCommerce.
pub const NAMES: &[&str] = &["name", "caption", "label"];
pub const LINKS: [&[&str]; 2] =
    [&["url"], &["link", "permalink", "producturl", "itemurl", "pageurl", "referenceurl"]];
pub const TAGS: &[&str] = &["tags", "tag"];

/// Shopify's, in its older and its newer exports.
pub const HANDLES: &[&str] = &["handle", "urlhandle"];
/// WooCommerce's and CollectionBuilder's, and the columns that those refer to.
pub const PARENTS: &[&str] = &["parent", "parentid", "parentsku"];
pub const IDENTIFIERS: &[&str] = &["sku", "objectid", "id"];

/// One that only WooCommerce has.
pub const OF_WOOCOMMERCE: &[&str] = &["regularprice"];

/// Others that mark a row as the header.
const USUAL: &[&str] = &[
    "path",
    "file",
    "filename",
    "image",
    "images",
    "item",
    "description",
    "identifier",
    "type",
    "date",
];

/// The ends of the names of columns in which commas part values. Elsewhere they are in places,
/// dates and people's names.
const LIST_ENDINGS: [&str; 5] = ["tags", "keywords", "categories", "brands", "values"];

/// One spelling for `Image Src`, `image_src` and `imageSrc`.
pub fn key(heading: &str) -> String {
    caseless(heading).replace(|letter: char| !letter.is_alphanumeric(), "")
}

pub fn is_known(key: &str) -> bool {
    let lists =
        TITLES.into_iter().chain(LINKS).chain([NAMES, TAGS, HANDLES, PARENTS, IDENTIFIERS, USUAL]);
    lists.flatten().any(|&known| known == key)
}

pub fn is_list(key: &str) -> bool {
    LIST_ENDINGS.iter().any(|ending| key.ends_with(ending))
}
