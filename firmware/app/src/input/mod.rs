//! What a front end reports each tick, and the presses and repeats that follow from it.

mod controls;
mod keys;
mod tilt;

use embedded_graphics::geometry::Point;

pub(crate) use controls::{Controls, Tracker};
pub use keys::{Key, Keys};
pub(crate) use tilt::Plumb;
pub use tilt::Tilt;

/// Everything that is held during one tick. Make one from [`Keys`], a [`Key`] or the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The buttons and keys that are down.
    pub keys: Keys,
    /// The pixel under the pointer while it is pressed. It may lie off the screen.
    pub pointer: Option<Point>,
    /// What the motion sensor reads, if there is one.
    pub tilt: Option<Tilt>,
}

impl Input {
    /// The same keys, with the pointer pressed on a pixel or, for `None`, let go.
    #[must_use]
    pub fn with_pointer(mut self, pointer: impl Into<Option<Point>>) -> Self {
        self.pointer = pointer.into();
        self
    }

    /// The same input, with a motion sensor's reading or, for `None`, with no sensor.
    #[must_use]
    pub fn with_tilt(mut self, tilt: impl Into<Option<Tilt>>) -> Self {
        self.tilt = tilt.into();
        self
    }
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        Self {
            keys,
            ..Self::default()
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Keys::from(key).into()
    }
}
