//! A mechanism in an impact. Its springs have no time to act, unless they are stiff, and its other
//! rows are rigid.

use super::JointRecord;
use super::geometry::Field;
use super::tree::Mechanism;
use crate::Vec2;
use crate::math::{inverse_or_zero, max, min};
use crate::solver::{BodyFlags, BodyRecord, SLOW, Twist};

/// A motor that gave its link this share of its speed in the sub-step has only just got up to that.
const SPURT: f32 = 0.25;

impl Mechanism<'_> {
    /// Places and factors the joints as they were with so many seconds `left` in the sub-step. If they
    /// are `locked`, the mechanism takes the blow as one rigid body.
    #[inline(never)]
    pub fn factor_for_blow(&mut self, left: f32, locked: bool) {
        self.for_each_joint(|joint, bodies| {
            let ends = joint.ends(bodies);
            let gap = joint.place(
                ends,
                ends.map(|it| it.motion.offset - it.motion.velocity * left),
            );
            if joint.is_pin() {
                // Impulses on either side of a gap would turn the whole.
                joint.arms = [joint.arms[0] + gap * 0.5, joint.arms[1] - gap * 0.5];
            } else if locked && !joint.has_track() {
                joint.arms[0] += gap;
            }
            if !joint.is_stiff() {
                joint.freedom.position = joint.position(gap);
            }
            joint.impulse = Twist::ZERO;
        });
        self.factor(&|joint, _| {
            let mut rigid = joint.rigid_rows();
            rigid[joint.freedom_row()] |= joint.is_stiff();
            rigid.map(|is_rigid| {
                if is_rigid || (locked && !joint.is_drag()) {
                    0.0
                } else {
                    f32::INFINITY
                }
            })
        });
    }

    /// Whether its heaviest body turns slowly, or is a wheel of a chassis that does.
    #[inline(never)]
    pub fn is_steady(&self) -> bool {
        let root = &self.bodies[self.root];
        let bears_root = |joint: &JointRecord| {
            let side = 1 - joint.child_side();
            usize::from(joint.bodies[side]) == self.root
                && joint.arms[side].length_bound() < root.tolerance()
                && joint
                    .child()
                    .is_some_and(|it| !self.bodies[it].is_swinging())
        };
        !root.is_swinging() || self.own_joints().any(bears_root)
    }

    /// Whether a link or a line turns, so that a velocity at the end of the sub-step is not that on the way.
    pub fn is_curving(&self) -> bool {
        let is_halted = self.members().any(|body| body.is(BodyFlags::HALTED));
        let sways = |joint: &JointRecord| {
            let velocity = joint.relative(joint.ends(self.bodies), |body| body.motion.velocity);
            joint.is_line() && joint.in_rows(velocity)[1].abs() > SLOW * joint.freedom.position
        };
        !is_halted && (self.members().any(BodyRecord::is_swinging) || self.own_joints().any(sways))
    }

    /// Gives its bodies velocities that keep to the joints with so many seconds `left`, and sends them
    /// straight on from where they were then. It keeps its energy and both momenta. Each scratch must
    /// hold how far that place is from the straight way to the body's end.
    #[inline(never)]
    pub fn straighten(&mut self, gravity: Vec2, left: f32) {
        let balance = self.balance_for_closing(gravity);
        self.for_each_body(|body, _| body.motion.offset += core::mem::take(&mut body.scratch));
        self.factor_for_blow(left, false);
        self.solve(Field::Scratch, &|joint, ends| {
            let after = |body: &BodyRecord| body.motion.velocity + change(body);
            let (speeds, mut held) = (
                joint.in_rows(joint.relative(ends, after)),
                joint.held_rows(),
            );
            held[joint.freedom_row()] |= joint.freedom.is_locked();
            let changes = joint.in_rows(joint.relative(ends, change));
            joint.in_world([0, 1, 2].map(|row| if held[row] { speeds[row] } else { changes[row] }))
        });
        self.for_each_body(|body, _| body.motion.velocity += body.scratch);
        self.go_by_scratches(left);
        if let Some(balance) = balance {
            // This takes what it adds to each velocity off the scratch.
            self.settle_closing(balance);
            self.go_by_scratches(-left);
            // That in turn has raised or lowered them.
            self.settle_closing(balance);
        }
    }

    /// Moves its bodies for so many `seconds` at the velocities in their scratches, and clears those. It stays
    /// where it is if it has not the energy to wind its springs up that far.
    #[inline(never)]
    fn go_by_scratches(&mut self, seconds: f32) {
        let most = self.energy_in_soft_springs() + self.spare_energy();
        self.for_each_body(|body, _| body.motion.offset += body.scratch * seconds);
        let back = f32::from(self.energy_in_soft_springs() > most) * seconds;
        self.for_each_body(|body, _| {
            body.motion.offset -= core::mem::take(&mut body.scratch) * back
        });
    }

    /// Passes the changes of velocity in the bodies' scratches on through the joints.
    #[inline(never)]
    pub fn pass_on(&mut self) {
        // What rounding leaves of the first solution matters against a far heavier body.
        for _ in 0..2 {
            self.solve(Field::Scratch, &|joint, ends| joint.relative(ends, change));
        }
    }

    /// Puts the limits and motors right for `scale` times that blow. Returns whether any changed.
    #[inline(never)]
    pub fn revise_for_blow(
        &mut self,
        scale: f32,
        left: f32,
        substep: f32,
        may_release: bool,
    ) -> bool {
        let mut is_changed = false;
        self.for_each_joint(|joint, bodies| {
            if joint.is_drag() || (!joint.freedom.is_limited() && joint.motor.strength == 0.0) {
                return;
            }
            let after = |body: &BodyRecord| body.motion.velocity + change(body) * scale;
            let speeds = joint.in_rows(joint.relative(joint.ends(bodies), after));
            let impulses = joint.in_rows(joint.load * substep + joint.impulse * scale);
            // A little past a limit is mended by moving the bodies, which is cheaper than this.
            let allowed = joint.freedom.allowed_speeds(left + f32::MIN_POSITIVE);
            let spare = 0.1 * joint.freedom_play() / substep;
            let allowed = [allowed[0] - spare, allowed[1] + spare];
            is_changed |= joint.revise(speeds, impulses, allowed, substep, may_release);
        });
        is_changed
    }

    /// The greatest multiple of that blow which its motors have the strength left for, if they have only
    /// just got up to speed. Such a blow is their push. One that ran steadily has no time to act.
    #[inline(never)]
    pub fn motors_can_give(&self, substep: f32) -> f32 {
        let running = self.own_joints().filter(|it| it.is_running());
        running.fold(f32::MAX, |most, joint| {
            let [load, impulse] =
                [joint.load, joint.impulse].map(|it| joint.in_rows(it)[joint.motor_row()]);
            let spare = (joint.motor.strength.copysign(impulse) - load) * substep;
            let momentum = joint.mass.pivots[joint.motor_row()] * joint.motor.speed;
            if impulse == 0.0 || load * substep / momentum < SPURT {
                most
            } else {
                min(most, spare / impulse)
            }
        })
    }

    /// The work that its joints' part of the blow would do on bodies that kept their velocities, in
    /// joules. A limit that is being approached does some, and so does a fast joint's curve.
    /// So does a soft spring, which the blow stretches for the seconds `left`. The second value is
    /// twice what such springs would gain if they were slack.
    pub fn work_of_blow(&mut self, gravity: Vec2, left: f32) -> [f32; 2] {
        let (mut work, mut twice_energy) = (0.0, 0.0);
        self.for_each_joint(|joint, bodies| {
            let ends = joint.ends(bodies);
            let velocity = joint.relative(ends, |body| body.motion.velocity);
            // The blow also moves each body for the time left, against its weight.
            let fall = joint.relative(ends, |body| {
                body.steady_acceleration(gravity) * (f32::from(body.is_dynamic()) * left)
            });
            work += joint.impulse.dot(velocity - fall);
            if joint.is_held_by_motor() {
                // The motor gives that, as a moving wall would.
                work -= joint.in_rows(joint.impulse)[joint.motor_row()] * joint.motor.speed;
            }
            if joint.has_soft_spring() {
                let [way, more] =
                    [velocity, joint.relative(ends, change)].map(|it| joint.in_rows(it * left));
                let (freedom, row) = (&joint.freedom, joint.freedom_row());
                let tension = freedom.stiffness * (freedom.position + way[row] - freedom.rest);
                work += tension * more[row];
                twice_energy += freedom.stiffness * more[row] * more[row];
                if joint.is_line() {
                    // Swaying stretches it too.
                    let pull = tension * more[1] * inverse_or_zero(freedom.position);
                    work += pull * way[1];
                    twice_energy += max(pull * more[1], 0.0);
                }
            }
        });
        [work, twice_energy]
    }

    /// Adds `scale` times the blow to the joints' mean forces over a tick.
    pub fn record_blow(&mut self, scale: f32, tick: f32) {
        self.for_each_joint(|joint, _| joint.reaction += joint.impulse * (scale / tick));
    }
}

impl JointRecord {
    /// Whether it is a distance or a rope.
    #[inline]
    fn is_line(&self) -> bool {
        !(self.is_pin() || self.has_track() || self.is_drag())
    }

    /// Where its freedom is, given the gap between its anchors when it was placed.
    #[inline]
    pub(super) fn position(&self, gap: crate::Vec2) -> f32 {
        if self.is_pin() {
            self.angle
        } else {
            self.axis.dot(gap)
        }
    }
}

#[inline(always)]
pub(super) fn change(body: &BodyRecord) -> Twist {
    if body.is_dynamic() {
        body.scratch
    } else {
        Twist::ZERO
    }
}
