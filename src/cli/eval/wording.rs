//! What is said of a trial: what it measures, what may mislead, and why it is refused.

use anyhow::{Error, anyhow};
use indicatif::HumanCount;

use crate::cli::terminal::counted;
use crate::eval::classes::{Caveat, ClassTrial, Refusal};
use crate::eval::crops::CropTrial;

/// One line on what is measured.
pub fn class_headline(trial: &ClassTrial) -> String {
    format!(
        "{} in {} classes, {} of them as queries; a query {} as its own match.",
        counted(trial.pictures(), "picture"),
        trial.classes.len(),
        HumanCount(trial.queries.len() as u64),
        if trial.leave_one_out { "does not count" } else { "counts" }
    )
}

/// One line on what is measured.
pub fn crop_headline(trial: &CropTrial, pictures: usize) -> String {
    let treatment = if trial.untouched { "untouched" } else { "rescaled and recompressed" };
    let [least, most] = [trial.sides.start(), trial.sides.end()].map(|share| 100.0 * share);
    let (crops, pictures) = (counted(trial.count, "crop"), counted(pictures, "picture"));
    format!("{crops} of {pictures}: {least:.0} to {most:.0}% of each side, {treatment}.")
}

/// One line on what is measured.
pub fn photo_headline(photos: usize, pictures: usize) -> String {
    format!("{}, sought among {}.", counted(photos, "photo"), counted(pictures, "picture"))
}

/// A line for each of the trial's caveats.
pub fn caveats(trial: &ClassTrial) -> impl Iterator<Item = String> {
    trial.caveats().map(|caveat| match caveat {
        Caveat::LonePicture { class } => {
            format!("`{class}` has one picture, which can be matched but is not a query.")
        }
        Caveat::FewAnswers { class, answers } => format!(
            "A query in `{class}` has only {}, so precision at {} cannot reach 100%.",
            counted(answers, "right answer"),
            trial.deepest()
        ),
    })
}

pub fn refusal(refusal: Refusal) -> Error {
    match refusal {
        Refusal::OnlyClass(name) => {
            anyhow!("`{name}` is the only class, so no match could be wrong; two are needed")
        }
        Refusal::UnknownClass { name, classes } => {
            anyhow!("there is no class `{name}`; the classes are {}", classes.join(", "))
        }
        Refusal::NoQueries => {
            anyhow!("there are no queries: they need a class of two or more pictures")
        }
        Refusal::TooDeep { depth, findable } => anyhow!(
            "a depth of {depth} is beyond the {} that a query can find; give --top {findable} or less",
            counted(findable, "picture")
        ),
    }
}
