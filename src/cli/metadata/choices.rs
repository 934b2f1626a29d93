//! What the publisher says on the command line about the columns.

use std::fmt;

use clap::{Args, ValueEnum};

use super::link::Template;
use crate::index::FieldKind;

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Role {
    Path,
    Title,
    Url,
    Tags,
    Image,
    Item,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no role is skipped").get_name())
    }
}

#[derive(Args, Default)]
pub struct Choices {
    /// Give a column a role: path, title, url, tags, image or item; may be repeated
    #[arg(long = "column", value_name = "ROLE=NAME", value_parser = role_and_name)]
    #[arg(requires = "metadata")]
    pub columns: Vec<(Role, String)>,
    /// Make each link from columns, as in items/{objectid}.html
    #[arg(long, value_name = "TEMPLATE", requires = "metadata")]
    pub link: Option<Template>,
    /// Publish a further column, to show and to search; may be repeated
    #[arg(long = "field", value_name = "NAME")]
    pub fields: Vec<String>,
    /// Publish a further column, and filter by it too; may be repeated
    #[arg(long = "facet", value_name = "NAME")]
    pub facets: Vec<String>,
}

impl Choices {
    /// The names that are given for a role, if any is. An empty one says that no column has it.
    pub fn of(&self, role: Role) -> Option<Vec<&str>> {
        let given: Vec<_> = self.columns.iter().filter(|(its, _)| *its == role).collect();
        let names = given.iter().map(|(_, name)| name.as_str()).filter(|name| !name.is_empty());
        (!given.is_empty()).then(|| names.collect())
    }

    /// The names of the further columns to publish.
    pub fn published(&self) -> impl Iterator<Item = (&str, FieldKind)> {
        let fields = self.fields.iter().map(|name| (name.as_str(), FieldKind::Text));
        fields.chain(self.facets.iter().map(|name| (name.as_str(), FieldKind::Facet)))
    }

    /// The name of each column that is mentioned.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let given = self.columns.iter().map(|(_, name)| name.as_str());
        let given = given.chain(self.published().map(|(name, _)| name));
        given.chain(self.link.iter().flat_map(Template::columns))
    }
}

fn role_and_name(text: &str) -> Result<(Role, String), &'static str> {
    let (role, name) = text.split_once('=').ok_or("write it as in title=Caption")?;
    let role = Role::from_str(role.trim(), true);
    Ok((role.or(Err("the roles are path, title, url, tags, image and item"))?, name.trim().into()))
}
