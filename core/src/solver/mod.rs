//! Bodies, and the contacts between them, as plain records that know no arena.

mod body;
mod contact;
mod grip;
mod impact;
mod motion;
mod surface;

#[cfg(feature = "joints")]
pub(crate) use body::SLOW;
pub(crate) use body::{BodyFlags, BodyRecord};
pub(crate) use contact::Contact;
pub(crate) use motion::{Motion, Twist};
