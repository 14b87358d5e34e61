//! One constant-time allocator for all peers. It records the most bytes they ask for at once,
//! and charges them nothing for its own headers or for fragmentation.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::RefCell;
use core::ptr::NonNull;

use bench_common::record::Failure;

struct Heap(RefCell<State>);

struct State {
    pool: rlsf::Tlsf<'static, u32, u32, 18, 32>,
    used: usize,
    peak: usize,
}

// SAFETY: the guest has one thread and no interrupts.
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap(RefCell::new(State {
    pool: rlsf::Tlsf::new(),
    used: 0,
    peak: 0,
}));

pub fn start(memory: &'static mut [u8]) {
    // SAFETY: the memory is handed over for good.
    unsafe {
        HEAP.0
            .borrow_mut()
            .pool
            .insert_free_block_ptr(memory.into())
    };
}

/// Less the allocator's own table, which the runner would otherwise charge as static data.
pub fn peak() -> usize {
    HEAP.0.borrow().peak - size_of::<Heap>()
}

impl State {
    /// Books a change of size, or ends the run if there was no room for it.
    fn book(&mut self, block: Option<NonNull<u8>>, old_size: usize, new_size: usize) -> *mut u8 {
        self.used = self.used - old_size + new_size;
        self.peak = self.peak.max(self.used);
        block
            .unwrap_or_else(|| semihosting::process::exit(Failure::DoesNotFit as i32))
            .as_ptr()
    }
}

// SAFETY: each call goes to the pool, whose contract is that of `GlobalAlloc`.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let mut state = self.0.borrow_mut();
        let block = state.pool.allocate(layout);
        state.book(block, 0, layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let mut state = self.0.borrow_mut();
        state.used -= layout.size();
        unsafe {
            state
                .pool
                .deallocate(NonNull::new_unchecked(block), layout.align())
        };
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let mut state = self.0.borrow_mut();
        let block = unsafe {
            let resized = Layout::from_size_align_unchecked(size, layout.align());
            state
                .pool
                .reallocate(NonNull::new_unchecked(block), resized)
        };
        state.book(block, layout.size(), size)
    }
}

/// The same heap under C's names. `free` is given no size, so each block carries its layout.
#[cfg(feature = "c")]
mod c {
    use super::{GlobalAlloc, HEAP, Layout};

    const HEADER: usize = size_of::<Layout>();

    #[unsafe(no_mangle)]
    extern "C" fn aligned_alloc(align: usize, size: usize) -> *mut u8 {
        let align = align.max(HEADER);
        let layout = Layout::from_size_align(size + align, align).expect("a power of two");
        let mut state = HEAP.0.borrow_mut();
        let block = state.pool.allocate(layout);
        // SAFETY: the first `align` bytes were added to make room for the header.
        unsafe {
            let payload = state.book(block, 0, size).add(align);
            payload.cast::<Layout>().sub(1).write(layout);
            payload
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn malloc(size: usize) -> *mut u8 {
        aligned_alloc(HEADER, size)
    }

    #[unsafe(no_mangle)]
    extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
        let payload = malloc(count * size);
        // SAFETY: that many bytes were just allocated.
        unsafe { payload.write_bytes(0, count * size) };
        payload
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn realloc(old: *mut u8, size: usize) -> *mut u8 {
        let payload = malloc(size);
        if !old.is_null() {
            // SAFETY: C passes only blocks that came from here.
            unsafe {
                let layout = old.cast::<Layout>().sub(1).read();
                payload.copy_from_nonoverlapping(old, size.min(layout.size() - layout.align()));
                free(old);
            }
        }
        payload
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn free(payload: *mut u8) {
        if !payload.is_null() {
            // SAFETY: C passes only blocks that came from here.
            unsafe {
                let layout = payload.cast::<Layout>().sub(1).read();
                // The header was never booked, but `dealloc` takes it off.
                HEAP.0.borrow_mut().used += layout.align();
                HEAP.dealloc(payload.sub(layout.align()), layout);
            }
        }
    }
}
