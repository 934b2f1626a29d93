//! What a method says of itself before it has seen any picture.

use std::fmt::Display;

use super::settings::Settings;
use super::{Method, Table};

/// The parameters of a method. They print as its shortest name.
pub trait Family: Copy + Eq + Display {
    /// What holds whatever the parameters are.
    const ABOUT: About;

    /// The parameters with which a site has the method if its builder chose none.
    const IN_DEFAULT_SITE: Option<Self>;

    /// Takes its parameters out of what follows its name.
    fn parse(settings: &mut Settings) -> Result<Self, String>;

    /// The method, for pictures that shrink to a long side of `size`.
    fn method(self, size: u32) -> Result<Box<dyn Method>, String>;

    /// Whether data built for `other` serves these parameters too.
    fn reads_data_of(self, other: Self) -> bool {
        self == other
    }
}

/// A method's description. The index, the command line and the page know no more of it.
#[derive(Debug)]
pub struct About {
    /// The first word of its name.
    pub name: &'static str,
    /// What may follow that, for help texts.
    pub syntax: &'static str,
    /// Its name for visitors.
    pub label: &'static str,
    /// One or two sentences for visitors.
    pub summary: &'static str,
    /// The version of what it stores. It rises when old data would be read wrongly.
    pub version: u32,
    /// What it stores, apart from its model.
    pub tables: &'static [Table],
    /// Whether it looks inside pictures, and says where they match.
    pub locates: bool,
    /// Whether its searches give a [heat map](super::Search::heat_map).
    pub heat_map: bool,
    /// Whether its hits say if they are [`found`](super::Hit::found).
    pub confirms: bool,
    /// Whether what it finds leads the default search, ahead of another method's look-alikes.
    pub finds: bool,
    /// Whether it heeds [`texture`](super::Options::texture) and [`turned`](super::Options::turned).
    pub adjustable: bool,
    /// How well it suits a query that names no method.
    pub preference: Preference,
}

/// A method's place among all methods, from 0. A site's default is its method of the least.
#[derive(Clone, Copy, Debug)]
pub struct Preference {
    /// For a whole picture.
    pub picture: u8,
    /// For a region.
    pub region: u8,
}

impl Preference {
    /// The place for a query with or without a region.
    pub fn of(self, has_region: bool) -> u8 {
        if has_region { self.region } else { self.picture }
    }
}
