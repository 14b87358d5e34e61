//! The few small types that 2D physics needs.
//!
//! Everything here gives the same bits on every target: plain IEEE arithmetic, no fused
//! multiply-add, and `libm` where a root is taken, or an angle enters or leaves.

mod aabb;
mod pose;
mod rotation;
mod vec2;

pub use aabb::Aabb;
pub use pose::Pose;
pub use rotation::Rotation;
pub use vec2::Vec2;

/// The smaller value. Unlike `f32::min`, it picks the same zero on every target.
#[inline]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger value. Unlike `f32::max`, it picks the same zero on every target.
#[inline]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` held within `low..=high`. Unlike `f32::clamp`, it cannot panic.
#[inline]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// `1 / value`, or zero for what cannot be moved or turned.
#[inline]
pub(crate) fn inverse_or_zero(value: f32) -> f32 {
    if value > 0.0 { 1.0 / value } else { 0.0 }
}
