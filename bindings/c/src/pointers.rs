//! Checks of the pointers that C hands over.

use core::mem::MaybeUninit;
use core::slice;

use crate::error::Fault;

/// The argument called `name`, unless it is null.
pub(crate) fn given<T>(pointer: Option<T>, name: &'static str) -> Result<T, Fault> {
    pointer.ok_or(Fault::Null(name))
}

/// Writes an answer that the caller need not ask for.
pub(crate) fn offer<T>(place: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(place) = place {
        place.write(value);
    }
}

fn check_array<T>(start: *const T, count: usize, name: &'static str) -> Result<(), Fault> {
    if start.is_null() {
        Err(Fault::Null(name))
    } else if !start.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(Fault::Array(name))
    } else {
        Ok(())
    }
}

/// The array called `name`. Unless it is null, `start` must point to `count` items that stay as
/// they are for `'a`.
pub(crate) unsafe fn array<'a, T>(
    start: *const T,
    count: usize,
    name: &'static str,
) -> Result<&'a [T], Fault> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(start, count, name)?;
    // SAFETY: The caller vouches for all that was not just checked.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// The same for room to write in, which nothing else may use for `'a`.
pub(crate) unsafe fn room<'a, T>(
    start: *mut T,
    capacity: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>], Fault> {
    if capacity == 0 {
        return Ok(&mut []);
    }
    check_array(start, capacity, name)?;
    // SAFETY: The caller vouches for all that was not just checked.
    Ok(unsafe { slice::from_raw_parts_mut(start.cast(), capacity) })
}

/// Bytes that C may never have written to, made fit for Rust to read.
pub(crate) fn zeroed(bytes: &mut [MaybeUninit<u8>]) -> &mut [u8] {
    bytes.fill(MaybeUninit::new(0));
    // SAFETY: All of them have just been written.
    unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), bytes.len()) }
}

/// An array of the caller's that takes as many items as fit, and counts all.
pub(crate) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<'a, T> List<'a, T> {
    /// `start` and `capacity` must be as [`room`] needs them.
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self, Fault> {
        Ok(Self {
            // SAFETY: The caller vouches for it.
            room: unsafe { room(start, capacity, "the array") }?,
            count: given(count, "count")?.write(0),
        })
    }

    pub(crate) fn push(&mut self, item: T) {
        offer(self.room.get_mut(*self.count), item);
        *self.count += 1;
    }

    pub(crate) fn fill(mut self, items: impl Iterator<Item = T>) -> Result<(), Fault> {
        items.for_each(|item| self.push(item));
        Ok(())
    }
}
