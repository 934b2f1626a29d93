//! Disk space for what a writer cannot keep in memory.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// One nameless file for all runs, since a process may have few open. It goes when they do.
pub struct Spill(Arc<Mutex<File>>);

impl Spill {
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self(Arc::new(tempfile::tempfile_in(folder)?.into())))
    }

    /// Stores a run of bytes, and returns the way to read them back.
    pub fn push(&self, bytes: &[u8]) -> io::Result<impl Read + use<>> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        let unread = start..start + bytes.len() as u64;
        Ok(BufReader::new(Run { file: self.0.clone(), unread }))
    }
}

struct Run {
    file: Arc<Mutex<File>>,
    unread: Range<u64>,
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.unread.start))?;
        let read = (&*file).take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += read as u64;
        Ok(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_read_back_apart_and_in_any_order() {
        let folder = tempfile::tempdir().unwrap();
        let spill = Spill::new(folder.path()).unwrap();
        let runs = [vec![1; 20_000], vec![], vec![2; 9_000]];
        let mut readers = runs.each_ref().map(|run| spill.push(run).unwrap());
        readers[0].read_exact(&mut [0; 10]).unwrap();
        for (reader, expected) in readers.iter_mut().zip([&runs[0][10..], &runs[1], &runs[2]]).rev()
        {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).unwrap();
            assert_eq!(bytes, expected);
        }
    }
}
