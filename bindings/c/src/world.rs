//! A world in the caller's buffer, and the guard that every call on it passes.

use core::cell::{Cell, RefCell};
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use tumblebox::World;

use crate::error::*;
use crate::pointers::{List, given, offer, room, zeroed};
use crate::values::{tbBodyId, tbVec2};

/// The most bytes of its buffer that a world keeps for itself. The rest is for what you add.
pub const TB_WORLD_OVERHEAD: usize = 1024;
const _: () = assert!(size_of::<tbWorld>() + align_of::<tbWorld>() <= TB_WORLD_OVERHEAD);

/// Bodies, their shapes and their joints, all inside one buffer of yours.
pub struct tbWorld {
    /// Where it was made. The engine points into the buffer, so a copy of the bytes is no world.
    address: usize,
    /// It is borrowed throughout each call, which is what locks a callback out.
    engine: RefCell<World<'static>>,
    /// The first since it was last cleared.
    pub(crate) fault: Cell<Fault>,
}

impl tbWorld {
    pub(crate) fn checked(world: Option<&Self>) -> Result<&Self, tbResult> {
        match world {
            None => Err(TB_ERROR_NULL_POINTER),
            Some(world) if world.address == ptr::from_ref(world).addr() => Ok(world),
            Some(_) => Err(TB_ERROR_NOT_A_WORLD),
        }
    }
}

const LOCKED: Fault = Fault::Plain(TB_ERROR_LOCKED);

/// Runs a call on a world that is real and not in use, and keeps its fault if that is the first.
pub(crate) fn with_world(
    world: Option<&tbWorld>,
    call: impl FnOnce(&mut World<'static>) -> Result<(), Fault>,
) -> tbResult {
    // Only this adapter is compiled once for each call; the guard itself is shared.
    let mut call = Some(call);
    guard(world, &mut |engine| {
        call.take().map_or(Ok(()), |call| call(engine))
    })
}

#[inline(never)]
fn guard(
    world: Option<&tbWorld>,
    call: &mut dyn FnMut(&mut World<'static>) -> Result<(), Fault>,
) -> tbResult {
    let world = match tbWorld::checked(world) {
        Ok(world) => world,
        Err(code) => return code,
    };
    let engine = world.engine.try_borrow_mut().map_err(|_| LOCKED);
    match engine.and_then(|mut engine| call(&mut engine)) {
        Ok(()) => TB_OK,
        Err(fault) => {
            if matches!(world.fault.get(), Fault::Plain(TB_OK)) {
                world.fault.set(fault);
            }
            fault.code()
        }
    }
}

/// Runs a call that has one answer, for the pointer called `name`.
pub(crate) fn answer<T>(
    world: Option<&tbWorld>,
    (place, name): (Option<&mut MaybeUninit<T>>, &'static str),
    call: impl FnOnce(&mut World<'static>) -> Result<T, Fault>,
) -> tbResult {
    with_world(world, |world| {
        given(place, name)?.write(call(world)?);
        Ok(())
    })
}

/// Runs a call that adds something. `place` gets its id, or zero after any failure, so that later
/// calls cannot take an older id for it.
pub(crate) fn create<Id: Default>(
    world: Option<&tbWorld>,
    place: Option<&mut MaybeUninit<Id>>,
    call: impl FnOnce(&mut World<'static>) -> Result<Id, Fault>,
) -> tbResult {
    let mut id = Id::default();
    let result = with_world(world, |world| {
        id = call(world)?;
        Ok(())
    });
    offer(place, id);
    result
}

/// Makes an empty world with the Earth's gravity in a buffer of any alignment and contents. The
/// buffer must stay in place, and be left alone, for as long as the world is used. There is nothing
/// to destroy afterwards. If this fails, `world` is set to NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbCreateWorld(
    buffer: *mut c_void,
    size: usize,
    world: Option<&mut MaybeUninit<*mut tbWorld>>,
) -> tbResult {
    let Some(world) = world else {
        return TB_ERROR_NULL_POINTER;
    };
    let world = world.write(ptr::null_mut());
    // SAFETY: C promises `size` bytes, and leaves them to the world for as long as that is used.
    let buffer = match unsafe { room(buffer.cast::<u8>(), size, "buffer") } {
        Ok(buffer) => buffer,
        Err(fault) => return fault.code(),
    };
    let padding = buffer.as_ptr().align_offset(align_of::<tbWorld>());
    let Some((head, arena)) = buffer.split_at_mut_checked(padding + size_of::<tbWorld>()) else {
        return TB_ERROR_OUT_OF_MEMORY;
    };
    *world = head[padding..].as_mut_ptr().cast();
    let new = tbWorld {
        address: world.addr(),
        engine: RefCell::new(World::new(zeroed(arena))),
        fault: Cell::new(Fault::Plain(TB_OK)),
    };
    // SAFETY: The place is aligned, large enough, and no part of the arena.
    unsafe { world.write(new) };
    TB_OK
}

/// Destroys everything in a world, and sends no events for it. Gravity and the settings stay.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_Clear(world: Option<&tbWorld>) -> tbResult {
    with_world(world, |world| {
        world.clear();
        Ok(())
    })
}

/// Makes a world a copy of `source`, whose ids then work in both: for a rollback, or to move to a
/// buffer of another size.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_CopyFrom(world: Option<&tbWorld>, source: Option<&tbWorld>) -> tbResult {
    let is_itself = world.map(ptr::from_ref) == source.map(ptr::from_ref);
    with_world(world, |world| {
        let source = tbWorld::checked(Some(given(source, "source")?)).map_err(Fault::Plain)?;
        if !is_itself {
            world.copy_from(&*source.engine.try_borrow().map_err(|_| LOCKED)?)?;
        }
        Ok(())
    })
}

/// Sets the acceleration of gravity, in m/s^2.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_SetGravity(world: Option<&tbWorld>, gravity: tbVec2) -> tbResult {
    with_world(world, |world| Ok(world.set_gravity(gravity)?))
}

/// Makes a point the new origin, by taking it off every position: for an endless road.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_ShiftOrigin(world: Option<&tbWorld>, origin: tbVec2) -> tbResult {
    with_world(world, |world| Ok(world.shift_origin(origin)?))
}

