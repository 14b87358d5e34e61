//! The supported ranges.
//!
//! A value outside its range is refused with [`Error::OutOfRange`](crate::Error::OutOfRange).
//! What the simulation itself drives out of range is held at the limit, and counted in the step's
//! report.

/// The smallest width, height, length or radius of a shape, in metres.
pub const MIN_SIZE: f32 = 0.002;
/// The largest width, height, length or radius of a shape, in metres.
pub const MAX_SIZE: f32 = 4_000.0;
/// The farthest a body may be from the origin along either axis, in metres. An f32 resolves 1 mm
/// there.
pub const MAX_DISTANCE: f32 = 10_000.0;
/// The largest angle that may be given, either way, in radians.
pub const MAX_ANGLE: f32 = 1e6;
/// The highest speed along either axis, in m/s.
pub const MAX_SPEED: f32 = 1_000.0;
/// The highest spin, in rad/s.
pub const MAX_SPIN: f32 = 1_000.0;
/// The smallest mass of a dynamic body, in kg.
pub const MIN_MASS: f32 = 1e-6;
/// The largest mass of a body, in kg.
pub const MAX_MASS: f32 = 1e9;
/// The largest force, torque, impulse or stiffness, in SI units.
pub const MAX_FORCE: f32 = 1e12;
/// The highest density, in kg/m².
pub const MAX_DENSITY: f32 = 1e6;
/// The highest coefficient of friction.
pub const MAX_FRICTION: f32 = 100.0;
/// The highest restitution. Above 1, a bounce adds energy.
pub const MAX_RESTITUTION: f32 = 10.0;
/// The highest coefficient of rolling resistance.
pub const MAX_ROLLING_RESISTANCE: f32 = 1.0;
/// The highest damping rate, in 1/s.
pub const MAX_DAMPING: f32 = 1e6;
/// The strongest gravity along either axis, in m/s².
pub const MAX_GRAVITY: f32 = 10_000.0;
/// The largest gravity scale, of either sign.
pub const MAX_GRAVITY_SCALE: f32 = 100.0;
/// The shortest tick, in seconds.
pub const MIN_STEP: f32 = 1e-6;
/// The longest tick, in seconds.
pub const MAX_STEP: f32 = 1.0;
/// The most bodies in a world, and the most shapes. Each segment of a chain, each convex part of a
/// concave shape, and each cell of a tile map counts as a shape.
pub const MAX_COUNT: usize = u16::MAX as usize;
/// The most sides of a polygon or chain that a query can take. A query keeps them on the stack;
/// shapes in a world have no such limit.
pub const MAX_QUERY_SIDES: usize = 32;
/// The most points of a [concave](crate::Shape) shape, which is cut up on the stack.
pub const MAX_CONCAVE_POINTS: usize = 128;
/// The most materials of a tile map, beyond that of its shape.
pub const MAX_TILE_MATERIALS: usize = 15;
