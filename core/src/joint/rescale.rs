//! Changing a mechanism's kinetic [energy](super::energy) by scaling its velocities.
//!
//! A mounted one is scaled all alike, which keeps it true to its joints. A free one is to keep its
//! momenta, so the motion of its parts about the whole is scaled first. Two motions are left as they
//! are, since each refund would make them faster: the spin of a wheel that nothing can turn, and motion
//! that is false.

use super::JointRecord;
use super::geometry::Field;
use super::tree::Mechanism;
use super::whole::{Whole, offset_after};
use crate::math::{inverse_or_zero, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, Twist};

/// In m/s. Slower motion may be only rounding.
const STILL: f32 = 1e-4;
/// So may motion with less than this share of the mechanism's energy.
const ROUNDING: f32 = 1e-6;
/// A closed mechanism whose parts have less than this share of its energy is taken to be rigid.
const RIGID: f32 = 1e-4;
/// The most that a rigid mechanism's spin is multiplied by, to give it its energy.
const MAX_SPIN_UP: f32 = 2.0;
/// A free mechanism that something acts on flies more slowly, if a sub-step has given it over this share
/// of its energy and it has no other motion to give up.
const OVERDRAWN: f32 = 0.005;
/// Tolerances. A joint this near a body's centre of mass cannot turn it by pulling.
const CENTRED: f32 = 0.01;

/// What becomes of a mechanism's angular momentum about its centre.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turning {
    /// It is scaled with the rest: the mechanism is slow, or a mount or a load can turn it.
    Any,
    /// The same, and it presses on a wall. A gain is taken from all of its motion, as for a mounted one:
    /// to slow only its parts would pull them off that wall.
    Walled,
    /// It is set to this `momentum`, in kg m²/s. The joules that its joints have `taken` cannot come out of
    /// that.
    Due { momentum: f32, taken: f32 },
    /// It is set to this, counting what other bodies have given it. Those may have given it too much.
    Pushed(f32),
}

/// The bodies of a mechanism that turn freely about their centres, added up.
#[derive(Default)]
struct Wheels {
    count: usize,
    inertia: f32,
    angular_momentum: f32,
    energy: f32,
}

