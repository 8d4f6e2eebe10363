//! Adding one tally to another.

use std::collections::BTreeMap;

/// A count to which another of its kind can be added, so that threads can count apart.
pub(super) trait Merge {
    fn merge(&mut self, other: Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: u64) {
        *self += other;
    }
}

impl Merge for bool {
    fn merge(&mut self, other: bool) {
        *self |= other;
    }
}

/// The first spelling of a name stands for all.
impl Merge for String {
    fn merge(&mut self, other: String) {
        if self.is_empty() {
            *self = other;
        }
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: Self) {
        for (mine, other) in self.iter_mut().zip(other) {
            mine.merge(other);
        }
    }
}

impl<K: Ord, V: Merge + Default> Merge for BTreeMap<K, V> {
    fn merge(&mut self, other: Self) {
        for (key, value) in other {
            self.entry(key).or_default().merge(value);
        }
    }
}

/// Declares a struct that merges field by field.
macro_rules! tally {
    (
        $(#[$doc:meta])*
        $name:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(super) $field: $type,)*
        }

        impl Merge for $name {
            fn merge(&mut self, other: Self) {
                $(Merge::merge(&mut self.$field, other.$field);)*
            }
        }
    };
}

pub(super) use tally;
