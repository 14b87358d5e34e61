//! What can go wrong, and the checks that find it.

use core::fmt;

use crate::Vec2;

/// Why a call was refused. The world is always left as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The buffer is too small.
    OutOfMemory {
        /// How many more bytes would have been enough.
        missing: usize,
    },
    /// A number is NaN, infinite, or outside its [supported range](crate::limits).
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for, such as `"mass"`.
        name: &'static str,
        /// The number that was given.
        value: f32,
        /// The smallest allowed value.
        min: f32,
        /// The largest allowed value.
        max: f32,
    },
    /// The points of a polygon enclose no area: there are under three, or they lie on one line.
    DegeneratePolygon,
    /// Two sides of a concave shape cross or touch.
    #[non_exhaustive]
    SelfCrossing {
        /// Which. Side `i` leads from point `i` to the next.
        sides: [usize; 2],
    },
    /// A chain has too few points: two make an open one, and three a loop.
    ChainTooShort,
    /// What the handle named has been removed.
    StaleHandle,
    /// The handle was made by another world.
    ForeignHandle,
    /// A joint was asked to hold a body to itself.
    SameBody,
    /// The call does not apply to this kind of body, shape or joint.
    #[non_exhaustive]
    NotApplicable {
        /// What does not fit, as a sentence.
        reason: &'static str,
    },
    /// The world holds [`MAX_COUNT`](crate::limits::MAX_COUNT) bodies or shapes, or has handed
    /// out all of its four billion handles.
    TooMany,
    /// The engine was built without a Cargo feature that this needs.
    #[non_exhaustive]
    MissingFeature {
        /// The feature.
        name: &'static str,
    },
    /// The bytes do not begin as a saved world does.
    NotASavedWorld,
    /// The bytes end before the saved world does.
    #[non_exhaustive]
    Truncated {
        /// How many are missing, at least.
        missing: usize,
    },
    /// A saved world has changed since it was saved.
    #[non_exhaustive]
    Damaged {
        /// What shows that, such as `"checksum"`.
        part: &'static str,
    },
    /// A world was saved by a later release, in a format that this one does not know.
    #[non_exhaustive]
    NewerFormat {
        /// The version of that format.
        version: u32,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfMemory { missing } => write!(f, "the buffer is {missing} bytes too small"),
            Self::OutOfRange {
                name,
                value,
                min,
                max,
            } => write!(f, "{name} is {value}, but must be from {min} to {max}"),
            Self::DegeneratePolygon => f.write_str("the polygon's points enclose no area"),
            Self::ChainTooShort => f.write_str("a chain needs two points, and a loop three"),
            Self::StaleHandle => f.write_str("the handle names something that was removed"),
            Self::ForeignHandle => f.write_str("the handle belongs to another world"),
            Self::SameBody => f.write_str("a joint needs two different bodies"),
            Self::NotApplicable { reason } => f.write_str(reason),
            Self::TooMany => f.write_str("the world has run out of indices or handles"),
            Self::SelfCrossing { sides: [a, b] } => {
                write!(
                    f,
                    "the outline crosses itself: the sides after points {a} and {b} meet"
                )
            }
            Self::MissingFeature { name } => {
                write!(f, "this needs the engine's feature `{name}`, which is off")
            }
            Self::NotASavedWorld => f.write_str("the bytes are not a saved world"),
            Self::Truncated { missing } => {
                write!(f, "the saved world is cut short by {missing} bytes or more")
            }
            Self::Damaged { part } => write!(f, "the saved world is damaged: bad {part}"),
            Self::NewerFormat { version } => {
                write!(
                    f,
                    "the world was saved in format {version}, which needs a later release"
                )
            }
        }
    }
}

impl core::error::Error for Error {}

/// Passes `value` on if it lies in `min..=max`, which NaN never does.
#[inline(never)]
pub(crate) fn in_range(name: &'static str, value: f32, min: f32, max: f32) -> Result<f32, Error> {
    if value >= min && value <= max {
        Ok(value)
    } else {
        Err(Error::OutOfRange {
            name,
            value,
            min,
            max,
        })
    }
}

/// Passes `value` on if it is no further from zero than `limit`.
pub(crate) fn within(name: &'static str, value: f32, limit: f32) -> Result<f32, Error> {
    in_range(name, value, -limit, limit)
}

/// Passes `vector` on if neither component is further from zero than `limit`.
pub(crate) fn vector_within(name: &'static str, vector: Vec2, limit: f32) -> Result<Vec2, Error> {
    within(name, vector.x, limit)?;
    within(name, vector.y, limit)?;
    Ok(vector)
}
