//! The block's equation of motion about one corner, and how a step crosses from one to the other.

use core::ops::{Add, Mul};

use super::{Integrator, RockingSettings};
use crate::Rotation;
use crate::integrate::{euler, rk4, semi_implicit_euler};

/// A block that would rise by less than this share of its toppling tilt stands still. Without it
/// a lossy block would make endlessly many, ever smaller rocks.
const SMALLEST_ROCK: f32 = 1e-7;
/// Bounds the work in a step that is far too long for the block.
const MAX_IMPACTS: u32 = 1_000;
/// Enough for bisection alone to use up an f32. Newton's method usually needs three.
const MAX_REFINEMENTS: u32 = 24;

/// Tilt and spin, both counted from upright towards the corner that is the pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Swing {
    pub tilt: f32,
    pub spin: f32,
}

impl Add for Swing {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            tilt: self.tilt + other.tilt,
            spin: self.spin + other.spin,
        }
    }
}

impl Mul<f32> for Swing {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self {
            tilt: self.tilt * factor,
            spin: self.spin * factor,
        }
    }
}

/// The outcome of a step.
pub(super) struct Stepped {
    pub swing: Swing,
    /// Each one moved the pivot to the other corner.
    pub impacts: u32,
    /// Seconds into the step.
    pub first_impact: Option<f32>,
}

/// θ'' = -`pull` sin(`toppling_tilt` - θ) - `drag` θ': an inverted pendulum, which needs one sine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Equation {
    /// Where the centre of mass is above the pivot, in radians.
    pub toppling_tilt: f32,
    /// Weight times half the diagonal, over inertia, in 1/s².
    pull: f32,
    drag: f32,
    spin_kept: f32,
}

impl Equation {
    pub fn new(settings: &RockingSettings) -> Self {
        let arm = 0.5 * libm::sqrtf(settings.diagonal_squared());
        Self {
            toppling_tilt: libm::atan2f(settings.width, settings.height),
            pull: settings.mass * settings.gravity * arm / settings.corner_inertia(),
            drag: settings.drag,
            spin_kept: settings.spin_kept(),
        }
    }

    pub fn acceleration(&self, tilt: f32, spin: f32) -> f32 {
        -self.pull * sine(self.toppling_tilt - tilt) - self.drag * spin
    }

    /// The work of raising the block to `tilt`, over its inertia. A product, because the
    /// difference of two heights would lose the small rocks to rounding.
    pub fn lift(&self, tilt: f32) -> f32 {
        2.0 * self.pull * sine(0.5 * tilt) * sine(self.toppling_tilt - 0.5 * tilt)
    }

    pub fn step(&self, integrator: Integrator, swing: Swing, step: f32) -> Stepped {
        match integrator {
            Integrator::Rk4 => self.through_impacts(swing, step, Self::rk4),
            Integrator::SemiImplicit => self.semi_implicit_step(swing, step),
            Integrator::Euler => self.euler_step(swing, step),
        }
    }

    fn rate(&self, Swing { tilt, spin }: Swing) -> Swing {
        Swing {
            tilt: spin,
            spin: self.acceleration(tilt, spin),
        }
    }

    fn rk4(&self, swing: Swing, step: f32) -> Swing {
        rk4(swing, step, |swing| self.rate(swing))
    }

    fn euler_step(&self, swing: Swing, step: f32) -> Stepped {
        let swing = euler(swing, step, |swing| self.rate(swing));
        let struck = swing.tilt < 0.0;
        Stepped {
            swing: if struck { self.rebound(swing) } else { swing },
            impacts: struck.into(),
            first_impact: struck.then_some(step),
        }
    }

    fn semi_implicit_step(&self, swing: Swing, step: f32) -> Stepped {
        let (tilt, spin) = semi_implicit_euler(swing.tilt, swing.spin, step, |tilt, spin| {
            self.acceleration(tilt, spin)
        });
        if tilt >= 0.0 {
            return Stepped {
                swing: Swing { tilt, spin },
                impacts: 0,
                first_impact: None,
            };
        }
        // This method's spin lags its tilt by half a step. Reversing that stale spin would lose
        // energy in every impact, so the two are brought level for the length of this step.
        let lag = |tilt| 0.5 * step * self.acceleration(tilt, 0.0);
        let level = Swing {
            spin: swing.spin + lag(swing.tilt),
            ..swing
        };
        let mut stepped = self.through_impacts(level, step, Self::leapfrog);
        if stepped.swing != Swing::default() {
            stepped.swing.spin -= lag(stepped.swing.tilt);
        }
        stepped
    }

    /// Semi-implicit Euler for a tilt and a spin of the same instant.
    fn leapfrog(&self, swing: Swing, step: f32) -> Swing {
        let mut middle = self.kicked(swing, 0.5 * step);
        middle.tilt += middle.spin * step;
        self.kicked(middle, 0.5 * step)
    }

    fn kicked(&self, mut swing: Swing, time: f32) -> Swing {
        swing.spin += self.acceleration(swing.tilt, swing.spin) * time;
        swing
    }

    /// Advances by `method`, stopping at each impact on the way.
    fn through_impacts(
        &self,
        swing: Swing,
        step: f32,
        method: fn(&Self, Swing, f32) -> Swing,
    ) -> Stepped {
        let mut stepped = Stepped {
            swing,
            impacts: 0,
            first_impact: None,
        };
        let mut left = step;
        while stepped.swing != Swing::default() && stepped.impacts < MAX_IMPACTS {
            let start = stepped.swing;
            let end = method(self, start, left);
            if end.tilt >= 0.0 {
                stepped.swing = end;
                break;
            }
            let (time, upright) = find_upright(left, end, |time| method(self, start, time));
            stepped.swing = self.rebound(upright);
            stepped.impacts += 1;
            stepped.first_impact.get_or_insert(time);
            left -= time;
        }
        stepped
    }

    /// The swing about the other corner, just after an impact.
    fn rebound(&self, before: Swing) -> Swing {
        let spin = before.spin.abs() * self.spin_kept;
        let rises = 0.5 * spin * spin > self.lift(SMALLEST_ROCK * self.toppling_tilt);
        Swing {
            tilt: 0.0,
            spin: if rises { spin } else { 0.0 },
        }
    }
}

/// When, and with what spin, the block passes upright on its way to `end`, `span` seconds off.
/// Newton's method, with bisection wherever that would leave the bracket.
fn find_upright(span: f32, end: Swing, after: impl Fn(f32) -> Swing) -> (f32, Swing) {
    let (mut early, mut late) = (0.0, span);
    let (mut time, mut swing) = (span, end);
    for _ in 0..MAX_REFINEMENTS {
        let newton = time - swing.tilt / swing.spin;
        if (newton - time).abs() <= 2.0 * f32::EPSILON * time {
            break;
        }
        let inside = newton > early && newton < late;
        time = if inside { newton } else { 0.5 * (early + late) };
        swing = after(time);
        if swing.tilt < 0.0 {
            late = time;
        } else {
            early = time;
        }
    }
    (time, swing)
}

fn sine(angle: f32) -> f32 {
    Rotation::from_angle(angle).sin
}
