//! Reads tables: walks down their directories, fetches in batches, and checks what comes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::block::Block;
use super::cache::{Cache, Node, Piece};
use super::plan::{self, Batch, Economy};
use super::selection::Selection;
use super::table::{Kind, Pointer, Table};
use crate::index::error::IndexError;
use crate::index::hash::Hash;
use crate::index::io::{Attempt, Fetch, Request};

/// How many bytes are on their way at once, in no fewer and no more requests than these.
const BYTES_IN_FLIGHT: usize = 8 << 20;
const FEWEST_IN_FLIGHT: usize = 8;
const MOST_IN_FLIGHT: usize = 64;

/// The most bytes of pages on one level of a directory: 20 for each of the most pictures.
const LARGEST_LEVEL: u64 = 100_000_000;

pub struct Reader<F> {
    pub files: F,
    cache: Mutex<Cache>,
}

impl<F: Fetch> Reader<F> {
    /// It keeps nothing until it is given [room](Self::keep).
    pub fn new(files: F) -> Self {
        Self { files, cache: Mutex::default() }
    }

    /// Lets this many more of the bytes that it fetches stay in memory.
    pub fn keep(&self, bytes: usize) {
        self.cache().room = bytes;
    }

    /// The blocks that hold the selected records, in order.
    pub async fn read(
        &self,
        table: &Table,
        selection: Selection<'_>,
        economy: Economy,
    ) -> Result<Vec<Arc<Block>>, IndexError> {
        let pointers = self.locate(table, selection, economy).await?;
        let nodes = self.nodes(&pointers, table.leaves, economy).await?;
        Ok(nodes.into_iter().filter_map(Node::into_block).collect())
    }

    /// A copy of one record, whose number is below the table's count.
    pub async fn record(&self, table: &Table, number: u32) -> Result<Vec<u8>, IndexError> {
        let blocks = self.read(table, Selection::Numbers(&[number]), Economy::Time).await?;
        Ok(blocks[0].record(number).to_vec())
    }

    /// The pointers to the blocks that hold the selected records. A level takes one round trip.
    pub async fn locate(
        &self,
        table: &Table,
        selection: Selection<'_>,
        economy: Economy,
    ) -> Result<Vec<Pointer>, IndexError> {
        let mut pointers = selection.among(table.roots.iter());
        for _ in 0..table.depth {
            // Many entries may name one page, so a short directory can claim to be vast.
            let bytes: u64 = pointers.iter().map(|it| u64::from(it.location.length)).sum();
            if bytes > LARGEST_LEVEL {
                return Err(pointers[0].location.file.damaged());
            }
            let pages = self.nodes(&pointers, Kind::Page, economy).await?;
            pointers = selection.among(pages.iter().flat_map(Node::pointers));
        }
        Ok(pointers)
    }

    /// The [located](Self::locate) blocks a batch at a time, with the next already on their way.
    pub fn stream<'a>(
        &'a self,
        table: &Table,
        pointers: &'a [Pointer],
        economy: Economy,
    ) -> impl Stream<Item = Result<Vec<Arc<Block>>, IndexError>> + Unpin + use<'a, F> {
        let batches = self.batches(pointers, table.leaves, economy);
        batches.map_ok(|nodes| nodes.into_iter().filter_map(Node::into_block).collect())
    }

    /// Fetches the top pages of tables that will soon be read, all in one round trip.
    pub async fn prepare(&self, tables: &[&Table]) -> Result<(), IndexError> {
        let with_pages = tables.iter().filter(|table| table.depth > 0);
        let roots: Vec<Pointer> = with_pages.flat_map(|table| table.roots.clone()).collect();
        self.nodes(&roots, Kind::Page, Economy::Time).await.map(drop)
    }

    /// Whether these need no fetching.
    pub fn holds(&self, pointers: &[Pointer]) -> bool {
        let cache = self.cache();
        pointers.iter().all(|pointer| cache.holds(pointer))
    }

    /// The files of a table, some of them many times.
    pub async fn files_of(&self, table: &Table) -> Result<Vec<Hash>, IndexError> {
        let mut files = Vec::new();
        for depth in 0..=table.depth {
            let top = Table { depth, ..table.clone() };
            let level = self.locate(&top, Selection::ALL, Economy::Time).await?;
            files.extend(level.iter().map(|pointer| pointer.location.file.hash));
        }
        Ok(files)
    }

    async fn nodes(
        &self,
        pointers: &[Pointer],
        kind: Kind,
        economy: Economy,
    ) -> Result<Vec<Node>, IndexError> {
        self.batches(pointers, kind, economy).try_concat().await
    }

    fn batches<'a>(
        &'a self,
        pointers: &'a [Pointer],
        kind: Kind,
        economy: Economy,
    ) -> impl Stream<Item = Result<Vec<Node>, IndexError>> + Unpin {
        let cache = self.cache();
        let batches = plan::batches(pointers, |pointer| cache.holds(pointer), economy);
        let largest = batches.iter().map(|batch| batch.bytes.len()).fold(1, usize::max);
        let in_flight = (BYTES_IN_FLIGHT / largest).clamp(FEWEST_IN_FLIGHT, MOST_IN_FLIGHT);
        stream::iter(batches).map(move |batch| self.load(batch, kind)).buffered(in_flight)
    }

    /// Takes a batch from the cache, and fetches until the rest of it passes its checks.
    async fn load(&self, batch: Batch<'_>, kind: Kind) -> Result<Vec<Node>, IndexError> {
        let Batch { pointers, bytes } = batch;
        let held: Vec<_> = {
            let mut cache = self.cache();
            pointers.iter().map(|pointer| cache.node(pointer, kind)).collect()
        };
        let missing = || pointers.iter().zip(&held).filter(|(_, node)| node.is_none());
        // This is more than was planned if a piece in the cache has turned out to be damaged.
        let ranges = missing().map(|(pointer, _)| pointer.location.range());
        let planned = missing().next().map(|_| bytes).filter(|bytes| !bytes.is_empty());
        let Some(wanted) =
            ranges.chain(planned).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        else {
            return Ok(held.into_iter().flatten().collect());
        };

        let file = pointers[0].location.file;
        for attempt in Attempt::ALL {
            let is_part = wanted != (0..file.size) && attempt == Attempt::First;
            let range = is_part.then(|| wanted.clone());
            let request =
                Request { name: file.hash.data_name(), size: Some(file.size), range, attempt };
            let bytes = self.files.fetch(&request).await?;
            let offset = match bytes.len() {
                length if length == file.size as usize => 0,
                length if length == wanted.len() && is_part => wanted.start,
                _ => continue,
            };
            let piece = Piece { offset, bytes: bytes.into() };
            let nodes = pointers.iter().zip(&held);
            let nodes = nodes.map(|(at, held)| held.clone().or_else(|| piece.node(at, kind)));
            if let Some(nodes) = nodes.collect::<Option<Vec<_>>>() {
                return Ok(self.cache().keep(piece, pointers, nodes, kind));
            }
        }
        Err(file.damaged())
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
