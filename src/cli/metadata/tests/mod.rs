mod columns;
mod exports;
mod links;
mod text_files;
mod workbooks;

use clap::Parser;

use super::error::Cause;
use super::*;
use crate::index::Details;

/// The command line's options that concern the metadata.
#[derive(Parser)]
struct Options {
    #[arg(long, default_value = "")]
    metadata: String,
    #[command(flatten)]
    choices: Choices,
}

/// A collection's paths, and the options that go with its catalogue.
#[derive(Clone, Copy)]
struct Collection<'a> {
    paths: &'a [&'a str],
    left_out: &'a [&'a str],
    options: &'a [&'a str],
}

const ABC: Collection = Collection::of(&["a.jpg", "b.jpg", "c.jpg", "d.jpg"]);

impl<'a> Collection<'a> {
    const fn of(paths: &'a [&'a str]) -> Self {
        Self { paths, left_out: &[], options: &[] }
    }

    fn with(self, options: &'a [&'a str]) -> Self {
        Self { options, ..self }
    }

    fn try_read(self, file: impl AsRef<[u8]>) -> Result<Metadata, Fault> {
        let choices = Options::parse_from(["", "--metadata=x"].iter().chain(self.options)).choices;
        let sheets = parse(file.as_ref(), &Vec::from_iter(choices.names()))?;
        Metadata::new(
            &sheets,
            &Pictures::new(self.paths.to_vec(), self.left_out.to_vec()),
            &choices,
        )
    }

    /// What is said of each picture, and what had no effect.
    #[track_caller]
    fn read(self, file: impl AsRef<[u8]>) -> (Vec<Description>, Vec<String>) {
        let mut metadata = self.try_read(file).unwrap();
        let mut all =
            Vec::from_iter(self.paths.iter().map(|it| metadata.take(it).unwrap_or_default()));
        unify_spellings(&mut all);
        (
            all,
            metadata.unused().iter().map(|(place, unused)| format!("{place}: {unused}")).collect(),
        )
    }

    #[track_caller]
    fn details(self, file: impl AsRef<[u8]>) -> Vec<Details> {
        self.read(file).0.into_iter().map(|it| it.details).collect()
    }

    /// Joined by `|`.
    #[track_caller]
    fn titles(self, file: impl AsRef<[u8]>) -> String {
        Vec::from_iter(self.details(file).into_iter().map(|it| it.title.unwrap_or_default()))
            .join("|")
    }

    /// For each picture, the number of the first of its group, or `-`.
    #[track_caller]
    fn groups(self, file: impl AsRef<[u8]>) -> String {
        let all = self.details(file);
        let first = |details: &Details| {
            all.iter().position(|it| it.group.is_some() && it.group == details.group)
        };
        all.iter().map(|it| first(it).map_or("-".into(), |first| first.to_string())).collect()
    }

    #[track_caller]
    fn fault(self, file: impl AsRef<[u8]>) -> Fault {
        self.try_read(file).err().expect("a refusal")
    }

    #[track_caller]
    fn refuses(self, file: impl AsRef<[u8]>, expected: &str) {
        let message = self.fault(file).in_file(Path::new("items")).to_string();
        assert!(message.contains(expected), "{message}");
    }
}
