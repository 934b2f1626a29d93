//! Finds the columns that name the pictures, by what they hold.

use std::collections::{HashMap, HashSet};

use super::choices::Role;
use super::error::{Cause, Fault};
use super::items::Items;
use super::names::name_of;
use super::pictures::{Mention, Pictures};
use super::reference::is_picture_name;
use super::sheet::Sheet;

/// How surely a name that fits a picture was meant for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A count or a position may be `12` too.
    Number,
    Word,
    FileName,
}

/// A column that names at least one picture.
pub struct PictureColumn<'a> {
    pub column: usize,
    /// The names in each row's cell.
    pub mentions: Vec<Vec<Mention<'a>>>,
    pub evidence: Evidence,
    /// Whether more than a stray cell does.
    pub is_usual: bool,
}

impl<'a> PictureColumn<'a> {
    pub fn of(sheet: &'a Sheet, column: usize, pictures: &Pictures) -> Option<Self> {
        let cells = sheet.rows.iter().map(|row| pictures.mentions(row.cell(column)));
        let mut mentions = Vec::from_iter(cells);
        // Where the column's folders are the collection's, another folder means another picture.
        let mut found = mentions.iter().flatten().filter_map(|it| it.found.as_ref());
        if found.any(|found| found.closeness.is_in_place && found.closeness.folders > 0) {
            for mention in mentions.iter_mut().flatten() {
                mention.found.take_if(|found| !found.closeness.is_in_place);
            }
        }

        let cells = || mentions.iter().filter(|cell| !cell.is_empty());
        let fitting =
            Vec::from_iter(cells().filter_map(|cell| cell.iter().find(|it| it.found.is_some())));
        let mut evidence = Vec::from_iter(fitting.iter().map(|mention| match mention.text {
            text if is_picture_name(text) => Evidence::FileName,
            text if name_of(text.trim_end_matches('/')).parse::<u64>().is_ok() => Evidence::Number,
            _ => Evidence::Word,
        }));
        evidence.sort_unstable();
        let evidence = *evidence.get(evidence.len() / 2)?;
        let is_usual = 2 * fitting.len() >= cells().count().min(pictures.paths().len())
            || holds_file_names(sheet, column);
        Some(Self { column, mentions, evidence, is_usual })
    }

    /// Each picture that it names, and the item that names it.
    fn claims(&self, items: &Items) -> HashSet<(&str, usize)> {
        let rows = self.mentions.iter().enumerate().flat_map(|(row, cell)| {
            let paths = cell.iter().flat_map(|mention| &mention.found).flat_map(|it| &it.paths);
            paths.map(move |path| (path.as_str(), items.head_of(row)))
        });
        rows.collect()
    }

    fn pictures(&self, items: &Items) -> HashSet<&str> {
        self.claims(items).into_iter().map(|(path, _)| path).collect()
    }

    /// Whether it gives most of its pictures to several items each, as it would a brand's logo.
    fn repeats_itself(&self, items: &Items) -> bool {
        2 * self.pictures(items).len() <= self.claims(items).len()
    }

    /// Whether the two give most of the pictures of either to different items.
    pub fn contradicts(&self, other: &Self, items: &Items) -> bool {
        let (own, others) = (self.claims(items), other.claims(items));
        let owners: HashMap<_, _> = others.iter().copied().collect();
        let disputed = own.difference(&others).filter(|(path, _)| owners.contains_key(path));
        2 * disputed.count() > own.len().min(others.len())
    }
}

/// Keeps those of the candidates, which are at least one, that are meant to name pictures.
pub fn choose<'a>(
    sheet: &Sheet,
    mut candidates: Vec<PictureColumn<'a>>,
    items: &Items,
    titles: &[usize],
) -> Result<Vec<PictureColumn<'a>>, Fault> {
    let surest = candidates.iter().map(|it| it.evidence).max().unwrap_or(Evidence::Number);
    let size = |candidate: &PictureColumn| candidate.pictures(items).len();
    let sizes = candidates.iter().filter(|it| it.evidence == surest).map(size);
    let largest = sizes.max().unwrap_or(0);
    candidates.retain(|candidate| match (candidate.evidence, surest) {
        (Evidence::FileName, _) => true,
        (Evidence::Word, Evidence::FileName) => size(candidate) > 2 * largest,
        (evidence, surest) => evidence == surest && 2 * size(candidate) >= largest,
    });
    prefer(&mut candidates, |it| !titles.contains(&it.column));
    prefer(&mut candidates, |it| !it.repeats_itself(items));

    let chosen = || sheet.listed(candidates.iter().map(|it| it.column));
    let disagree = |[a, b]: [&PictureColumn; 2]| match surest {
        Evidence::Number => a.claims(items) != b.claims(items),
        Evidence::Word | Evidence::FileName => a.contradicts(b, items),
    };
    let mut pairs = candidates
        .iter()
        .enumerate()
        .flat_map(|(place, a)| candidates[..place].iter().map(move |b| [a, b]));
    if pairs.any(disagree) {
        return Err(sheet.fault(Cause::AmbiguousColumn { role: Role::Path, columns: chosen() }));
    }
    let is_doubtful = surest == Evidence::Number
        || surest == Evidence::Word && titles.contains(&candidates[0].column);
    if is_doubtful
        && let Some(rival) = (0..sheet.keys.len()).find(|&column| holds_file_names(sheet, column))
    {
        return Err(
            sheet.fault(Cause::Coincidence { fitting: chosen(), names: sheet.listed([rival]) })
        );
    }
    Ok(candidates)
}

/// Keeps those that pass a test, unless none does.
fn prefer<T>(all: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if all.iter().any(&test) {
        all.retain(test);
    }
}

fn holds_file_names(sheet: &Sheet, column: usize) -> bool {
    2 * sheet.filled(column).filter(|cell| is_picture_name(cell)).count()
        > sheet.filled(column).count()
}
