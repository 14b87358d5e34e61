//! The RAM of the frame and the mirror. The linker sets it aside, so a program can ask for less.

#![expect(unsafe_code, reason = "memory that only the linker knows the size of")]

use core::sync::atomic::{AtomicBool, Ordering};

use embedded_graphics::geometry::Size;

use super::Pixels;
use super::mirror::{GROUP, Mirror};

unsafe extern "C" {
    static mut _screen_start: [u32; 0];
    static mut _screen_end: [u32; 0];
}

/// A frame and a mirror for a picture of `size`.
pub fn take(size: Size) -> (&'static mut Pixels, Mirror) {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    assert!(
        !TAKEN.swap(true, Ordering::Relaxed),
        "the screen starts once"
    );
    let (start, end) = (&raw mut _screen_start, &raw mut _screen_end);
    let words = (end.addr() - start.addr()) / size_of::<u32>();
    // SAFETY: memory.x gives these words to nothing else, start-up has zeroed them, and this runs once.
    let memory = unsafe { core::slice::from_raw_parts_mut(start.cast::<u32>(), words) };

    let groups = ((size.width * size.height) as usize).div_ceil(GROUP);
    let frame = groups * GROUP / size_of::<u32>();
    let [pixels, copy, flags] = memory
        .get_disjoint_mut([0..frame, frame..2 * frame, 2 * frame..2 * frame + groups])
        .expect("the panel is larger than this program was linked for");
    (pixels, Mirror::new(copy, flags))
}
