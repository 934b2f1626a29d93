//! The pictures of a built site, as its catalog and its previews show them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result};
use image::RgbImage;
use pollster::block_on;

use crate::cli::disk::Disk;
use crate::duplicates::Collection;
use crate::index::{Filter, Index, Item};

/// Stand-ins are read mostly in order, so few need to stay in memory.
const KEPT_BYTES: usize = 16 << 20;

pub struct Site {
    index: Index<Disk>,
    /// By number, which is the order of their paths.
    pub items: Vec<Item>,
}

impl Site {
    pub fn open(folder: &Path) -> Result<Self> {
        let index = Disk::open(folder)?.keeping(KEPT_BYTES);
        let items = block_on(index.list(&Filter::default(), 0, usize::MAX))?.items;
        Ok(Self { index, items })
    }

    pub fn title(&self) -> Option<&str> {
        self.index.manifest().title()
    }

    pub fn items_of(&self, pictures: &[usize]) -> impl Iterator<Item = &Item> {
        pictures.iter().map(|&picture| &self.items[picture])
    }
}

impl Collection for Site {
    type Error = Error;

    fn count(&self) -> usize {
        self.items.len()
    }

    fn pixels(&self, picture: usize, long_side: u32) -> Result<Arc<RgbImage>> {
        let preview = block_on(self.index.preview(picture as u32, &self.items[picture]))?;
        Ok(preview.scaled(long_side)?)
    }
}
