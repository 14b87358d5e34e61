//! Bodies, and the contacts between them, as plain records that know no arena.

mod body;
mod contact;
#[cfg(feature = "joints")]
mod descent;
mod flags;
mod grip;
mod impact;
mod motion;
mod surface;

pub(crate) use body::BodyRecord;
#[cfg(feature = "joints")]
pub(crate) use body::SLOW;
pub(crate) use contact::Contact;
#[cfg(feature = "joints")]
pub(crate) use descent::Rows;
pub(crate) use flags::BodyFlags;
pub(crate) use motion::{Motion, Twist};
