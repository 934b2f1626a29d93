//! The examples of `patchfind search`, where `--region` and `--negative` apply to the picture
//! before them. Clap's derive loses the order of arguments, so these are read by hand.

use std::fmt;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::cli::options::parse_region;
use crate::geometry::Rect;

/// The pictures on the command line, in order.
pub struct Examples(pub Vec<Given>);

/// One picture, and what follows it.
pub struct Given {
    pub named: Named,
    regions: Vec<Rect>,
    pub negative: bool,
}

pub enum Named {
    File(PathBuf),
    Indexed(String),
}

impl Given {
    /// Each of its regions, or the whole picture once if it has none.
    pub fn regions(&self) -> impl Iterator<Item = Option<Rect>> {
        self.regions.iter().copied().map(Some).chain(self.regions.is_empty().then_some(None))
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(file) => file.display().fmt(f),
            Self::Indexed(path) => path.fmt(f),
        }
    }
}

impl Args for Examples {
    fn augment_args(command: Command) -> Command {
        let repeated = |name| Arg::new(name).action(ArgAction::Append);
        command
            .arg(
                repeated("picture")
                    .value_name("PICTURE")
                    .value_parser(value_parser!(PathBuf))
                    .help("A picture to look for; several form one query"),
            )
            .arg(
                repeated("indexed")
                    .long("indexed")
                    .value_name("PATH")
                    .help("A picture of the collection to look for, by its path there"),
            )
            .arg(
                repeated("region")
                    .long("region")
                    .value_name("X,Y,W,H")
                    .allow_hyphen_values(true)
                    .value_parser(parse_region)
                    .help("A part of the picture before it, in pixels of the upright original"),
            )
            .arg(
                repeated("negative")
                    .long("negative")
                    .num_args(0)
                    .default_missing_value("")
                    .help("Matches should be unlike the picture before it"),
            )
            .group(
                ArgGroup::new("example")
                    .args(["picture", "indexed", "words"])
                    .multiple(true)
                    .required(true),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Examples {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let files = placed(matches, "picture").map(|(place, file)| (place, Named::File(file)));
        let paths = placed(matches, "indexed").map(|(place, path)| (place, Named::Indexed(path)));
        let mut named: Vec<_> = files.chain(paths).collect();
        named.sort_by_key(|&(place, _)| place);
        let (places, mut given): (Vec<_>, Vec<_>) = (named.into_iter())
            .map(|(place, named)| (place, Given { named, regions: Vec::new(), negative: false }))
            .unzip();

        let before = |place: usize, option: &str| {
            places.partition_point(|&picture| picture < place).checked_sub(1).ok_or_else(|| {
                let message = format!("{option} goes after the picture that it applies to");
                clap::Error::raw(ErrorKind::ArgumentConflict, message)
            })
        };
        for (place, region) in placed(matches, "region") {
            given[before(place, "--region")?].regions.push(region);
        }
        for (place, _) in placed::<String>(matches, "negative") {
            given[before(place, "--negative")?].negative = true;
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Each value of an argument, with its place on the command line.
fn placed<T: Clone + Send + Sync + 'static>(
    matches: &ArgMatches,
    name: &str,
) -> impl Iterator<Item = (usize, T)> {
    let places = matches.indices_of(name).into_iter().flatten();
    places.zip(matches.get_many::<T>(name).into_iter().flatten().cloned())
}
