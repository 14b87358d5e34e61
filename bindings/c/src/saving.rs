//! Saving and loading.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use tumblebox::{Error, StorageError};

use crate::error::{Fault, TB_ERROR_STORAGE, tbResult};
use crate::pointers::{array, given, offer, room, zeroed};
use crate::world::{answer, tbWorld, with_world};

/// Stores `size` bytes of a saved world at `offset`. Returns whether it could.
pub type tbWriteFcn = Option<
    unsafe extern "C" fn(
        offset: usize,
        bytes: *const u8,
        size: usize,
        context: *mut c_void,
    ) -> bool,
>;

/// Fetches up to `size` bytes of a saved world from `offset`. Returns how many, which is fewer only
/// where the storage ends, or a negative number if it failed.
pub type tbReadFcn = Option<
    unsafe extern "C" fn(offset: usize, bytes: *mut u8, size: usize, context: *mut c_void) -> i32,
>;

impl From<StorageError<()>> for Fault {
    fn from(error: StorageError<()>) -> Self {
        match error {
            StorageError::World(error) => error.into(),
            _ => Self::Plain(TB_ERROR_STORAGE),
        }
    }
}

/// Finds how many bytes tbWorld_Save would write now.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_GetSavedSize(
    world: Option<&tbWorld>,
    size: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    answer(world, (size, "size"), |world| Ok(world.saved_size()))
}

/// Writes a whole world to `bytes`, in a format that every target and later release can load.
/// `size` gets how many it took, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_Save(
    world: Option<&tbWorld>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` bytes.
        let bytes = unsafe { room(bytes.cast(), capacity, "bytes") }?;
        // Measured first, so as to leave alone all that it does not fill, such as an older save.
        let needed = world.saved_size();
        let missing = needed.saturating_sub(capacity);
        let bytes = bytes.get_mut(..needed);
        let bytes = bytes.ok_or(Error::OutOfMemory { missing })?;
        offer(size, world.save(zeroed(bytes))?);
        Ok(())
    })
}

/// Makes this the world that was saved at the start of `bytes`. The saved world's ids work here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_Load(
    world: Option<&tbWorld>,
    bytes: *const c_void,
    size: usize,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises `size` bytes.
        Ok(world.load(unsafe { array(bytes.cast(), size, "bytes") }?)?)
    })
}

/// Like tbWorld_Save, through a page of any size, such as that of flash. `write` gets it each time
/// it is full; the last may be shorter. The world is locked meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_SavePages(
    world: Option<&tbWorld>,
    page: *mut c_void,
    page_size: usize,
    write: tbWriteFcn,
    context: *mut c_void,
) -> tbResult {
    with_world(world, |world| {
        let write = given(write, "write")?;
        // SAFETY: C promises room for `page_size` bytes.
        let page = zeroed(unsafe { room(page.cast(), page_size, "page") }?);
        world.save_pages(page, |offset, bytes| {
            // SAFETY: C promises a function of this type, which returns.
            let is_written = unsafe { write(offset, bytes.as_ptr(), bytes.len(), context) };
            is_written.then_some(()).ok_or(())
        })?;
        Ok(())
    })
}

/// Like tbWorld_Load, through a page of any size. All is read and checked before anything changes,
/// and then read again. Storage that fails only in that last pass leaves the world empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_LoadPages(
    world: Option<&tbWorld>,
    page: *mut c_void,
    page_size: usize,
    read: tbReadFcn,
    context: *mut c_void,
) -> tbResult {
    with_world(world, |world| {
        let read = given(read, "read")?;
        // SAFETY: C promises room for `page_size` bytes.
        let page = zeroed(unsafe { room(page.cast(), page_size, "page") }?);
        Ok(world.load_pages(page, |offset, bytes| {
            // SAFETY: C promises a function of this type, which returns.
            let count = unsafe { read(offset, bytes.as_mut_ptr(), bytes.len(), context) };
            usize::try_from(count)
                .ok()
                .filter(|&count| count <= bytes.len())
                .ok_or(())
        })?)
    })
}
