//! What a front end reports each tick, and the presses and repeats that follow from it.

mod controls;
mod keys;

use embedded_graphics::geometry::Point;

pub(crate) use controls::{Controls, Tracker};
pub use keys::{Key, Keys};

/// Everything that is held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons and keys that are down.
    pub keys: Keys,
    /// The pixel under the pointer while it is pressed. It may lie off the screen.
    pub pointer: Option<Point>,
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        Self {
            keys,
            pointer: None,
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Keys::from(key).into()
    }
}
