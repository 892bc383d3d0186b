//! Finding the duplicates in a column.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::cell::Value;

/// The values of a column so far, each with the number of its row.
#[derive(Default)]
pub(super) struct Seen<'a> {
    /// The numbers, for as long as each is above the last. Ids mostly are, and then they need no hashing.
    rising: Vec<(f64, u32)>,
    numbers: FxHashMap<u64, u32>,
    texts: FxHashMap<Cow<'a, str>, u32>,
    expected: usize,
}

impl<'a> Seen<'a> {
    /// For about this many values.
    pub fn new(expected: usize) -> Self {
        Self { expected, ..Self::default() }
    }

    /// Gives the row that had the value first, if one did.
    #[inline]
    pub fn add(&mut self, value: Value<'a>, row: u32) -> Option<u32> {
        let bits = match value {
            Value::Text(text) => return insert(&mut self.texts, self.expected, text, row),
            Value::Number(bits) => bits,
        };
        if self.numbers.is_empty() && self.rising.last().is_none_or(|&(last, _)| last < f64::from_bits(bits)) {
            self.rising.push((f64::from_bits(bits), row));
            return None;
        }
        for (number, row) in std::mem::take(&mut self.rising) {
            insert(&mut self.numbers, self.expected, number.to_bits(), row);
        }
        insert(&mut self.numbers, self.expected, bits, row)
    }
}

fn insert<K: Hash + Eq>(rows: &mut FxHashMap<K, u32>, expected: usize, key: K, row: u32) -> Option<u32> {
    if rows.is_empty() {
        rows.reserve(expected);
    }
    match rows.entry(key) {
        Entry::Occupied(entry) => Some(*entry.get()),
        Entry::Vacant(entry) => {
            entry.insert(row);
            None
        }
    }
}
