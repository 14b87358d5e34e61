//! Constraints between bodies, solved on plain slices.

mod motion;

pub(crate) use motion::{Motion, Twist};
