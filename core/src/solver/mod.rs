//! Bodies, and the contacts between them, as plain records that know no arena.

mod body;
mod contact;
mod impact;
mod motion;
mod surface;

pub(crate) use body::{BodyFlags, BodyRecord};
pub(crate) use contact::Contact;
pub(crate) use motion::{Motion, Twist};
