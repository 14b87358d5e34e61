//! A mechanism's motion as that of one body.

use super::Flags;
use super::geometry::Field;
use super::tree::Mechanism;
use crate::math::{Vec2, inverse_or_zero, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};

/// A mechanism as one body. Places count from its root's base.
#[derive(Default)]
pub(super) struct Whole {
    pub mass: f32,
    pub center: Vec2,
    pub velocity: Vec2,
    /// These two are about its centre.
    pub inertia: f32,
    pub angular_momentum: f32,
}

impl Mechanism<'_> {
    /// Whether a motor keeps a joint of it moving.
    #[inline(never)]
    pub fn is_motored(&self) -> bool {
        self.own_joints().any(|it| it.is_running())
    }

    /// Whether a motor or a drag keeps it awake. It must have begun its sub-step.
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.bodies[self.root].rest_time <= BodyRecord::MOTORED
    }

    pub fn is_mounted(&self) -> bool {
        self.own_joints()
            .any(|it| it.is(Flags::GROUNDED) && !it.is_drag())
    }

    /// Joules.
    #[inline(never)]
    pub fn kinetic_energy(&self) -> f32 {
        let twice = self.members().map(|it| it.twice_energy(it.motion.velocity));
        0.5 * twice.sum::<f32>()
    }

    /// The joules that it can give up: all its kinetic energy if it is mounted, and else all but that of its flight.
    #[inline(never)]
    pub fn spare_energy(&self) -> f32 {
        let (mass, velocity) = self.flight();
        let flight = f32::from(!self.is_mounted()) * 0.5 * mass * velocity.length_squared();
        max(self.kinetic_energy() - flight, 0.0)
    }

    /// Its mass, and the velocity of its centre.
    pub fn flight(&self) -> (f32, Vec2) {
        let whole = self.whole(Field::Velocity, 0.0);
        (whole.mass, whole.velocity)
    }

    /// Gives a free one so many `joules` more by a push along a `direction`, at the end of its sub-step. That
    /// is a rebound which it has no parts to take. One that still comes on with more is not turned round.
    #[cold]
    pub(super) fn throw(&mut self, direction: Vec2, joules: f32) {
        let ((mass, velocity), direction) =
            (self.flight(), direction.normalized().unwrap_or_default());
        let (speed, squared) = (direction.dot(velocity), 2.0 * joules / mass);
        if !self.is_mounted() && (speed > 0.0 || speed * speed < squared) {
            let change = direction * (libm::sqrtf(speed * speed + squared) - speed);
            self.for_each_body(|body, _| {
                body.motion.velocity.linear += change;
                body.scratch.linear -= change;
            });
        }
    }

    /// Stops it for a dead blow by a body of so much `mass`. A free one goes on as a rigid body would. A
    /// mounted one comes to rest, but for the links that are too heavy for that body to stop. Returns the
    /// velocity of its centre and the inverse of its mass, which are zero if it is mounted.
    #[cold]
    pub fn freeze(&mut self, mass: f32) -> (Vec2, f32) {
        if self.is_mounted() {
            self.for_each_body(|body, _| {
                body.motion.velocity = body.motion.velocity * (body.mass / (body.mass + mass));
                body.kick();
            });
            return (Vec2::ZERO, 0.0);
        }
        let whole = self.whole(Field::Velocity, 0.0);
        let turns = !self.members().any(|it| it.is(BodyFlags::LOCKED_ROTATION));
        let spin = f32::from(turns) * whole.angular_momentum * inverse_or_zero(whole.inertia);
        let origin = self.bodies[self.root].base.position;
        self.for_each_body(|body, _| {
            let arm = (body.base.position - origin) + body.motion.offset.linear - whole.center;
            body.motion.velocity = Twist::new(whole.velocity + arm.perp() * spin, spin);
            body.kick();
        });
        (whole.velocity, inverse_or_zero(whole.mass))
    }

    #[inline(never)]
    pub(super) fn whole(&self, field: Field, seconds: f32) -> Whole {
        let (origin, mut sum) = (self.bodies[self.root].base.position, Whole::default());
        for body in self.members() {
            let place = (body.base.position - origin) + offset_after(body, seconds).linear;
            let Twist { linear, angular } = field.read(body);
            sum.mass += body.mass;
            sum.center += place * body.mass;
            sum.velocity += linear * body.mass;
            sum.inertia += body.inertia + body.mass * place.length_squared();
            sum.angular_momentum += body.inertia * angular + body.mass * place.cross(linear);
        }
        let center = sum.center * (1.0 / sum.mass);
        Whole {
            mass: sum.mass,
            center,
            velocity: sum.velocity * (1.0 / sum.mass),
            inertia: sum.inertia - center.dot(sum.center),
            angular_momentum: sum.angular_momentum - center.cross(sum.velocity),
        }
    }
}

/// Where a body gets to in so many `seconds`, by the mean of its velocity and its scratch.
#[inline]
pub(super) fn offset_after(body: &BodyRecord, seconds: f32) -> Twist {
    body.motion.offset + (body.motion.velocity + body.scratch) * (0.5 * seconds)
}
