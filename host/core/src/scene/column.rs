//! Arrays that scripts write directly.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A zeroed array that never moves, so the pointer that Lua holds cannot go stale. It reserves
/// address space for its whole length; only the pages that are used take memory.
pub(super) struct Column<T> {
    memory: MmapMut,
    element: PhantomData<T>,
}

impl<T: Pod> Column<T> {
    pub fn new(length: usize) -> std::io::Result<Self> {
        Ok(Self { memory: MmapMut::map_anon(length * size_of::<T>())?, element: PhantomData })
    }
}

impl<T: Pod> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and initialised, and any bytes are a valid `Pod`.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.memory.len() / size_of::<T>()) }
    }
}

impl<T: Pod> DerefMut for Column<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the borrow exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.memory.len() / size_of::<T>()) }
    }
}
