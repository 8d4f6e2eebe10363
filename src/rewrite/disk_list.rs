//! A list that may be too long for memory.

use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::SpooledTempFile;

/// A shorter list never touches the disk.
const MAX_BYTES_IN_MEMORY: usize = 1 << 20;

/// It is filled first, and can then be read any number of times.
pub(crate) struct DiskList<T> {
    file: BufWriter<SpooledTempFile>,
    item: PhantomData<T>,
}

impl<T> Default for DiskList<T> {
    fn default() -> Self {
        DiskList {
            file: BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY)),
            item: PhantomData,
        }
    }
}

impl<T: Serialize + DeserializeOwned> DiskList<T> {
    pub fn push(&mut self, item: &T) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.file, item)?)
    }

    pub fn items(&mut self) -> io::Result<impl Iterator<Item = io::Result<T>>> {
        self.file.flush()?;
        self.file.rewind()?;
        let reader = serde_json::Deserializer::from_reader(BufReader::new(self.file.get_mut()));
        Ok(reader.into_iter().map(|item| Ok(item?)))
    }
}
