//! Gives each column its role: the one that is asked for, or that its name or its cells suggest.

use rayon::prelude::*;

use super::choices::{Choices, Role};
use super::error::{Cause, Fault};
use super::headings::{HANDLES, LINKS, NAMES, PARENTS, TAGS, TITLES};
use super::items::{Items, Joins, could_join};
use super::link;
use super::picture_columns::{self, Evidence, PictureColumn};
use super::pictures::Pictures;
use super::reference::is_web_address;
use super::sheet::Sheet;
use crate::index::FieldKind;

/// The headings of a file that was written for patchfind.
const OWN: [&str; 5] = ["path", "title", "url", "tags", "image"];

pub struct Roles<'a> {
    /// Whether the file was written for patchfind, so that only the roles' own names count.
    pub is_own: bool,
    pub pictures: Vec<PictureColumn<'a>>,
    pub title: Option<usize>,
    pub url: Option<usize>,
    pub tags: Vec<usize>,
    pub image: Option<usize>,
    pub joins: Joins,
    pub items: Items,
    /// Those of the link's template, in its order.
    pub link: Vec<usize>,
    /// Each field has one column, or several of one name.
    pub fields: Vec<(Vec<usize>, FieldKind)>,
}

/// A sheet whose columns have been tried against the pictures.
struct Casting<'a, 'c> {
    sheet: &'a Sheet,
    choices: &'c Choices,
    is_own: bool,
    /// The columns that hold the names of files, and so nothing else.
    file_names: Vec<usize>,
}

impl<'a> Roles<'a> {
    pub fn assign(sheet: &'a Sheet, pictures: &Pictures, choices: &Choices) -> Result<Self, Fault> {
        let asked = choices.of(Role::Path).map(|names| all_named(sheet, &names)).transpose()?;
        let tried = asked.clone().unwrap_or_else(|| (0..sheet.keys.len()).collect());
        let tried = tried.into_par_iter().filter_map(|it| PictureColumn::of(sheet, it, pictures));
        let mut candidates: Vec<_> = tried.collect();
        let is_path = |candidate: &PictureColumn| sheet.keys[candidate.column] == OWN[0];
        candidates.retain(|it| it.is_usual || is_path(it) || asked.is_some());
        if candidates.is_empty() {
            let example = pictures.paths().first().copied().unwrap_or_default().into();
            let columns = sheet.listed(0..sheet.keys.len());
            return Err(sheet.fault(Cause::NoPictures { example, columns }));
        }

        let is_own = candidates.iter().any(is_path);
        if is_own && let Some(name) = OWN.iter().find(|name| sheet.columns(&[name]).len() > 1) {
            return Err(sheet.fault(Cause::RepeatedColumn(name.to_string())));
        }
        let of_files = candidates.iter().filter(|it| it.evidence == Evidence::FileName);
        let file_names = of_files.map(|it| it.column).collect();
        let casting = Casting { sheet, choices, is_own, file_names };
        let title = casting.title()?;
        let joins = casting.joins(title)?;
        let items = Items::new(sheet, joins, title);
        let pictures = match candidates.iter().position(is_path) {
            _ if asked.is_some() => candidates,
            Some(path) => beside_own(sheet, candidates.remove(path), candidates, &items),
            None => picture_columns::choose(sheet, candidates, &items, title.as_slice())?,
        };
        let (url, tags, image) = (casting.url()?, casting.tags()?, casting.image()?);
        let (link, fields) = (casting.link()?, casting.fields());
        Ok(Self { is_own, pictures, title, url, tags, image, joins, items, link, fields })
    }

    /// Each use, and the columns that have it.
    pub fn uses(&self) -> Vec<(&'static str, Vec<usize>)> {
        let fields = |wanted| {
            let of_kind = self.fields.iter().filter(move |(_, kind)| *kind == wanted);
            of_kind.flat_map(|(columns, _)| columns).copied().collect()
        };
        vec![
            ("path", self.pictures.iter().map(|it| it.column).collect()),
            ("title", Vec::from_iter(self.title)),
            ("url", self.url.into_iter().chain(self.link.clone()).collect()),
            ("tags", self.tags.clone()),
            ("image", Vec::from_iter(self.image)),
            ("item", self.joins.item.into_iter().chain(self.joins.parent).collect()),
            ("field", fields(FieldKind::Text)),
            ("facet", fields(FieldKind::Facet)),
        ]
    }
}

/// `path`, and any further column of file names that does not dispute it.
fn beside_own<'a>(
    sheet: &Sheet,
    path: PictureColumn<'a>,
    mut others: Vec<PictureColumn<'a>>,
    items: &Items,
) -> Vec<PictureColumn<'a>> {
    others.retain(|other| {
        other.evidence == Evidence::FileName
            && !OWN.contains(&&*sheet.keys[other.column])
            && !other.contradicts(&path, items)
    });
    others.insert(0, path);
    others
}

