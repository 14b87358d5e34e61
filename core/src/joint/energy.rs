//! Holding a mechanism to the energy that it should have.
//!
//! Rigid rows do no work under the midpoint rule, but the remedies around it can: stiffened links,
//! loops that are left approximate, a sub-step that snaps. So the books are balanced afterwards. Any
//! gain is taken out of the mechanism's motion. A loss is put back only while it is lively, since a
//! slow one must come to rest. Either is done by [`rescale`](super::rescale).

use super::Flags;
use super::gaps::MAX_TURN;
use super::geometry::Field;
use super::rescale::Turning;
use super::tree::Mechanism;
use super::whole::offset_after;
use crate::math::{Vec2, clamp, max, min};
use crate::solver::{BodyFlags, BodyRecord, SLOW, Twist};

/// An error below this share of the kinetic energy is rounding.
const ROUNDING: f32 = 2e-7;
/// The same for stored energy, which is worked out from rounded places.
const STORED_ROUNDING: f32 = 1e-6;
/// A mechanism that is not lively is given back a loss up to this share of its kinetic energy: rounding
/// would else only ever take.
const SMALL_LOSS: f32 = 2e-3;
/// Metres. A closed mechanism can sink about this far by stretching, near a dead point.
const SAG: f32 = 0.05;
/// Contacts whose work is less than this share of twice its kinetic energy touch it lightly.
const LIGHT_TOUCH: f32 = 0.005;
/// A root that is this many times as heavy as a link can give that any speed by sinking a little.
const LOPSIDED: f32 = 1e4;

/// What a body's contacts do to it in a sub-step, in joules.
#[derive(Default)]
pub(crate) struct Exchange {
    /// The work that they may do on it.
    pub work: f32,
    /// The part of that which comes through contacts that give nothing back.
    pub dead: f32,
    /// The part of that which only passes to or from what rides on it.
    pub to_riders: f32,
    /// The part that elastic contacts give back of what the sweeps took.
    pub rebound: f32,
    /// What they have created beside that, by pushing on what was parting from it.
    pub created: f32,
    /// What those with a load that it swings round have created, and what they have lost. In a corner, one wall
    /// seems to give what the other takes.
    pub swung: [f32; 2],
    /// Their impulse, and its moment about the body's centre of mass.
    pub impulse: Twist,
    /// Whether any is with a fixed body.
    pub is_walled: bool,
}

/// The loose bodies that ride on a mechanism. They share in a correction of its energy, or a light one
/// would be torn from under them.
pub(crate) struct Cargo {
    /// Kinetic, in joules.
    pub energy: f32,
    /// What their velocities are to be multiplied by.
    pub ratio: f32,
}

impl Cargo {
    pub fn with(energy: f32) -> Self {
        Self { energy, ratio: 1.0 }
    }
}

/// Tells a body's [`Exchange`].
pub(super) type Pushes<'f> = &'f mut dyn FnMut(&[BodyRecord], usize) -> Exchange;

/// What a mechanism should keep.
#[derive(Clone, Copy)]
pub(crate) struct Balance {
    gravity: Vec2,
    /// Kinetic and potential, in joules.
    energy: f32,
    /// Beside that, in its soft springs before it moves.
    in_springs: f32,
    turning: Turning,
    /// The greatest loss that is put back, as a share of its kinetic energy.
    refund: f32,
    /// The joules of any loss that are put back even so.
    rebound: f32,
    /// The joules of any gain that it keeps even so.
    excused: f32,
    /// The impulse of its contacts, in N s.
    push: Vec2,
}

