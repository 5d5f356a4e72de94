//! The command's allocator: the system's, with a clear end when memory runs out, and huge pages.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use super::{Outcome, console};
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::Mutex;

pub(super) struct Allocator;

// SAFETY: every block comes from `System` and goes back to it, with the caller's own arguments.
// Nothing here unwinds or allocates.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `GlobalAlloc`.
        obtain(layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        obtain(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above.
        obtain(bytes, || unsafe { System.realloc(block, layout, bytes) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Sets the allocator's options, which is only safe before a second thread starts.
pub(super) fn tune() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    huge_pages::keep_large_blocks();
}

#[inline]
fn obtain(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let allocate = || huge_pages::around(bytes, allocate);
    let block = allocate();
    if block.is_null() {
        out_of_memory(bytes);
    }
    block
}

/// Ends the process as for any limit passed, where Rust would abort it.
#[cold]
fn out_of_memory(bytes: usize) -> ! {
    // A second thread that runs out waits here for the end.
    static ENDING: Mutex<()> = Mutex::new(());
    let _only_thread = ENDING.lock();
    console::rescue();
    let kibibytes = bytes.div_ceil(1 << 10);
    let message = format_args!(
        "error: out of memory: the system refused a further {kibibytes} KiB\n\
         allow the process more (ulimit -v), or use a smaller board or a lower --memory-limit\n"
    );
    std::io::stderr().write_fmt(message).ok();
    std::process::exit(Outcome::Refused.code().into())
}

/// Linux often gives huge pages only to those who ask. They save most of the page faults of a large
/// board, and many misses of the address cache.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod huge_pages {
    use nix::libc::{self, c_int, c_void};
    use std::sync::Once;

    const LARGE_BLOCK: usize = 256 << 10;
    const HUGE_PAGE: usize = 2 << 20;
    /// Blocks too small for a huge page of their own share those of this much heap.
    const SHARED_HEAP: usize = 30 << 20;
    /// Blocks below this size come from the heap, which keeps twice as much when they are freed.
    const HEAP_BLOCK: c_int = 32 << 20;

    #[inline]
    pub(super) fn around(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if bytes < LARGE_BLOCK {
            return allocate();
        }
        static PREPARED: Once = Once::new();
        PREPARED.call_once(prepare_heap);
        let block = allocate();
        advise(block.cast(), bytes);
        block
    }

    pub(super) fn keep_large_blocks() {
        // SAFETY: the options only tune malloc, and `main` sets them while it is the only thread.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, HEAP_BLOCK);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * HEAP_BLOCK);
        }
    }

    /// Grows the heap before anything is written to it, since a page that is in use stays small.
    /// The part before the first huge page stays allocated, and is never touched.
    fn prepare_heap() {
        // SAFETY: the block is malloc's own, or null.
        unsafe {
            let block = libc::malloc(SHARED_HEAP);
            advise(block, SHARED_HEAP);
            std::hint::black_box(libc::realloc(block, HUGE_PAGE - block.addr() % HUGE_PAGE));
        }
    }

    fn advise(block: *mut c_void, bytes: usize) {
        if block.is_null() {
            return;
        }
        // SAFETY: this advice changes no contents, and a refusal does no harm.
        unsafe {
            let lead = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(
                block.wrapping_byte_sub(lead),
                lead + bytes,
                libc::MADV_HUGEPAGE,
            );
        }
    }
}
