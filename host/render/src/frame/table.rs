//! An array that knows which parts of its copy on the GPU are out of date.

use std::ops::Range;

const PAGE_ROWS: usize = 512;

/// Rows, and a record of those that changed since [`Table::take_changes`].
pub struct Table<T> {
    rows: Vec<T>,
    /// The rows from here on have all changed.
    known: usize,
    /// For each page of the rows before `known`: whether any has changed.
    changed: Vec<bool>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), known: 0, changed: Vec::new() }
    }
}

impl<T> Table<T> {
    #[inline]
    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.rows.len() as u32
    }

    /// Adds a row, and gives its index.
    #[inline]
    pub fn push(&mut self, row: T) -> u32 {
        self.rows.push(row);
        self.len() - 1
    }

    /// Adds rows, and gives their indices.
    #[inline]
    pub fn extend(&mut self, rows: impl IntoIterator<Item = T>) -> Range<u32> {
        let first = self.len();
        self.rows.extend(rows);
        first..self.len()
    }

    #[inline]
    pub fn set(&mut self, index: u32, row: T) {
        self.rows[index as usize] = row;
        if let Some(changed) = self.changed.get_mut(index as usize / PAGE_ROWS) {
            *changed = true;
        }
    }

    /// Rows to change in place.
    #[inline]
    pub fn rewrite(&mut self, indices: &Range<u32>) -> &mut [T] {
        let (start, end) = (indices.start as usize, indices.end as usize);
        for page in start / PAGE_ROWS..end.div_ceil(PAGE_ROWS).min(self.changed.len()) {
            self.changed[page] = true;
        }
        &mut self.rows[start..end]
    }

    /// Takes off the rows from `first` on, and writes them over earlier ones from `to` on.
    #[inline]
    pub fn move_tail(&mut self, first: u32, to: u32)
    where
        T: Copy,
    {
        self.rewrite(&(to..to + self.len() - first));
        self.rows.copy_within(first as usize.., to as usize);
        self.truncate(first);
    }

    pub fn truncate(&mut self, length: u32) {
        self.rows.truncate(length as usize);
        self.known = self.known.min(self.rows.len());
    }

    /// Notes that the copy is gone.
    pub fn change_all(&mut self) {
        self.known = 0;
    }

    /// Visits each run of changed rows with the index of its first, and takes the copy to be up to date.
    pub fn take_changes(&mut self, mut visit: impl FnMut(usize, &[T])) {
        let mut start = 0;
        for pages in self.changed.chunk_by(bool::eq) {
            let end = (start + pages.len() * PAGE_ROWS).min(self.known);
            if pages[0] && start < end {
                visit(start, &self.rows[start..end]);
            }
            start = end;
        }
        if self.known < self.rows.len() {
            visit(self.known, &self.rows[self.known..]);
        }
        self.known = self.rows.len();
        self.changed.clear();
        self.changed.resize(self.known.div_ceil(PAGE_ROWS), false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(table: &mut Table<u32>) -> Vec<(usize, usize)> {
        let mut runs = Vec::new();
        table.take_changes(|first, rows| runs.push((first, first + rows.len())));
        runs
    }

    #[test]
    fn reports_changed_pages_and_the_new_tail_once() {
        let mut table = Table::default();
        table.extend(0..3000);
        assert_eq!(changes(&mut table), [(0, 3000)]);
        assert_eq!(changes(&mut table), []);
        table.set(600, 0);
        table.set(1100, 0);
        table.set(2999, 0);
        table.truncate(2000);
        table.push(7);
        assert_eq!(changes(&mut table), [(512, 1536), (2000, 2001)]);
        table.extend([1, 2]);
        table.move_tail(2001, 1023);
        assert_eq!((table.len(), &table.rows()[1023..1025]), (2001, &[1, 2][..]));
        assert_eq!(changes(&mut table), [(512, 1536)]);
    }
}