impl Mechanism<'_> {
    /// Takes its kinetic energy from what it `has` to what is `due`, as far as that goes. The bodies have
    /// yet to move for `seconds`.
    #[inline(never)]
    pub(super) fn rescale(&mut self, has: f32, due: f32, kind: Turning, seconds: f32) {
        let whole = if self.is_mounted() || (kind == Turning::Walled && due < has) {
            Whole::default()
        } else {
            self.whole(Field::Velocity, seconds)
        };
        let flight = 0.5 * whole.mass * whole.velocity.length_squared();
        let is_loose = matches!(kind, Turning::Any | Turning::Walled);
        let mut wheels = self.mark_free_wheels(seconds > 0.0 && is_loose);
        if wheels.energy > max(due - flight, 0.0) {
            // Nothing else has that much to give up.
            wheels = Wheels::default();
        }
        let inertia = max(whole.inertia - wheels.inertia, 0.0);
        let momenta = match kind {
            Turning::Any | Turning::Walled => [wheels.angular_momentum; 2],
            Turning::Due { momentum: due, .. } | Turning::Pushed(due) => {
                [whole.angular_momentum, due]
            }
        };
        let [spin, mut due_spin] =
            momenta.map(|it| (it - wheels.angular_momentum) * inverse_or_zero(inertia));
        let [turning, due_turning] = [spin, due_spin].map(|it| 0.5 * inertia * it * it);
        let within = has - wheels.energy - flight - turning;
        let spare = due - wheels.energy - flight;

        let is_false = || {
            let rounding = 0.5 * self.bodies[self.root].mass * STILL * STILL + ROUNDING * has;
            // A loop that is at a dead point only seems rigid. More is missing then than its spin can explain.
            let is_turning = speed_ratio(spare - within, due_turning) < MAX_SPIN_UP;
            within < rounding
                || (!is_loose
                    && (is_turning || !self.is_closed())
                    && self.is_rigid(wheels.count, within / has))
        };
        let (mut share, mut due_velocity) = (0.0, whole.velocity);
        if seconds > 0.0 && !matches!(kind, Turning::Due { .. }) && -spare > OVERDRAWN * has {
            (due_velocity, due_spin) = (due_velocity * speed_ratio(flight + spare, flight), 0.0);
        } else if spare < due_turning {
            let taken = if let Turning::Due { taken, .. } = kind {
                taken
            } else {
                0.0
            };
            due_spin *= min(speed_ratio(spare + taken, due_turning), 1.0);
        } else if spare - due_turning > within && is_false() {
            // Its inertia is out for as long as its joints are open.
            share = 1.0;
            due_spin *= min(speed_ratio(spare - within, due_turning), MAX_SPIN_UP);
        } else {
            share = speed_ratio(spare - due_turning, within);
        }

        let origin = self.bodies[self.root].base.position;
        let mut unturned = BodyFlags::LOCKED_ROTATION;
        unturned.set(BodyFlags::FREEWHEELING, wheels.count > 0);
        self.for_each_body(|body, _| {
            let arm =
                (body.base.position - origin) + offset_after(body, seconds).linear - whole.center;
            let rigid = Twist::new(whole.velocity + arm.perp() * spin, spin);
            let due_rigid = Twist::new(due_velocity + arm.perp() * due_spin, due_spin);
            let mut change = (body.motion.velocity - rigid) * (share - 1.0) + (due_rigid - rigid);
            if body.is(unturned) {
                change.angular = 0.0;
            }
            body.flags -= BodyFlags::FREEWHEELING;
            body.motion.velocity += change;
            body.scratch -= change;
        });
    }

    /// Marks the bodies that all their joints leave free to turn about their centres, and adds them up.
    /// If it `heeds_pushes`, one that is stale is not free, since a contact pushes it.
    #[inline(never)]
    fn mark_free_wheels(&mut self, heeds_pushes: bool) -> Wheels {
        let mut wheels = Wheels::default();
        // Those that one joint leaves free are marked first, and then unmarked if another does not.
        for is_free in [true, false].into_iter().rolled() {
            let mut has_any = false;
            self.for_each_joint(|joint, bodies| {
                for (index, arm) in joint.bodies.into_iter().zip(joint.arms) {
                    let body = &mut bodies[usize::from(index)];
                    let is_centred = arm.length_bound() <= CENTRED * body.tolerance();
                    let is_pushed = heeds_pushes && body.is(BodyFlags::STALE);
                    if (is_centred && !is_pushed && joint.turns_freely()) == is_free
                        && body.is_dynamic()
                    {
                        body.flags.set(BodyFlags::FREEWHEELING, is_free);
                        has_any = true;
                    }
                }
            });
            if is_free && !has_any {
                return wheels;
            }
        }
        for wheel in self.members().filter(|it| it.is(BodyFlags::FREEWHEELING)) {
            let spin = wheel.motion.velocity.angular;
            wheels.count += 1;
            wheels.inertia += wheel.inertia;
            wheels.angular_momentum += wheel.inertia * spin;
            wheels.energy += 0.5 * wheel.inertia * spin * spin;
        }
        wheels
    }

    /// Whether nothing in it can move but so many free `wheels`. Loops may hold each other twice over, so
    /// with those it goes by the `share` of its energy that its parts have.
    #[inline(never)]
    fn is_rigid(&self, wheels: usize, share: f32) -> bool {
        if self.is_closed() {
            return share < RIGID;
        }
        let rows = self.own_joints().flat_map(JointRecord::rigid_rows);
        rows.filter(|is_rigid| !is_rigid).count() <= wheels
    }
}

/// What a motion that `has` so much energy is multiplied by, to have what is `due`.
#[inline]
fn speed_ratio(due: f32, has: f32) -> f32 {
    libm::sqrtf(max(due, 0.0) / max(has, f32::MIN_POSITIVE))
}
