//! The `patchfind` command, as a user runs it.
#![cfg(all(feature = "cli", unix))]

mod account;
mod awkward;
mod build;
mod cache;
mod catalogue;
#[path = "../support/drawing.rs"]
mod drawing;
mod duplicates;
mod eval;
mod exclude;
mod folders;
mod iiif;
mod links;
mod pages;
mod published;
mod rebuild;
mod released;
mod removal;
mod safety;
mod search;
mod serve;
mod words;
mod workspace;
