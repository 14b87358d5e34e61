//! The engine for C. `tumblebox.h` is generated from these files, comments included.
//!
//! A pointer to one thing arrives as an `Option` of a reference, and an enum as a plain number, so
//! that C's mistakes are values to check. What is left of `unsafe` is the exported names, which all
//! begin with `tb` so as not to clash, arrays, callbacks, and placing a world in its buffer.
#![no_std]
#![expect(non_camel_case_types, reason = "the names are those of the header")]
#![expect(
    clippy::missing_safety_doc,
    reason = "the comments are for C, where a count is understood to tell an array's length"
)]

// The header lists them in this order, which the empty lines keep rustfmt from sorting.
pub mod values;

pub mod error;

pub mod world;

pub mod settings;

pub mod step;

pub mod body;

pub mod body_changes;

pub mod geometry;

pub mod shape;

#[cfg(feature = "tiles")]
pub mod tile_map;

#[cfg(feature = "joints")]
pub mod joint;

pub mod character;

pub mod query;

pub mod screen;

pub mod saving;

#[cfg(not(feature = "exact-messages"))]
mod brief;
mod pointers;

/// No mistake of a caller's leads here, only a bug or an overwritten buffer. Stopping on the spot
/// leaves that to a debugger or a watchdog, and keeps the code that formats panics out of flash.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
