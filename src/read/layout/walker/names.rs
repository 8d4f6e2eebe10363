//! The paths of a file's fields, each kept once, and the values that they name.

use rustc_hash::FxHashMap;

use crate::read::layout::marks::{FieldId, Fingerprint, unescaped};
use crate::record::Span;

/// A file with more fields than this has data for keys. The rest share one name.
const MAX_FIELDS: usize = 4096;
const MAX_KEY_BYTES: usize = 120;

/// A value with no fields of its own: a number, a text without its quotes, or a list of such.
#[derive(Clone, Copy, Debug)]
pub(in crate::read::layout) struct Leaf {
    pub field: FieldId,
    /// Tells apart the objects of a list.
    pub element: u16,
    pub span: Span,
}

/// The names of the fields that a file has had so far.
#[derive(Clone)]
pub(in crate::read::layout) struct FieldNames {
    paths: Vec<String>,
    by_key: FxHashMap<(FieldId, Fingerprint), FieldId>,
    /// For each field: what it lies in and its key as written, and the field that last came after it.
    keys: Vec<(FieldId, String)>,
    followers: Vec<FieldId>,
    last: FieldId,
}

impl Default for FieldNames {
    fn default() -> Self {
        FieldNames {
            paths: vec![String::new()],
            by_key: FxHashMap::default(),
            keys: vec![(FieldNames::ROOT, String::new())],
            followers: vec![FieldNames::ROOT],
            last: FieldNames::ROOT,
        }
    }
}

impl FieldNames {
    pub const ROOT: FieldId = FieldId(0);

    pub fn path(&self, field: FieldId) -> &str {
        &self.paths[usize::from(field.0)]
    }

    pub fn len(&self) -> usize {
        self.paths.len()
    }

    /// Rows have their keys in one order, so the field after the last one is tried before any is looked up.
    #[inline]
    pub fn child(&mut self, parent: FieldId, key: &str) -> FieldId {
        let follower = self.followers[usize::from(self.last.0)];
        let (own_parent, own_key) = &self.keys[usize::from(follower.0)];
        let field = if follower != FieldNames::ROOT && *own_parent == parent && own_key == key {
            follower
        } else {
            self.look_up(parent, key)
        };
        self.followers[usize::from(self.last.0)] = field;
        self.last = field;
        field
    }

    fn look_up(&mut self, parent: FieldId, key: &str) -> FieldId {
        let entry = (parent, Fingerprint::of(key));
        match self.by_key.get(&entry) {
            Some(&known) => known,
            None if self.paths.len() >= MAX_FIELDS => FieldNames::ROOT,
            None => {
                let field = FieldId(self.paths.len() as u16);
                self.keys.push((parent, key.into()));
                self.followers.push(FieldNames::ROOT);
                let parent = self.path(parent);
                let dot = if parent.is_empty() || key.starts_with('[') {
                    ""
                } else {
                    "."
                };
                let key: String = unescaped(key).chars().take(MAX_KEY_BYTES).collect();
                self.paths.push(format!("{parent}{dot}{key}"));
                self.by_key.insert(entry, field);
                field
            }
        }
    }
}
