//! Gives each image of a manifest its path and its description.

use anyhow::{Result, ensure};
use url::Url;

use super::crawl::Volume;
use super::document::{About, Canvas, Image};
use crate::cli::metadata::{Choices, checked_link, heading_key};
use crate::cli::text::listed;
use crate::index::{Description, Details, Field, FieldKind, Hash};

/// A manifest of a collection with up to so many images shows one object from several sides. A
/// longer one is a book or an album, whose pages are results of their own.
const MOST_VIEWS: usize = 6;

/// One picture, before it is fetched.
pub struct Scan<'a> {
    pub path: String,
    pub image: &'a Image,
    /// The address of its manifest.
    pub base: Option<&'a Url>,
    pub description: Description,
}

/// The pictures of a manifest, numbered as its canvases are.
pub fn of<'a>(volume: &'a Volume, choices: &Choices) -> Vec<Scan<'a>> {
    let Volume { folder, about, canvases, .. } = volume;
    let images: usize = canvases.iter().map(|canvas| canvas.images.len()).sum();
    let is_one_object = !folder.is_empty() && images <= MOST_VIEWS;
    let digits = canvases.len().to_string().len().max(4);
    let mut scans = Vec::new();
    for (number, canvas) in (1..).zip(canvases) {
        for (place, image) in (1..).zip(&canvas.images) {
            let name = if place == 1 {
                format!("{number:0digits$}")
            } else {
                format!("{number:0digits$}-{place}")
            };
            let path = if folder.is_empty() {
                format!("{name}.jpg")
            } else {
                format!("{folder}/{name}.jpg")
            };
            let link = canvas.about.homepage.as_ref().or(about.homepage.as_ref());
            let url = link.and_then(|link| checked_link(link.clone()).ok()?);
            let details = Details {
                title: title(about, canvas, images),
                // A page has a group too, as pictures that share a link would be one result.
                group: Some(Hash::of(if is_one_object { folder } else { &path }.as_bytes())),
                url,
                ..Details::default()
            };
            let mut fields = chosen_fields([&canvas.about, about], choices);
            for credit in image.credits.iter().chain(&canvas.about.credits).chain(&about.credits) {
                if !fields.contains(credit) {
                    fields.push(credit.clone());
                }
            }
            let description = Description { details, fields };
            scans.push(Scan { path, image, base: volume.address.as_ref(), description });
        }
    }
    scans
}

/// Fails on a `--field` or a `--facet` that is no label of any manifest's metadata.
pub fn check_choices(volumes: &[Volume], choices: &Choices) -> Result<()> {
    let all = volumes
        .iter()
        .flat_map(|it| it.canvases.iter().map(|canvas| &canvas.about).chain([&it.about]));
    let labels = std::collections::BTreeSet::from_iter(
        all.flat_map(|it| &it.metadata).map(|(label, _)| &**label),
    );
    for (name, _) in choices.published() {
        ensure!(
            labels.iter().any(|label| heading_key(label) == heading_key(name)),
            "no metadata is labelled `{name}`; there is {}",
            if labels.is_empty() { "none".into() } else { listed(labels.iter().copied().take(50)) }
        );
    }
    Ok(())
}

/// A canvas's label alone, such as `f. 12r`, does not say what it is of.
fn title(manifest: &About, canvas: &Canvas, images: usize) -> Option<String> {
    match (&manifest.label, &canvas.about.label) {
        (Some(whole), Some(part)) if part.contains(whole) => Some(part.clone()),
        (Some(whole), Some(part)) if images > 1 => Some(format!("{whole}: {part}")),
        (whole, part) => whole.clone().or_else(|| part.clone()),
    }
}

fn chosen_fields(sources: [&About; 2], choices: &Choices) -> Vec<Field> {
    let field = |(name, kind): (&str, FieldKind)| {
        let (key, pairs) = (heading_key(name), sources.iter().flat_map(|about| &about.metadata));
        let values =
            pairs.filter(|(label, _)| heading_key(label) == key).flat_map(|it| it.1.clone());
        Some(Field { name: name.into(), values: values.collect(), kind })
            .filter(|it| !it.values.is_empty())
    };
    choices.published().filter_map(field).collect()
}
