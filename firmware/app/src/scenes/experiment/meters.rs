//! The quantities that an experiment plots.

use tumblebox::{BodyRef, Vec2, World};
use tumblebox_experiment::plan::{Experiment as Plan, MAX_CURVES, Measure};

use crate::TICK;

pub struct Meters {
    /// For each curve, in the unit of [`symbol_and_unit`].
    pub readings: [f32; MAX_CURVES],
    /// Of each curve's body at the last reading.
    velocities: [Vec2; MAX_CURVES],
}

impl Meters {
    pub fn new(plan: &Plan, world: &World) -> Self {
        let mut meters = Self {
            readings: [0.0; MAX_CURVES],
            velocities: [Vec2::ZERO; MAX_CURVES],
        };
        meters.read(plan, world);
        meters
    }

    pub fn read(&mut self, plan: &Plan, world: &World) {
        for (index, curve) in plan.curves.iter().enumerate() {
            self.readings[index] = match curve.body.and_then(|body| world.bodies().nth(body)) {
                Some(body) => {
                    let before = core::mem::replace(&mut self.velocities[index], body.velocity());
                    measure_body(curve.measure, &body, before)
                }
                None => measure_world(curve.measure, world),
            };
        }
    }
}

fn measure_world(measure: Measure, world: &World) -> f32 {
    match measure {
        Measure::Energy => world.energy().total(),
        Measure::Spring => world.energy().spring,
        _ => (world
            .bodies()
            .map(|body| measure_body(measure, &body, Vec2::ZERO)))
        .sum(),
    }
}

fn measure_body(measure: Measure, body: &BodyRef, velocity_before: Vec2) -> f32 {
    let (velocity, energy) = (body.velocity(), body.energy());
    let momentum = velocity * body.mass();
    match measure {
        Measure::X => body.position().x,
        Measure::Y => body.position().y,
        Measure::Angle => body.angle().to_degrees(),
        Measure::Vx => velocity.x,
        Measure::Vy => velocity.y,
        Measure::Spin => body.spin(),
        Measure::Speed => velocity.length(),
        Measure::Acceleration => (velocity - velocity_before).length() / TICK,
        Measure::Energy => energy.total(),
        Measure::Kinetic => energy.translational + energy.rotational,
        Measure::Potential => energy.potential,
        Measure::Translational => energy.translational,
        Measure::Rotational => energy.rotational,
        Measure::Spring => energy.spring,
        Measure::MomentumX => momentum.x,
        Measure::MomentumY => momentum.y,
        Measure::AngularMomentum => {
            body.inertia() * body.spin() + body.center_of_mass().cross(momentum)
        }
    }
}

/// Its short name, and its unit on the screen.
pub fn symbol_and_unit(measure: Measure) -> (&'static str, &'static str) {
    match measure {
        Measure::X => ("x", "m"),
        Measure::Y => ("y", "m"),
        Measure::Angle => ("θ", "°"),
        Measure::Vx => ("vx", "m/s"),
        Measure::Vy => ("vy", "m/s"),
        Measure::Spin => ("ω", "rad/s"),
        Measure::Speed => ("v", "m/s"),
        Measure::Acceleration => ("a", "m/s²"),
        Measure::Energy => ("E", "J"),
        Measure::Kinetic => ("Ek", "J"),
        Measure::Potential => ("Ep", "J"),
        Measure::Translational => ("Et", "J"),
        Measure::Rotational => ("Er", "J"),
        Measure::Spring => ("Es", "J"),
        Measure::MomentumX => ("px", "N·s"),
        Measure::MomentumY => ("py", "N·s"),
        Measure::AngularMomentum => ("L", "J·s"),
    }
}
