//! Names for the things in a world.

use core::hash::{Hash, Hasher};

use crate::arena::Record;

/// A serial that the world never gives out again, and where its record lay at the time.
#[derive(Clone, Copy)]
pub(crate) struct Handle {
    pub serial: u32,
    pub hint: u32,
}

/// A record that handles name. Records lie in the order of their serials.
pub(crate) trait Named: Record {
    fn serial(&self) -> u32;
}

impl Handle {
    pub fn new(serial: u32, index: usize) -> Self {
        Self {
            serial,
            hint: index as u32,
        }
    }

    /// The index of the first record with this serial.
    #[inline]
    pub fn find<T: Named>(self, records: &[T]) -> Option<usize> {
        self.find_among(records.len(), &|index| records.get(index).map(T::serial))
    }

    #[inline(never)]
    fn find_among(self, count: usize, serial_at: &dyn Fn(usize) -> Option<u32>) -> Option<usize> {
        let holds = |index: usize| serial_at(index) == Some(self.serial);
        let hint = self.hint as usize;
        if holds(hint) && !holds(hint.wrapping_sub(1)) {
            return Some(hint);
        }
        let (mut low, mut high) = (0, count);
        while low < high {
            let middle = low.midpoint(high);
            if serial_at(middle) < Some(self.serial) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        holds(low).then_some(low)
    }
}

macro_rules! id {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        ///
        /// It stays valid until that is removed, and never comes to name anything else.
        #[derive(Clone, Copy)]
        pub struct $name(pub(crate) Handle);

        impl $name {
            /// A plain number for it, to keep or to pass on. No other id of its world has the same.
            pub const fn to_bits(self) -> u32 {
                self.0.serial
            }

            /// The id that [`to_bits`](Self::to_bits) gave this number for. Any other number makes
            /// an id that the world refuses.
            pub const fn from_bits(serial: u32) -> Self {
                Self(Handle { serial, hint: 0 })
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.serial == other.0.serial
            }
        }

        impl Eq for $name {}

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.0.serial.cmp(&other.0.serial)
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.serial.hash(state);
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.serial)
            }
        }

        #[cfg(feature = "defmt")]
        impl defmt::Format for $name {
            fn format(&self, f: defmt::Formatter<'_>) {
                defmt::write!(f, "{=str}({=u32})", stringify!($name), self.0.serial);
            }
        }
    };
}

id! {
    /// Names a body.
    BodyId
}
id! {
    /// Names a shape.
    ShapeId
}
#[cfg(feature = "joints")]
id! {
    /// Names a joint.
    JointId
}
#[cfg(feature = "forces")]
id! {
    /// Names a thruster.
    ThrusterId
}
#[cfg(feature = "forces")]
id! {
    /// Names a spring to a world point.
    SpringId
}
