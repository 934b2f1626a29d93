//! TIFF as scanners and instruments write it.

mod compression;
mod damage;
mod layout;
mod pages;
mod samples;
mod writer;
