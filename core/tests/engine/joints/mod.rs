//! Joints, against closed forms, with both presets.

mod chains;
mod editing;
mod hinges;
mod lines;
mod machines;

use tumblebox::{Body, BodyId, Joint, JointId, Shape, Vec2, World};

use crate::rig::TICK;

pub const G: f32 = 9.81;

/// A fixed body without a shape, to hang things on.
pub fn add_ground(world: &mut World<'_>) -> BodyId {
    world.add_body(Body::fixed(), &[]).unwrap()
}

/// A bar a fifth as thick as it is long, which collides with nothing.
pub fn add_bar(world: &mut World<'_>, start: Vec2, end: Vec2, mass: f32) -> BodyId {
    let run = end - start;
    let body = Body::dynamic()
        .at((start + end) * 0.5)
        .angle(run.y.atan2(run.x));
    let shape = Shape::rectangle(run.length(), 0.2 * run.length()).mask(0);
    world.add_body(body.mass(mass), &[shape]).unwrap()
}

/// A small weight, which collides with nothing.
fn add_weight(world: &mut World<'_>, body: Body, mass: f32) -> BodyId {
    let shape = Shape::square(0.1).mask(0);
    world.add_body(body.mass(mass), &[shape]).unwrap()
}

pub fn join(world: &mut World<'_>, joint: Joint) -> JointId {
    world.add_joint(joint).unwrap()
}

/// What `measure` gives after each tick.
fn trace(world: &mut World<'_>, seconds: f32, measure: impl Fn(&World<'_>) -> f32) -> Vec<f32> {
    let step = |_| {
        world.step(TICK).unwrap();
        measure(world)
    };
    (0..(seconds / TICK).round() as u32).map(step).collect()
}

/// The mean time between the upward zero crossings of a trace.
fn period(trace: &[f32]) -> f32 {
    let rising = trace
        .windows(2)
        .enumerate()
        .filter(|(_, it)| it[0] < 0.0 && it[1] >= 0.0);
    let times: Vec<_> = rising
        .map(|(tick, it)| tick as f32 + it[0] / (it[0] - it[1]))
        .collect();
    TICK * (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32
}

/// The value furthest from zero. NaN counts as that.
fn peak(trace: &[f32]) -> f32 {
    trace
        .iter()
        .map(|it| it.abs())
        .max_by(f32::total_cmp)
        .unwrap()
}
