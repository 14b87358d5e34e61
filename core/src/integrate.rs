//! One step of an ordinary differential equation, by three classic methods.
//!
//! A state is anything that can be added and scaled: an `f32`, a [`Vec2`](crate::Vec2), or a
//! struct of your own. Its rate of change has the same type. If the rate depends on time, make
//! time a part of the state.
//!
//! | method | rates per step | halving the step cuts the error | an oscillator's energy |
//! | --- | --- | --- | --- |
//! | [`euler`] | 1 | 2-fold | grows |
//! | [`semi_implicit_euler`] | 1 | 2-fold | wobbles, but stays |
//! | [`rk4`] | 4 | 16-fold | shrinks very slowly |

use core::ops::{Add, Mul};

/// The state `step` seconds later, by classic fourth-order Runge-Kutta.
///
/// ```
/// use tumblebox::integrate::rk4;
///
/// // y' = y, from 1, for one second.
/// let y = (0..10).fold(1.0_f32, |y, _| rk4(y, 0.1, |y| y));
/// assert!((y - std::f32::consts::E).abs() < 1e-5);
/// ```
#[inline]
pub fn rk4<S>(state: S, step: f32, rate: impl Fn(S) -> S) -> S
where
    S: Copy + Add<Output = S> + Mul<f32, Output = S>,
{
    let start = rate(state);
    let middle = rate(state + start * (0.5 * step));
    let better_middle = rate(state + middle * (0.5 * step));
    let end = rate(state + better_middle * step);
    // The small terms are summed first, so that the state is rounded only once.
    state + (start + end + (middle + better_middle) * 2.0) * (step * (1.0 / 6.0))
}

/// The state `step` seconds later, by Euler's method: all of it moves at the old rate.
///
/// ```
/// use tumblebox::integrate::euler;
///
/// assert_eq!(euler(1.0_f32, 0.5, |y| y), 1.5);
/// ```
#[inline]
pub fn euler<S>(state: S, step: f32, rate: impl Fn(S) -> S) -> S
where
    S: Copy + Add<Output = S> + Mul<f32, Output = S>,
{
    state + rate(state) * step
}

/// Position and velocity `step` seconds later. The velocity changes first, by
/// `acceleration(position, velocity)`, and the position moves at the new velocity.
///
/// ```
/// use tumblebox::integrate::semi_implicit_euler;
///
/// let (height, speed) = semi_implicit_euler(20.0_f32, 0.0, 0.5, |_, _| -10.0);
/// assert_eq!((height, speed), (17.5, -5.0));
/// ```
#[inline]
pub fn semi_implicit_euler<S>(
    position: S,
    velocity: S,
    step: f32,
    acceleration: impl Fn(S, S) -> S,
) -> (S, S)
where
    S: Copy + Add<Output = S> + Mul<f32, Output = S>,
{
    let velocity = velocity + acceleration(position, velocity) * step;
    (position + velocity * step, velocity)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Vec2;

    /// One step of x'' = -x, with the position in `x` and the velocity in `y`.
    type Method = fn(Vec2, f32) -> Vec2;
    const RK4: Method = |state, step| rk4(state, step, |state| -state.perp());
    const EULER: Method = |state, step| euler(state, step, |state| -state.perp());
    const SEMI_IMPLICIT: Method =
        |state, step| semi_implicit_euler(state.x, state.y, step, |x, _| -x).into();

    fn swing(method: Method, seconds: f32, steps: u16) -> Vec2 {
        (0..steps).fold(Vec2::X, |state, _| {
            method(state, seconds / f32::from(steps))
        })
    }

    #[test]
    fn halving_the_step_cuts_the_error_by_the_order_of_the_method() {
        let exact = Vec2::new(libm::cosf(2.0), -libm::sinf(2.0));
        for (method, steps, cut) in [(RK4, 5, 16.0), (EULER, 99, 2.0), (SEMI_IMPLICIT, 99, 2.0)] {
            let error = |steps| (swing(method, 2.0, steps) - exact).length();
            let measured = error(steps) / error(2 * steps);
            assert!((measured / cut - 1.0).abs() < 0.05, "{measured} for {cut}");
        }
    }

    #[test]
    fn only_euler_gains_energy() {
        let energy = |method| swing(method, 100.0, 2000).length_squared();
        assert!(energy(EULER) > 100.0);
        assert!((energy(SEMI_IMPLICIT) - 1.0).abs() < 0.03);
        assert!((energy(RK4) - 1.0).abs() < 1e-4);
    }
}
