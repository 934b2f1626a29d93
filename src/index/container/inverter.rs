//! Turns postings that arrive by picture into a table of lists by key, in bounded memory.
//!
//! Lists grow in memory until they fill a budget, and are then spilled as a run, in key order.
//! Earlier runs hold earlier pictures, so merging them is joining each key's lists end to end.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::mem;

use serde_bytes::Bytes;

use super::set;
use super::table::Table;
use super::writer::{Layout, TableWriter};
use crate::index::io::Sink;

/// A longer list is cut into records of about this size, each of which can be read alone.
const PIECE: usize = 64 << 10;

/// What a list takes in memory, apart from its key and its postings.
const LIST_OVERHEAD: usize = 128;

pub struct Inverter {
    /// Each posting as its picture and its payload, with a length.
    lists: BTreeMap<Vec<u8>, Vec<u8>>,
    held: usize,
    budget: usize,
    runs: Vec<Box<dyn Read>>,
}

impl Inverter {
    /// It spills when it holds `budget` bytes. The table does not depend on that.
    pub fn new(budget: usize) -> Self {
        Self { lists: BTreeMap::new(), held: 0, budget, runs: Vec::new() }
    }

    /// Adds a posting of a picture that is not before the last.
    pub fn push(
        &mut self,
        key: &[u8],
        picture: u32,
        payload: &[u8],
        sink: &dyn Sink,
    ) -> io::Result<()> {
        let list = match self.lists.get_mut(key) {
            Some(list) => list,
            None => {
                self.held += key.len() + LIST_OVERHEAD;
                self.lists.entry(key.to_vec()).or_default()
            }
        };
        let before = list.capacity();
        append(list, &(picture, Bytes::new(payload)));
        self.held += list.capacity() - before;
        if self.held > self.budget {
            let run = self.take_run();
            self.runs.push(sink.spill(run)?);
        }
        Ok(())
    }

    /// Writes a posting list a key.
    pub fn finish(self, sink: &dyn Sink) -> io::Result<Table> {
        let (mut runs, mut table) = (self.into_runs()?, TableWriter::new(Layout::KEYED));
        while let Some(key) = runs.next_key() {
            let mut list = List::new(&key);
            runs.take(&key, &mut |picture, payload| list.push(picture, payload, &mut table, sink))?;
            table.push_keyed(&key, &list.record, sink)?;
        }
        table.finish(sink)
    }

    /// Writes a [`set`] of pictures a key, without any payload.
    pub fn finish_sets(self, sink: &dyn Sink) -> io::Result<Table> {
        let (mut runs, mut table) = (self.into_runs()?, TableWriter::new(Layout::OCCASIONAL));
        while let Some(key) = runs.next_key() {
            let (mut record, mut pictures) = (Vec::new(), Vec::new());
            runs.take(&key, &mut |picture, _| {
                pictures.push(picture);
                Ok(())
            })?;
            pictures.dedup();
            append(&mut record, &Bytes::new(&key));
            record.extend(set::write(&pictures));
            table.push_keyed(&key, &record, sink)?;
        }
        table.finish(sink)
    }

    fn into_runs(mut self) -> io::Result<Runs> {
        let last = Box::new(Cursor::new(self.take_run()));
        self.runs.push(last);
        self.runs.into_iter().map(Run::new).collect::<io::Result<_>>().map(Runs)
    }

    /// The number of lists, and then each key and its postings, with their lengths.
    fn take_run(&mut self) -> Vec<u8> {
        self.held = 0;
        let mut run = (self.lists.len() as u32).to_le_bytes().to_vec();
        for part in mem::take(&mut self.lists).into_iter().flat_map(<[_; 2]>::from) {
            run.extend((part.len() as u32).to_le_bytes());
            run.extend(part);
        }
        run
    }
}

/// All the runs, which are read back a key at a time.
struct Runs(Vec<Run>);

/// Takes a posting's picture and its payload.
type Visit<'a> = &'a mut dyn FnMut(u32, &[u8]) -> io::Result<()>;

impl Runs {
    fn next_key(&self) -> Option<Vec<u8>> {
        self.0.iter().filter_map(|run| run.key.as_ref()).min().cloned()
    }

    /// Visits the postings of the next key, in picture order.
    fn take(&mut self, key: &[u8], visit: Visit) -> io::Result<()> {
        for run in self.0.iter_mut().filter(|run| run.key.as_deref() == Some(key)) {
            let mut postings = &run.take_postings()?[..];
            while !postings.is_empty() {
                let (picture, payload);
                ((picture, payload), postings) =
                    postcard::take_from_bytes(postings).map_err(|_| io::ErrorKind::InvalidData)?;
                visit(picture, payload)?;
            }
        }
        Ok(())
    }
}

/// A run that is being read back.
struct Run {
    bytes: Box<dyn Read>,
    /// The key of the postings that come next.
    key: Option<Vec<u8>>,
    lists_left: u32,
}

impl Run {
    fn new(bytes: Box<dyn Read>) -> io::Result<Self> {
        let mut run = Self { bytes, key: None, lists_left: 0 };
        run.lists_left = run.number()?;
        run.read_key()?;
        Ok(run)
    }

    fn take_postings(&mut self) -> io::Result<Vec<u8>> {
        let postings = self.part()?;
        self.lists_left -= 1;
        self.read_key()?;
        Ok(postings)
    }

    fn read_key(&mut self) -> io::Result<()> {
        self.key = if self.lists_left > 0 { Some(self.part()?) } else { None };
        Ok(())
    }

    fn part(&mut self) -> io::Result<Vec<u8>> {
        let mut part = vec![0; self.number()? as usize];
        self.bytes.read_exact(&mut part)?;
        Ok(part)
    }

    fn number(&mut self) -> io::Result<u32> {
        let mut number = [0; 4];
        self.bytes.read_exact(&mut number)?;
        Ok(u32::from_le_bytes(number))
    }
}

/// The open record of a list: its key, and then what [`Postings`](crate::method::Postings) reads.
struct List<'a> {
    key: &'a [u8],
    record: Vec<u8>,
    last_picture: u32,
}

impl<'a> List<'a> {
    fn new(key: &'a [u8]) -> Self {
        let mut record = Vec::new();
        append(&mut record, &Bytes::new(key));
        Self { key, record, last_picture: 0 }
    }

    fn push(
        &mut self,
        picture: u32,
        payload: &[u8],
        table: &mut TableWriter,
        sink: &dyn Sink,
    ) -> io::Result<()> {
        if self.record.len() > self.key.len() + PIECE {
            table.push_keyed(self.key, &self.record, sink)?;
            *self = Self::new(self.key);
        }
        append(&mut self.record, &(picture - mem::replace(&mut self.last_picture, picture)));
        self.record.extend_from_slice(payload);
        Ok(())
    }
}

fn append(bytes: &mut Vec<u8>, value: &impl serde::Serialize) {
    postcard::to_extend(value, bytes).expect("postings are plain data");
}
