//! Constraints between bodies, solved on plain slices.

mod contact;
mod impact;
mod motion;

pub(crate) use contact::Contact;
pub(crate) use motion::{Motion, Twist};
