//! A list of finished records.

use crate::record::Record;

/// Emptying the list keeps the records' buffers for the next ones. With new buffers for each game, a check takes a fifth
/// longer.
#[derive(Default)]
pub(crate) struct Records {
    all: Vec<Record>,
    len: usize,
}

impl Records {
    #[inline]
    pub fn count(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// About how much memory the buffers hold on to, those of the records that are not in use too.
    pub fn capacity(&self) -> usize {
        self.all.iter().map(Record::capacity).sum()
    }

    /// An empty record, with the buffers of one that is not in use if there is one.
    pub(super) fn spare(&mut self) -> Record {
        let unused = self.all.get_mut(self.len);
        let mut record = unused.map(std::mem::take).unwrap_or_default();
        record.clear();
        record
    }

    /// Takes all the records of another list.
    pub(super) fn append(&mut self, other: &mut Records) {
        for record in other.iter_mut() {
            self.take(record);
        }
        other.clear();
    }

    /// Takes the record, and leaves an empty one in its place.
    pub fn take(&mut self, record: &mut Record) {
        if self.len == self.all.len() {
            self.all.push(Record::default());
        }
        std::mem::swap(&mut self.all[self.len], record);
        record.clear();
        self.len += 1;
    }
}

impl std::ops::Deref for Records {
    type Target = [Record];

    fn deref(&self) -> &[Record] {
        &self.all[..self.len]
    }
}

impl std::ops::DerefMut for Records {
    fn deref_mut(&mut self) -> &mut [Record] {
        &mut self.all[..self.len]
    }
}
