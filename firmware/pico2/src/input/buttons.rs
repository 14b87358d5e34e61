//! Names for the buttons, and sets of them.

use core::fmt;

/// A button, or one of the five ways that a joystick moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The button marked A.
    A,
    /// The button marked B.
    B,
    /// The button marked X.
    X,
    /// The button marked Y.
    Y,
    /// The joystick, pushed up.
    Up,
    /// The joystick, pushed down.
    Down,
    /// The joystick, pushed left.
    Left,
    /// The joystick, pushed right.
    Right,
    /// The joystick, pressed in.
    Press,
}

impl Button {
    pub(crate) const COUNT: usize = 9;

    pub(crate) const ALL: [Self; Self::COUNT] = {
        use Button::*;
        [A, B, X, Y, Up, Down, Left, Right, Press]
    };
}

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Buttons(u32);

impl Buttons {
    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 >> button as u32 & 1 != 0
    }

    /// Whether the set has no buttons.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL
            .into_iter()
            .filter(move |&button| self.contains(button))
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(
            buttons
                .into_iter()
                .fold(0, |set, button| set | 1 << button as u32),
        )
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
