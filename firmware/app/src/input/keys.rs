//! Buttons and keys, alone and in sets.

use core::fmt;
use core::ops::BitOr;

macro_rules! keys {
    ($($key:ident $name:literal $doc:literal,)*) => {
        /// A button, a way of the joystick, or one of the window's extra keys.
        ///
        /// Outside `forces`, both sets of flight keys work as the joystick does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = $doc] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The key's name in lower case, such as `"a"` or `"up1"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

keys! {
    A "a" "Button A: the menu, or back.",
    B "b" "Button B: left, up a list, or less.",
    X "x" "Button X: the scene's action, or select.",
    Y "y" "Button Y: right, down a list, or more.",
    Up "up" "The joystick, up.",
    Down "down" "The joystick, down.",
    Left "left" "The joystick, left.",
    Right "right" "The joystick, right.",
    Press "press" "The joystick, pressed in.",
    Space "space" "Space or Enter.",
    Up1 "up1" "The first flight keys: forward.",
    Down1 "down1" "The first flight keys: back.",
    Left1 "left1" "The first flight keys: left.",
    Right1 "right1" "The first flight keys: right.",
    Up2 "up2" "The second flight keys: forward.",
    Down2 "down2" "The second flight keys: back.",
    Left2 "left2" "The second flight keys: left.",
    Right2 "right2" "The second flight keys: right.",
}

impl Key {
    /// The key with this [name](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_named = |key: &Self| key.name().eq_ignore_ascii_case(name);
        Self::ALL.iter().copied().find(is_named)
    }
}

/// A set of keys.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Keys(u32);

impl Keys {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Up on the joystick or either set of flight keys; and so on for the other three ways.
    pub(crate) const UP: Self = Self::NONE.with(Key::Up).with(Key::Up1).with(Key::Up2);
    pub(crate) const DOWN: Self = Self::NONE.with(Key::Down).with(Key::Down1).with(Key::Down2);
    pub(crate) const LEFT: Self = Self::NONE.with(Key::Left).with(Key::Left1).with(Key::Left2);
    pub(crate) const RIGHT: Self = (Self::NONE.with(Key::Right))
        .with(Key::Right1)
        .with(Key::Right2);
    /// Button B, or any key that points left.
    pub(crate) const B_OR_LEFT: Self = Self::LEFT.with(Key::B);
    /// Button Y, or any key that points right.
    pub(crate) const Y_OR_RIGHT: Self = Self::RIGHT.with(Key::Y);
    /// Button X, or what stands in for it.
    pub(crate) const ACTION: Self = Self::NONE.with(Key::X).with(Key::Press).with(Key::Space);

    /// This set and `key`.
    #[must_use]
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key as u32)
    }

    /// This set less `key`.
    #[must_use]
    pub const fn without(self, key: Key) -> Self {
        self.except(Self::NONE.with(key))
    }

    /// Whether `key` is in the set.
    pub const fn contains(self, key: Key) -> bool {
        self.0 & 1 << key as u32 != 0
    }

    /// The keys of the set, in the order of [`Key::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Key> {
        let all = Key::ALL.iter().copied();
        all.filter(move |&key| self.contains(key))
    }

    pub(crate) const fn except(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) const fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::NONE.with(key)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<K: Into<Keys>> BitOr<K> for Keys {
    type Output = Self;

    fn bitor(self, other: K) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<K: Into<Keys>> BitOr<K> for Key {
    type Output = Keys;

    fn bitor(self, other: K) -> Keys {
        other.into().with(self)
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
