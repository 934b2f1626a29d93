//! Where a build's pictures come from, and what is said of them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use crate::cli::folder::{Entry, Selection, Survey};
use crate::cli::iiif::Harvest;
use crate::cli::metadata::{Choices, Metadata, Pictures, Sheet, unify_spellings};
use crate::index::{Description, Details, FieldKind};

pub struct Source {
    /// What messages call it.
    pub name: String,
    pub survey: Survey,
    /// By path.
    pub descriptions: HashMap<String, Description>,
    /// Its rows go before the descriptions.
    pub metadata: Option<Metadata>,
    /// A server that was given up, and why.
    pub outage: Option<String>,
}

impl Source {
    /// The pictures of a folder, which may hold the site.
    pub fn folder(folder: &Path, selection: &Selection, site: &Path) -> Result<Self> {
        let survey = Survey::of(folder, selection, Some(site))?;
        let name = folder.display().to_string();
        Ok(Self { name, survey, descriptions: HashMap::new(), metadata: None, outage: None })
    }

    pub fn harvested(name: String, Harvest { survey, descriptions, outage, .. }: Harvest) -> Self {
        Self { name, survey, descriptions, metadata: None, outage }
    }

    /// Matches the sheets of a metadata `file` with the pictures.
    pub fn describe_by(&mut self, file: &Path, sheets: &[Sheet], choices: &Choices) -> Result<()> {
        let paths = self.survey.files.iter().map(|file| file.path.as_str()).collect();
        let metadata =
            Metadata::new(sheets, &Pictures::new(paths, self.survey.left_out().collect()), choices);
        self.metadata = Some(metadata.map_err(|fault| fault.in_file(file))?);
        Ok(())
    }

    /// A description for each of the pictures that could be read.
    pub fn describe<'a>(&mut self, pictures: impl Iterator<Item = &'a Entry>) -> Vec<Description> {
        let mut descriptions = Vec::from_iter(pictures.map(|entry| {
            let own = self.description(&entry.path);
            // A later page has its file's, but for the hosted copy of the first.
            let inherited = || {
                let (file, _) = entry.path.rsplit_once('#').filter(|_| entry.page > 0)?;
                let Description { details, fields } = self.description(file)?;
                Some(Description { details: Details { image: None, ..details }, fields })
            };
            own.or_else(inherited).unwrap_or_default()
        }));
        unify_spellings(&mut descriptions);
        descriptions
    }

    fn description(&mut self, path: &str) -> Option<Description> {
        let given = self.descriptions.get(path).cloned();
        let Some(mut row) = self.metadata.as_mut().and_then(|it| it.take(path)) else {
            return given;
        };
        let Description { details, fields } = given.unwrap_or_default();
        row.details.title = row.details.title.or(details.title);
        row.details.group = row.details.group.or(details.group);
        row.details.url = row.details.url.or(details.url);
        row.fields.extend(fields.into_iter().filter(|field| field.kind == FieldKind::Credit));
        Some(row)
    }
}
