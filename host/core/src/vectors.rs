//! Using instructions that portable code cannot name.

/// Runs `work` as compiled for AVX2, where there is that. This covers only what is inlined, so `work` and what it calls
/// must be `#[inline(always)]`. The results are the same either way.
#[inline(always)]
pub fn with_wide_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Asks for `items[index]`, if there is one, to be brought into the cache. Unlike a read, it holds up nothing meanwhile.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address reads nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}