impl Mechanism<'_> {
    /// Opens the books for a sub-step whose velocities are solved. There are none if something did
    /// work that they cannot tell, or if it is too slow to bounce and lies on something, which calms it
    /// anyway. One that has just been struck or stopped dead is not calm, however slow it is. Nor is
    /// one whose riders have some `carried` energy.
    #[inline(never)]
    pub(super) fn balance_for_substep(
        &mut self,
        gravity: Vec2,
        pushes: Pushes<'_>,
        bounce_threshold: f32,
        substep: f32,
        carried: f32,
    ) -> Option<Balance> {
        let (mut flags, mut spin, mut impacts) = (BodyFlags::empty(), 0.0, 0);
        self.for_each_body(|body, _| {
            let vigour = max(body.scratch.vigour(), body.motion.velocity.vigour());
            (flags, spin) = (flags | body.flags, max(spin, vigour));
            impacts |= body.impacts;
        });
        // A contact that pushes makes its bodies stale.
        let is_pushed = flags.contains(BodyFlags::STALE);
        let calm = clamp(0.5 * bounce_threshold, 0.1 * SLOW, SLOW);
        let is_calm = spin <= calm && impacts == 0 && !flags.contains(BodyFlags::KICKED);
        if flags.intersects(BodyFlags::DRIVEN | BodyFlags::UNLISTED)
            || (is_pushed && is_calm && carried == 0.0)
        {
            return None;
        }
        let is_lively = self.has_snapped() || spin > SLOW;
        let mut balance = self.balance(gravity, Field::Scratch, is_lively)?;
        let exchanged = if is_pushed {
            self.book_contacts(&mut balance, pushes)
        } else {
            0.0
        };
        // What a kick gave it against its joints is rightly lost. And a refund would undo what a
        // contact has done, which only a light touch can bear.
        let twice_energy = || {
            self.members()
                .map(|it| it.twice_energy(it.scratch))
                .sum::<f32>()
        };
        if flags.contains(BodyFlags::KICKED)
            || (is_pushed && exchanged > LIGHT_TOUCH * (twice_energy() + 2.0 * carried))
        {
            balance.refund = 0.0;
        } else if spin * substep > MAX_TURN && self.is_lopsided() {
            // Its light links would be given what no sub-step can follow, and wrap round what they meet.
            balance.refund = 0.0;
        } else if balance.refund > SMALL_LOSS
            && self.is_closed()
            && (self.is_strung() || (spin <= SLOW && self.has_sagged_taut(gravity)))
        {
            // It has lost that by stretching, and would get it back twice: it could flap for ever.
            balance.refund = SMALL_LOSS;
        }
        self.for_each_joint(|joint, bodies| {
            if !joint.is_bare_hinge() {
                let work = joint.work(joint.ends(bodies), substep);
                balance.energy += work;
                if let Turning::Due { taken, .. } = &mut balance.turning {
                    *taken -= min(work, 0.0);
                }
            }
        });
        Some(balance)
    }

    /// Enters what its contacts do. Returns the joules that pass through dead ones, either way.
    #[inline(never)]
    fn book_contacts(&self, balance: &mut Balance, pushes: Pushes<'_>) -> f32 {
        let (mut exchanged, mut impulse, mut is_walled) = (0.0, Twist::ZERO, false);
        let (is_motored, is_mounted) = (self.is_motored(), self.is_mounted());
        let (origin, mut swung) = (self.bodies[self.root].base.position, [0.0; 2]);
        for index in (0..=self.order.len()).filter_map(|place| self.member(place)) {
            let body = &self.bodies[index];
            if body.is(BodyFlags::STALE) {
                let exchange = pushes(self.bodies, index);
                balance.energy += exchange.work;
                if is_motored {
                    // To correct its speed would only fight the motor, which can be taken to have
                    // given what was created, and taken what would rebound.
                    balance.energy += exchange.created - exchange.rebound;
                } else {
                    balance.rebound += exchange.rebound;
                    swung = [swung[0] + exchange.swung[0], swung[1] + exchange.swung[1]];
                }
                exchanged += (exchange.dead - f32::from(is_mounted) * exchange.to_riders).abs();
                let Twist { linear, angular } = exchange.impulse;
                let place = (body.base.position - origin) + body.motion.offset.linear;
                impulse += Twist::new(linear, angular + place.cross(linear));
                is_walled |= exchange.is_walled;
            }
        }
        balance.excused = min(swung[0], swung[1]);
        balance.push = impulse.linear;
        balance.turning = match balance.turning {
            _ if is_walled => Turning::Walled,
            Turning::Due { momentum, .. } => {
                let center = self.whole(Field::Scratch, 0.0).center;
                Turning::Pushed(momentum + impulse.angular - center.cross(impulse.linear))
            }
            _ => Turning::Any,
        };
        exchanged
    }

    /// Whether its masses differ by more than any preset keeps the energy for.
    #[inline(never)]
    fn is_lopsided(&self) -> bool {
        let least = self.bodies[self.root].mass / LOPSIDED;
        self.members().any(|it| it.mass < least)
    }

    /// Whether it has snapped taut with no more energy than it can get by sagging.
    #[inline(never)]
    fn has_sagged_taut(&self, gravity: Vec2) -> bool {
        let twice_fall = 2.0 * SAG * gravity.length_bound();
        let spare = |it: &BodyRecord| it.twice_energy(it.scratch) - it.mass * twice_fall;
        self.has_snapped() && self.members().map(spare).sum::<f32>() < 0.0
    }

    /// Closes those, once its mean velocities are final. Returns the joules by which it has done more
    /// work than it had energy for.
    #[inline(never)]
    pub(super) fn settle_substep(
        &mut self,
        mut balance: Balance,
        substep: f32,
        cargo: &mut Cargo,
    ) -> f32 {
        for joint in self.own_joints().filter(|it| it.has_soft_spring()) {
            balance.energy -= joint.winding(joint.ends(self.bodies), substep);
            balance.in_springs += joint.freedom.energy_at(joint.freedom.position);
        }
        if cargo.energy > 0.0 && (self.is_mounted() || balance.turning == Turning::Walled) {
            self.share_with(cargo, &mut balance, substep);
        }
        let deficit = self.settle_balance(balance, substep);
        if deficit > 0.0 {
            self.unwind(deficit)
        } else {
            0.0
        }
    }

    /// Leaves its `cargo` a share of what the books are out by, in proportion to kinetic energy.
    #[inline(never)]
    fn share_with(&self, cargo: &mut Cargo, balance: &mut Balance, substep: f32) {
        let (kinetic, stored) = self.energies(balance.gravity, substep);
        let error = (kinetic + stored - balance.energy) / (kinetic + cargo.energy);
        if error > 0.0 || (-error < balance.refund && balance.rebound == 0.0) {
            let error = clamp(error, -1.0, 1.0);
            balance.energy += error * cargo.energy;
            cargo.ratio = libm::sqrtf(1.0 - error);
        } else if balance.rebound == 0.0 {
            balance.refund = 0.0;
        }
    }

    /// Its kinetic energy, and its potential energy once it has moved for so many `seconds`.
    #[inline(always)]
    fn energies(&self, gravity: Vec2, seconds: f32) -> (f32, f32) {
        let (mut kinetic, mut stored) = (0.0, 0.0);
        for body in self.members() {
            kinetic += 0.5 * body.twice_energy(body.motion.velocity);
            stored += potential(body, offset_after(body, seconds), gravity);
        }
        (kinetic, stored)
    }

    /// Opens them before its bodies are moved by other means than their velocities.
    pub fn balance_for_closing(&mut self, gravity: Vec2) -> Option<Balance> {
        let mut balance = self.balance(gravity, Field::Velocity, false)?;
        balance.in_springs = self.energy_in_soft_springs();
        Some(balance)
    }

    /// Closes those. Returns the joules that it had no speed to pay for winding up its springs.
    pub fn settle_closing(&mut self, mut balance: Balance) -> f32 {
        let wound = self.energy_in_soft_springs() - balance.in_springs;
        balance.energy -= wound;
        min(self.settle_balance(balance, 0.0), wound)
    }

    /// Takes so many `joules` that its springs were given out of its speed. Returns the rest. It
    /// `is_walled` if it touches a fixed body.
    #[cold]
    pub fn charge(&mut self, joules: f32, is_walled: bool) -> f32 {
        self.balance(Vec2::ZERO, Field::Velocity, false)
            .map_or(0.0, |mut balance| {
                balance.energy -= joules;
                if is_walled {
                    balance.turning = Turning::Walled;
                }
                self.settle_balance(balance, 0.0)
            })
    }

    /// Slows it by so many `joules` that it was wrongly given, as far as its speed goes. Returns how many.
    /// It has ended its sub-step, and keeps the way that it is to go.
    #[cold]
    pub fn give_up(&mut self, joules: f32, substep: f32) -> f32 {
        let kinetic = self.kinetic_energy();
        self.for_each_body(|body, _| body.scratch = body.motion.velocity - body.scratch * substep);
        self.rescale(kinetic, kinetic - joules, Turning::Any, substep);
        self.for_each_body(|body, _| {
            body.scratch = (body.motion.velocity - body.scratch) * (1.0 / substep)
        });
        min(joules, kinetic)
    }

    /// What it has with the velocities in `field`, unless it hangs from a mount that moves. It
    /// `is_lively` if those are, or if it is known to be.
    #[inline(never)]
    fn balance(&self, gravity: Vec2, field: Field, is_lively: bool) -> Option<Balance> {
        let (mut is_free, mut is_dragged) = (true, false);
        for joint in self.own_joints().filter(|it| it.is(Flags::GROUNDED)) {
            let mount = joint.ends(self.bodies)[joint.child_side()];
            if !mount.is_dynamic() && !mount.motion.velocity.is_zero() {
                return None;
            }
            (is_free, is_dragged) = (false, is_dragged || joint.is_drag());
        }
        let (mut energy, mut spin, root) = (0.0, 0.0, &self.bodies[self.root]);
        for body in self.members() {
            let velocity = field.read(body);
            energy +=
                0.5 * body.twice_energy(velocity) + potential(body, body.motion.offset, gravity);
            spin = max(spin, velocity.vigour());
            is_free &= !body.is(BodyFlags::LOADED | BodyFlags::LOCKED_ROTATION)
                && body.gravity_scale == root.gravity_scale;
        }
        let is_lively = is_lively || spin > SLOW;
        let turning = if is_free && is_lively {
            Turning::Due {
                momentum: self.whole(field, 0.0).angular_momentum,
                taken: 0.0,
            }
        } else {
            Turning::Any
        };
        let refund = if is_dragged {
            0.0
        } else if is_lively {
            f32::MAX
        } else {
            SMALL_LOSS
        };
        Some(Balance {
            gravity,
            energy,
            in_springs: 0.0,
            turning,
            refund,
            rebound: 0.0,
            excused: 0.0,
            push: Vec2::ZERO,
        })
    }

    /// Closes the books. The bodies have yet to move for `seconds`, by the mean of their velocities
    /// and their scratches, and that way is left as it is. It pays what it can of its debt. Returns the
    /// joules of gain that it had no means to give up.
    #[inline(never)]
    fn settle_balance(&mut self, mut balance: Balance, seconds: f32) -> f32 {
        let (kinetic, stored) = self.energies(balance.gravity, seconds);
        balance.energy += clamp(kinetic + stored - balance.energy, 0.0, balance.excused);
        if seconds > 0.0
            && let Some(debt) = self.debt()
        {
            let payment = clamp(*debt, 0.0, 0.5 * max(balance.energy - stored, 0.0));
            (balance.energy, *debt) = (balance.energy - payment, *debt - payment);
        }
        if balance.rebound > 0.0 && balance.energy - stored > (1.0 + balance.refund) * kinetic {
            balance.energy = min(balance.energy, kinetic + stored + balance.rebound);
            balance.refund = f32::MAX;
        }
        let (excess, rounding) = (
            kinetic + stored - balance.energy,
            ROUNDING * kinetic + STORED_ROUNDING * (stored.abs() + balance.in_springs),
        );
        // Moving bodies outright changes their angular momentum even where it changes no energy.
        let is_turned = seconds == 0.0 && matches!(balance.turning, Turning::Due { .. });
        if excess > rounding
            || (-excess > rounding && -excess < balance.refund * kinetic)
            || is_turned
        {
            self.rescale(kinetic, balance.energy - stored, balance.turning, seconds);
            if balance.rebound > 0.0 && balance.refund == f32::MAX {
                let missing = balance.energy - stored - self.kinetic_energy();
                if missing > SMALL_LOSS * kinetic {
                    self.throw(balance.push, min(missing, balance.rebound));
                }
            }
            if balance.energy < stored - rounding {
                return stored - balance.energy;
            }
        }
        0.0
    }
}

/// Its potential energy at `offset` under gravity and the caller's load, from none at its base.
#[inline]
fn potential(body: &BodyRecord, offset: Twist, gravity: Vec2) -> f32 {
    let mut work = gravity.dot(offset.linear) * (body.mass * body.gravity_scale);
    if body.is(BodyFlags::LOADED) {
        work += body.load.dot(offset);
    }
    -work
}
