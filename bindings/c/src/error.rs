//! Error codes and their messages.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Write};
use core::mem::MaybeUninit;

use tumblebox::Error;

use crate::pointers::room;
use crate::world::tbWorld;

/// How a call ended: TB_OK, or one of the TB_ERROR codes.
pub type tbResult = u32;
/// The call did its work.
pub const TB_OK: tbResult = 0;
/// A pointer that is needed is NULL.
pub const TB_ERROR_NULL_POINTER: tbResult = 1;
/// The pointer is not one that tbCreateWorld gave, or the world's buffer was moved or overwritten.
pub const TB_ERROR_NOT_A_WORLD: tbResult = 2;
/// A callback called into the world that it was called from.
pub const TB_ERROR_LOCKED: tbResult = 3;
/// A kind or a rule is none of its constants.
pub const TB_ERROR_BAD_ENUM: tbResult = 4;
/// A definition did not begin with its tbDefault or tbMake function.
pub const TB_ERROR_BAD_DEFINITION: tbResult = 5;
/// A buffer is too small.
pub const TB_ERROR_OUT_OF_MEMORY: tbResult = 6;
/// A number is NaN, infinite, or outside its supported range.
pub const TB_ERROR_OUT_OF_RANGE: tbResult = 7;
/// Points make no shape: they are too few, enclose no area, or their outline crosses itself.
pub const TB_ERROR_BAD_GEOMETRY: tbResult = 8;
/// What the id named has been destroyed.
pub const TB_ERROR_STALE_ID: tbResult = 9;
/// The id is zero, or the world never gave it out for this kind of thing.
pub const TB_ERROR_UNKNOWN_ID: tbResult = 10;
/// The call does not apply to this body, shape or joint.
pub const TB_ERROR_NOT_APPLICABLE: tbResult = 11;
/// The world holds 65,535 bodies or shapes, or has given out all its ids.
pub const TB_ERROR_TOO_MANY: tbResult = 12;
/// The bytes are no saved world, are cut short or damaged, or need a later release.
pub const TB_ERROR_BAD_SAVE: tbResult = 13;
/// Your function that writes or reads a page failed.
pub const TB_ERROR_STORAGE: tbResult = 14;