fn all_named(sheet: &Sheet, names: &[&str]) -> Result<Vec<usize>, Fault> {
    Ok(names.iter().map(|name| sheet.named(name)).collect::<Result<Vec<_>, _>>()?.concat())
}

impl Casting<'_, '_> {
    fn title(&self) -> Result<Option<usize>, Fault> {
        // As in `title_en`.
        let starts_so = |&column: &usize| {
            self.sheet.keys[column].strip_prefix("title").is_some_and(|it| it.len() <= 3)
        };
        let qualified = (0..self.sheet.keys.len()).filter(starts_so).collect();
        let [plain, longer] = TITLES.map(|keys| self.sheet.columns(keys));
        let other = self.sheet.columns(NAMES);
        self.one(Role::Title, [self.sheet.columns(&["title"]), plain, longer, qualified, other])
    }

    fn url(&self) -> Result<Option<usize>, Fault> {
        if self.choices.link.is_some() {
            return Ok(None);
        }
        let [mut plain, mut others] = LINKS.map(|keys| self.sheet.columns(keys));
        plain
            .retain(|&column| self.sheet.filled(column).any(|cell| link::first_in(cell).is_some()));
        others.retain(|&column| self.holds_addresses(column));
        self.one(Role::Url, [plain, others])
    }

    fn tags(&self) -> Result<Vec<usize>, Fault> {
        self.any(Role::Tags, [self.sheet.columns(TAGS)])
    }

    fn image(&self) -> Result<Option<usize>, Fault> {
        let mut columns = self.sheet.columns(&["image"]);
        columns.retain(|&column| self.sheet.filled(column).all(is_web_address));
        self.one(Role::Image, [columns])
    }

    fn joins(&self, title: Option<usize>) -> Result<Joins, Fault> {
        let parent = self.sheet.columns(PARENTS).first().copied();
        if self.choices.of(Role::Item).is_some() {
            let item = self.one(Role::Item, [])?;
            return Ok(Joins { item, parent: parent.filter(|_| parent == item) });
        }
        let handle = self.sheet.columns(HANDLES).first().copied().filter(|_| !self.is_own);
        let plain =
            self.sheet.columns(&["item"]).into_iter().find(|&it| could_join(self.sheet, it, title));
        Ok(Joins { item: handle.or(plain), parent })
    }

    fn link(&self) -> Result<Vec<usize>, Fault> {
        let names = self.choices.link.iter().flat_map(|template| template.columns());
        names.map(|name| Ok(self.sheet.named(name)?[0])).collect()
    }

    /// Those that this sheet has.
    fn fields(&self) -> Vec<(Vec<usize>, FieldKind)> {
        let mut fields: Vec<(Vec<usize>, FieldKind)> = Vec::new();
        for (name, kind) in self.choices.published() {
            let Ok(columns) = self.sheet.named(name) else { continue };
            fields.retain(|(others, _)| *others != columns);
            fields.push((columns, kind));
        }
        fields
    }

    /// The columns that are asked for, or else the first of the guesses that has any.
    fn any(
        &self,
        role: Role,
        guesses: impl IntoIterator<Item = Vec<usize>>,
    ) -> Result<Vec<usize>, Fault> {
        if let Some(names) = self.choices.of(role) {
            return all_named(self.sheet, &names);
        } else if self.is_own {
            return Ok(self.sheet.columns(&[&role.to_string()]));
        }
        let has_text = |&column: &usize| {
            !self.file_names.contains(&column) && self.sheet.filled(column).next().is_some()
        };
        let mut guesses =
            guesses.into_iter().map(|it| Vec::from_iter(it.into_iter().filter(has_text)));
        Ok(guesses.find(|columns| !columns.is_empty()).unwrap_or_default())
    }

    fn one(
        &self,
        role: Role,
        guesses: impl IntoIterator<Item = Vec<usize>>,
    ) -> Result<Option<usize>, Fault> {
        let heading = |column| self.sheet.header.cell(column);
        let cause = match self.any(role, guesses)?[..] {
            [] => return Ok(None),
            [column] => return Ok(Some(column)),
            [a, b, ..] if heading(a) == heading(b) => Cause::RepeatedColumn(heading(a).into()),
            ref all => Cause::AmbiguousColumn { role, columns: self.sheet.listed(all.to_vec()) },
        };
        Err(self.sheet.fault(cause))
    }

    fn holds_addresses(&self, column: usize) -> bool {
        2 * self.sheet.filled(column).filter(|cell| is_web_address(cell)).count()
            > self.sheet.filled(column).count()
    }
}
