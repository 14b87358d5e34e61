//! Bodies, and the contacts between them, as plain records that know no arena.

mod body;
mod contact;
#[cfg(feature = "joints")]
mod descent;
mod grip;
mod impact;
mod motion;
mod surface;

#[cfg(feature = "joints")]
pub(crate) use body::SLOW;
pub(crate) use body::{BodyFlags, BodyRecord};
pub(crate) use contact::Contact;
#[cfg(feature = "joints")]
pub(crate) use descent::Rows;
pub(crate) use motion::{Motion, Twist};
