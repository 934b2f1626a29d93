//! The command line: files, threads, progress and serving.

mod age;
mod answers;
mod assets;
mod build;
mod demo;
mod disk;
mod duplicates;
mod eval;
mod folder;
mod iiif;
mod loader;
mod metadata;
mod options;
mod related;
mod report_file;
mod search;
mod serve;
mod spreadsheet;
mod terminal;
mod text;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The folder within a site that holds everything but `index.html`.
const SITE_FOLDER: &str = "patchfind";

/// The file in that folder which a build locks.
const SITE_LOCK: &str = "build.lock";

/// The file in that folder which lists the page and the scripts that builds have written.
const SITE_LEDGER: &str = "written.json";

/// Image search for static sites: by picture or by region, in the visitor's browser.
#[derive(Parser)]
#[command(name = "patchfind", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Turn a folder of pictures, or a IIIF manifest or collection, into a site
    Build(build::Arguments),
    /// Serve a site on this machine, to try it
    Serve(serve::Arguments),
    /// Draw a sample collection, build it and serve it
    Demo(demo::Arguments),
    /// Search a site from the command line
    Search(search::Arguments),
    /// List each picture's nearest others
    Related(related::Arguments),
    /// List the pictures of a site that are copies of each other
    Duplicates(duplicates::Arguments),
    /// Measure how well methods rank a collection that is sorted into class folders
    Eval(eval::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Demo(arguments) => demo::run(&arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Related(arguments) => related::run(&arguments),
        Command::Duplicates(arguments) => duplicates::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
    };
    let reader_left = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(error) if !reader_left(&error) => {
            terminal::warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
