//! Arrays that scripts write directly.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

#[cfg(target_os = "linux")]
const SMALL_PAGED_BYTES: usize = 1 << 20;

/// A zeroed array that never moves, so the pointer that Lua holds cannot go stale. It reserves
/// address space for its whole length; only the pages that are used take memory.
pub(super) struct Column<T> {
    memory: MmapMut,
    element: PhantomData<T>,
}

impl<T: Pod> Column<T> {
    pub fn new(length: usize) -> std::io::Result<Self> {
        let memory = MmapMut::map_anon(length * size_of::<T>())?;
        // Prefetching stops at the edge of a page, so a walk over many rows is faster on huge ones.
        // The start stays on small pages, which is all that a small scene uses. It is only advice.
        #[cfg(target_os = "linux")]
        if let Some(rest) = memory.len().checked_sub(SMALL_PAGED_BYTES).filter(|&rest| rest > 8 * SMALL_PAGED_BYTES) {
            let _ = memory.advise_range(memmap2::Advice::HugePage, SMALL_PAGED_BYTES, rest);
        }
        Ok(Self { memory, element: PhantomData })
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
