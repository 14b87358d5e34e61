//! The first impact of one body, kept to be looked at.

use tumblebox::{BodyRef, Error, Event, EventKind, Pose, Vec2};

use super::body_at;
use crate::TICK;
use crate::scene::Lab;

/// Shapes that meet more slowly than this are only settling, in m/s.
const SLOWEST: f32 = 0.1;

pub struct Impact {
    /// The body's frame and its centre of mass, at that moment.
    pub pose: Pose,
    pub center: Vec2,
    pub point: Vec2,
    /// On the body, along the normal, in N s.
    pub impulse: Vec2,
}

impl Impact {
    /// From the centre of mass to the nearest point on the impulse's line.
    pub fn arm(&self) -> Vec2 {
        let across = self.impulse.perp().normalized().unwrap_or_default();
        across * across.dot(self.point - self.center)
    }
}

/// Steps the world, and returns the impact of body `index` if it had one.
pub fn step_and_watch(lab: &mut Lab, index: usize) -> Result<Option<Impact>, Error> {
    let body = body_at(lab, index)?;
    let (id, before) = (body.id(), Motion::of(&body));
    // A flat landing is several hits, which act together at their weighted mean.
    let (mut impulse, mut moment, mut total, mut fastest) = (Vec2::ZERO, Vec2::ZERO, 0.0, 0.0_f32);
    lab.world.step_with_events(TICK, |event: Event| {
        if event.kind == EventKind::Hit && event.other(id).is_some() {
            let inward = if event.bodies[1] == id { 1.0 } else { -1.0 };
            impulse += event.normal * (inward * event.impulse);
            moment += event.point * event.impulse;
            total += event.impulse;
            fastest = fastest.max(event.speed);
        }
    })?;
    if fastest < SLOWEST || total <= 0.0 {
        return Ok(None);
    }

    let body = body_at(lab, index)?;
    let gravity = lab.world.gravity();
    let time = before.time_of_kink(&Motion::of(&body), gravity);
    let center = before.center + (before.velocity + gravity * (0.5 * time)) * time;
    let turned = Pose::new(center, before.angle + before.spin * time);
    let origin = turned.to_world(-body.pose().to_local(body.center_of_mass()));
    Ok(Some(Impact {
        pose: Pose::new(origin, turned.rotation.angle()),
        center,
        point: moment / total,
        impulse,
    }))
}

struct Motion {
    center: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
}

impl Motion {
    fn of(body: &BodyRef) -> Self {
        Self {
            center: body.center_of_mass(),
            velocity: body.velocity(),
            angle: body.angle(),
            spin: body.spin(),
        }
    }

    /// When in the tick the free flight from this state meets the one that ends in `after`.
    fn time_of_kink(&self, after: &Self, gravity: Vec2) -> f32 {
        let jump = after.velocity - self.velocity - gravity * TICK;
        let unhindered = self.center + (self.velocity + gravity * (0.5 * TICK)) * TICK;
        let since = (after.center - unhindered).dot(jump) / jump.length_squared().max(1e-12);
        TICK - since.clamp(0.0, TICK)
    }
}
