//! A table whose rows are made only when they are read, so that a million of them take little memory.

use std::borrow::Cow;
use std::rc::Rc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

pub(crate) struct Rows<'a, T> {
    /// The numbers of the rows, in the order in which they are shown.
    order: Vec<usize>,
    make: Rc<dyn Fn(usize) -> T + 'a>,
}

impl<'a, T> Rows<'a, T> {
    pub(super) fn new(order: Vec<usize>, make: impl Fn(usize) -> T + 'a) -> Self {
        Rows {
            order,
            make: Rc::new(make),
        }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.order.iter().map(|&number| (self.make)(number))
    }

    pub fn truncate(&mut self, len: usize) {
        self.order.truncate(len);
    }

    /// The table of some of its rows.
    pub(super) fn with_order(&self, order: Vec<usize>) -> Self {
        Rows {
            order,
            make: self.make.clone(),
        }
    }

    /// Rows with equal keys keep their order.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order
            .sort_by_cached_key(|&number| key(&(self.make)(number)));
    }
}

impl<T: Serialize> Serialize for Rows<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<T: JsonSchema> JsonSchema for Rows<'_, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<T>::json_schema(generator)
    }
}

/// A figure as a key to sort by, the least first.
#[derive(PartialEq)]
pub(crate) struct Figure(pub f64);

impl Eq for Figure {}

impl Ord for Figure {
    fn cmp(&self, other: &Figure) -> std::cmp::Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Figure {
    fn partial_cmp(&self, other: &Figure) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