/// What a world holds, and how its buffer is spent.
#[repr(C)]
pub struct tbWorldInfo {
    /// The acceleration of gravity, in m/s^2.
    pub gravity: tbVec2,
    /// How many bodies there are, of all kinds.
    pub body_count: usize,
    /// How many joints there are.
    pub joint_count: usize,
    /// The bytes that there are for what you add, and for the cache.
    pub capacity: usize,
    /// The bytes that have to fit: bodies, shapes and joints.
    pub used: usize,
    /// The bytes of cached contacts, which give way to anything else.
    pub cache: usize,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Reads a world's gravity, counts and memory.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_GetInfo(
    world: Option<&tbWorld>,
    info: Option<&mut MaybeUninit<tbWorldInfo>>,
) -> tbResult {
    answer(world, (info, "info"), |world| {
        let memory = world.memory();
        #[cfg(feature = "joints")]
        let joint_count = world.joints().len();
        #[cfg(not(feature = "joints"))]
        let joint_count = 0;
        Ok(tbWorldInfo {
            gravity: world.gravity().into(),
            body_count: world.body_count(),
            joint_count,
            capacity: memory.capacity,
            used: memory.used,
            cache: memory.cache,
            reserved: [0; 4],
        })
    })
}

/// Hashes every body's pose, velocity and sleep. The same calls give the same hash on every target.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_GetStateHash(
    world: Option<&tbWorld>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> tbResult {
    answer(world, (hash, "hash"), |world| Ok(world.state_hash()))
}

/// Lists all bodies, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_GetBodies(
    world: Option<&tbWorld>,
    bodies: *mut tbBodyId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(bodies, capacity, count) }?;
        list.fill(world.bodies().map(|body| body.id().into()))
    })
}
