//! Sharing a process with Mesa's software rasteriser.

use std::fs;

/// How much less of a core the rasteriser gets than a thread that it competes with: about a third.
const NICENESS: i32 = 5;

/// Mesa's software rasteriser allocates and frees all its triangles in every frame. Left alone, glibc
/// gives that memory back to the kernel each time, and faulting it in again is a third of a heavy frame.
pub fn keep_freed_memory() {
    // SAFETY: `mallopt` takes only numbers, and changes them under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 256 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
    }
}

/// The rasteriser has a thread for every core, and draws one frame while the next is worked out. At equal
/// priority it stops scripts and input for milliseconds at a time. Where this fails, it goes on doing so.
pub fn let_the_game_go_first() {
    // SAFETY: `getpriority` takes and gives only numbers.
    let own = unsafe { libc::getpriority(libc::PRIO_PROCESS, 0) };
    for thread in fs::read_dir("/proc/self/task").into_iter().flatten().flatten() {
        let is_rasteriser = fs::read(thread.path().join("comm")).is_ok_and(|name| name.starts_with(b"llvmpipe"));
        if let (true, Ok(id)) = (is_rasteriser, thread.file_name().to_string_lossy().parse()) {
            // SAFETY: as for `getpriority`.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, id, own + NICENESS) };
        }
    }
}
