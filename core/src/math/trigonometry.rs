//! Sine and cosine in f32 and integers alone.
//!
//! `libm::sincosf` works in f64, which a Cortex-M33 does in software: 10 kB of flash, and 2,250
//! instructions a call.

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// The turns in a radian, times 2⁶⁴.
const TURNS_PER_RADIAN: u64 = 0x28be_60db_9391_054a;

/// The sine and the cosine of `angle`, each within 2e-7 for angles up to 2²⁴ radians.
#[inline(never)]
pub(super) fn sin_cos(angle: f32) -> (f32, f32) {
    let (quarters, rest) = if angle.abs() > FRAC_PI_4 {
        reduce(angle)
    } else {
        (0, angle)
    };
    // Taylor's series, whose next terms are below f32's precision within an eighth of a turn.
    let square = rest * rest;
    let term = |next: f32, divisor: f32| 1.0 - next * square * (1.0 / divisor);
    let sin = rest * term(term(term(term(1.0, 72.0), 42.0), 20.0), 6.0);
    let cos = term(term(term(term(term(1.0, 90.0), 56.0), 30.0), 12.0), 2.0);
    match quarters {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// Splits an angle into the nearest quarter turns, modulo 4, and the radians left over.
fn reduce(angle: f32) -> (u32, f32) {
    if !angle.is_finite() {
        return (0, f32::NAN);
    }
    // The angle is ±mantissa / 2^shift. Whole turns overflow out of the product.
    let bits = angle.abs().to_bits();
    let (mantissa, shift) = (
        bits & 0x7f_ffff | 0x80_0000,
        150_u32.saturating_sub(bits >> 23),
    );
    let turn = (u64::from(mantissa).wrapping_mul(TURNS_PER_RADIAN >> shift) >> 32) as u32;
    let turn = if angle < 0.0 {
        turn.wrapping_neg()
    } else {
        turn
    };
    let rest = (turn << 2) as i32 as f32 * (FRAC_PI_2 / 4_294_967_296.0);
    (turn.wrapping_add(1 << 29) >> 30, rest)
}

#[cfg(test)]
mod tests {
    use super::sin_cos;

    #[test]
    fn agrees_with_double_precision() {
        for scale in [1e-9, 1e-4, 0.0785398, 1.7, 333.3] {
            for step in -20_000..=20_000 {
                let angle = step as f32 * scale;
                let ((sin, cos), exact) = (sin_cos(angle), libm::sincos(angle.into()));
                assert!((f64::from(sin) - exact.0).abs() < 2e-7, "sin {angle}");
                assert!((f64::from(cos) - exact.1).abs() < 2e-7, "cos {angle}");
            }
        }
    }

    #[test]
    fn what_is_no_angle_has_no_sine() {
        assert!(sin_cos(f32::NAN).0.is_nan() && sin_cos(f32::INFINITY).1.is_nan());
    }
}