/// All that is known of why a call failed. Each text names the argument or function at fault.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    Engine(Error),
    Null(&'static str),
    Array(&'static str),
    Enum(&'static str, u32),
    Definition(&'static str),
    Range(&'static str),
    Plain(tbResult),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl Fault {
    pub(crate) fn code(&self) -> tbResult {
        match *self {
            Self::Null(_) => TB_ERROR_NULL_POINTER,
            Self::Array(_) | Self::Range(_) => TB_ERROR_OUT_OF_RANGE,
            Self::Enum(..) => TB_ERROR_BAD_ENUM,
            Self::Definition(_) => TB_ERROR_BAD_DEFINITION,
            Self::Plain(code) => code,
            Self::Engine(error) => match error {
                Error::OutOfMemory { .. } => TB_ERROR_OUT_OF_MEMORY,
                Error::OutOfRange { .. } => TB_ERROR_OUT_OF_RANGE,
                Error::DegeneratePolygon | Error::SelfCrossing { .. } | Error::ChainTooShort => {
                    TB_ERROR_BAD_GEOMETRY
                }
                Error::StaleHandle => TB_ERROR_STALE_ID,
                Error::ForeignHandle => TB_ERROR_UNKNOWN_ID,
                Error::TooMany => TB_ERROR_TOO_MANY,
                Error::NotASavedWorld
                | Error::Truncated { .. }
                | Error::Damaged { .. }
                | Error::NewerFormat { .. } => TB_ERROR_BAD_SAVE,
                _ => TB_ERROR_NOT_APPLICABLE,
            },
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            #[cfg(feature = "exact-messages")]
            Self::Engine(error) => error.fmt(f),
            #[cfg(not(feature = "exact-messages"))]
            Self::Engine(error) => crate::brief::describe(error, f),
            Self::Null(name) => write!(f, "{name} is NULL"),
            Self::Array(name) => write!(f, "{name} is misaligned or impossibly long"),
            Self::Enum(name, number) => write!(f, "{number} is no {name}"),
            Self::Definition(maker) => write!(f, "the definition must begin with {maker}"),
            Self::Range(rule) => f.write_str(rule),
            Self::Plain(code) => f.write_str(message(code).to_str().unwrap_or_default()),
        }
    }
}

fn message(result: tbResult) -> &'static CStr {
    match result {
        TB_OK => c"no error",
        TB_ERROR_NULL_POINTER => c"a pointer is NULL",
        TB_ERROR_NOT_A_WORLD => c"this is not a world, or its buffer was moved or overwritten",
        TB_ERROR_LOCKED => c"the world cannot be used from inside its own callback",
        TB_ERROR_BAD_ENUM => c"a kind or a rule is none of its constants",
        TB_ERROR_BAD_DEFINITION => c"a definition did not begin with its defaults",
        TB_ERROR_OUT_OF_MEMORY => c"the buffer is too small",
        TB_ERROR_OUT_OF_RANGE => c"a number is out of range",
        TB_ERROR_BAD_GEOMETRY => c"the points make no shape",
        TB_ERROR_STALE_ID => c"the id names something that was destroyed",
        TB_ERROR_UNKNOWN_ID => c"the id is not from this world",
        TB_ERROR_NOT_APPLICABLE => c"the call does not apply to this body, shape or joint",
        TB_ERROR_TOO_MANY => c"the world has run out of indices or ids",
        TB_ERROR_BAD_SAVE => c"the bytes are not a saved world that this release can load",
        TB_ERROR_STORAGE => c"a page could not be written or read",
        _ => c"unknown result",
    }
}

/// What a result means, in general. The text is a constant, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbResult_GetMessage(result: tbResult) -> *const c_char {
    message(result).as_ptr()
}

/// The code of the first call on a world that failed since tbCreateWorld or tbWorld_ClearError, or
/// TB_OK if none has. It lets you build a whole scene and check once: the failures that follow from
/// the first do not hide it.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_GetError(world: Option<&tbWorld>) -> tbResult {
    tbWorld::checked(world).map_or_else(|code| code, |world| world.fault.get().code())
}

/// Forgets a world's error, so that the next is kept. Call it once you have dealt with a failure.
/// Like the two calls that read the error, it works inside a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_ClearError(world: Option<&tbWorld>) -> tbResult {
    match tbWorld::checked(world) {
        Ok(world) => {
            world.fault.set(Fault::Plain(TB_OK));
            TB_OK
        }
        Err(code) => code,
    }
}

/// Writes the cause of tbWorld_GetError's code, such as "mass is -1, but must be from 0.000001 to
/// 1000000000". The text is cut to fit `capacity` with its closing zero, and its whole length is
/// returned. This links code that prints floats, which tbResult_GetMessage does without.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_GetErrorMessage(
    world: Option<&tbWorld>,
    text: *mut c_char,
    capacity: usize,
) -> usize {
    let fault = tbWorld::checked(world).map_or_else(Fault::Plain, |world| world.fault.get());
    // SAFETY: C promises room for `capacity` characters.
    let room = unsafe { room(text.cast::<u8>(), capacity, "text") }.unwrap_or_default();
    let mut text = Text { room, length: 0 };
    // Writing to a `Text` cannot fail.
    let _ = write!(text, "{fault}");
    if let Some(end) = text.room.iter_mut().take(text.length + 1).last() {
        end.write(0);
    }
    text.length
}

/// Keeps as much as fits, and counts all.
struct Text<'a> {
    room: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl Write for Text<'_> {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        for (place, byte) in self.room.iter_mut().skip(self.length).zip(part.bytes()) {
            place.write(byte);
        }
        self.length += part.len();
        Ok(())
    }
}
