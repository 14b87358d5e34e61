//! Passing a blow on from a mechanism to what it stands on.
//!
//! A support feels only its link's own mass, so a cart's light wheels would each take next to nothing, and the
//! cart would give way as if it flew. So the mechanism is tried with an impulse at each point of its *footing*,
//! which tells how all the points respond. That small problem is then solved by itself.

use super::{JOINT_COST, Mechanisms, is_root, settle};
use crate::math::{clamp, inverse_or_zero, max};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::blow::Blow;
use crate::step::collision_world::CollisionWorld;
use crate::step::support_set::{MAX_SUPPORTS, Support, SupportSet};
use crate::step::wave::Listener;

/// How often the feet are solved in turn without friction, and at most in all.
const SMOOTH_ROUNDS: usize = 8;
const ROUNDS: usize = 128;
/// A round that changes the speeds by this share of the fastest at the start is the last.
const CONVERGED: f32 = 1e-5;
/// Below this share, what is left may be the errors of the responses. To hurry after those would only strain the
/// feet against each other.
const ROUNDING: f32 = 1e-3;
/// A point that gives way this little, as a share of how its link would by itself, is held by the joints.
const HELD: f32 = 1e-5;
/// A foot that would take this many times the blow is wedged, or the responses were mostly rounding. The feet then
/// take their parts one by one.
const MAX_LEVERAGE: f32 = 100.0;

/// A value for each foot: at its two points, and along its surface.
type Rows = [[f32; 3]; MAX_SUPPORTS];

impl Mechanisms<'_> {
    /// Has the supports of each steady mechanism in the queue stop it, unless it presses on them too gently: with
    /// less energy than may be `kept`, were its root to move that fast. Like the others of a blow, that is doubled.
    #[inline(never)]
    pub fn brace(
        &mut self,
        world: &mut CollisionWorld<'_>,
        blow: &mut Blow,
        kept: f32,
        listener: Listener<'_>,
    ) {
        let mut place = 0;
        while let Some(root) = world.bodies.queue.get(place) {
            place += 1;
            // One that the blow has only just reached is not factored for it yet.
            let is_ready =
                is_root(world.bodies.records, root) && world.bodies[root].is(BodyFlags::PASSED_ON);
            if !is_ready || !self.with_root(world.bodies.records, root).is_steady() {
                continue;
            }
            let mut feet = SupportSet::new(blow.pair);
            self.for_each_link(world, root, &mut |world, link| {
                blow.find_supports(world, link, |foot, other| {
                    if !other.is_jointed() || usize::from(other.root) != root {
                        feet.add(foot);
                    }
                });
            });
            let (feet, mass) = (feet.held(), world.bodies[root].mass);
            let pressing = fastest(feet);
            if mass * pressing * pressing > kept {
                blow.cost +=
                    self.find_impulses(world.bodies.records, root, feet, blow.contact.push);
                for foot in feet.iter().filter(|it| it.contact.is_loaded()).rolled() {
                    blow.give_to_support(world, foot, listener);
                }
                let mechanism = &mut self.with_root(world.bodies.records, root);
                settle(mechanism);
                mechanism.pass_on();
            }
        }
    }

    /// Leaves in the feet's contacts what stops the mechanism, by trying each row with a `trial` impulse in N s.
    /// The joints have yet to feel that those were taken back. Returns what it cost, in the units of the budget.
    #[inline(never)]
    fn find_impulses(
        &mut self,
        bodies: &mut [BodyRecord],
        root: usize,
        feet: &mut [Support],
        trial: f32,
    ) -> usize {
        let (start, mut responses) = (speeds(feet, bodies), [[Rows::default(); 3]; MAX_SUPPORTS]);
        let (mut before, mut cost) = (start, 0);
        let mechanism = &mut self.with_root(bodies, root);
        for (index, foot) in feet.iter().enumerate().rolled() {
            for row in (0..3)
                .filter(|&row| foot.contact.has_point_row(row))
                .rolled()
            {
                let mut impulses = [0.0; 3];
                impulses[row] = trial;
                push(foot, mechanism.bodies, impulses);
                mechanism.pass_on();
                let after = speeds(feet, mechanism.bodies);
                let response = &mut responses[index][row];
                add_scaled(response, &after, 1.0 / trial);
                add_scaled(response, &before, -1.0 / trial);
                if response[index][row] < HELD * mechanism.bodies[foot.body].motion.inverse_mass {
                    *response = Rows::default();
                }
                (before, cost) = (after, cost + JOINT_COST * mechanism.joint_count());
            }
        }
        let mut impulses = solve(feet, start, &responses);
        let is_sound = impulses
            .iter()
            .all(|it| it[0] + it[1] < MAX_LEVERAGE * trial);
        if !is_sound {
            impulses = Rows::default();
        }
        for (foot, impulses) in feet.iter_mut().zip(impulses).rolled() {
            let undoing = [0, 1, 2].map(|row| -trial * f32::from(foot.contact.has_point_row(row)));
            push(foot, mechanism.bodies, undoing);
            foot.contact.set_point_impulses(impulses);
        }
        cost + SMOOTH_ROUNDS * feet.len()
    }
}

/// How fast the foot presses that does so most, in m/s.
#[inline]
fn fastest(feet: &[Support]) -> f32 {
    feet.iter().fold(0.0, |most, it| max(most, it.pressing))
}

/// How fast the links' scratches part them from their supports.
#[inline(never)]
fn speeds(feet: &[Support], bodies: &[BodyRecord]) -> Rows {
    let mut speeds = Rows::default();
    for (foot, speeds) in feet.iter().zip(&mut speeds).rolled() {
        let mut ends = [Twist::ZERO; 2];
        ends[foot.pair.key.side_of(foot.body)] = bodies[foot.body].scratch;
        let [first, second] = foot.contact.at_points(ends[0], ends[1]);
        *speeds = [first, second, foot.contact.slip(ends[0], ends[1])];
    }
    speeds
}

/// The impulses that stop these `speeds`, by projected Gauss-Seidel. Friction comes in late, or the feet would
/// shear each other.
///
/// A light leg's push and friction all but undo each other, so each round does little. The next therefore starts
/// further along the way that those before have gone (nonsmooth conjugate gradients, after Silcowitz-Hansen and
/// others, 2010).
#[inline(always)]
fn solve(feet: &[Support], mut speeds: Rows, responses: &[[Rows; 3]; MAX_SUPPORTS]) -> Rows {
    let (mut impulses, mut way) = (Rows::default(), Rows::default());
    let (pressing, mut last_energy) = (fastest(feet), 0.0);
    for round in (0..ROUNDS).rolled() {
        let (mut residual, mut energy, mut changes) = (0.0, 0.0, Rows::default());
        for (index, foot) in feet.iter().enumerate().rolled() {
            let friction = f32::from(round >= SMOOTH_ROUNDS) * foot.contact.friction();
            for row in (0..3).rolled() {
                let (held, response) = (&mut impulses[index], &responses[index][row]);
                let wanted = held[row] - speeds[index][row] * inverse_or_zero(response[index][row]);
                let limit = friction * (held[0] + held[1]);
                let impulse = if row < 2 {
                    max(wanted, 0.0)
                } else {
                    clamp(wanted, -limit, limit)
                };
                let change = impulse - core::mem::replace(&mut held[row], impulse);
                residual += change.abs() * response[index][row];
                energy += change * change * response[index][row];
                changes[index][row] = change;
                add_scaled(&mut speeds, response, change);
            }
        }
        if round + 1 == ROUNDS || (round >= SMOOTH_ROUNDS && residual < CONVERGED * pressing) {
            break;
        }
        let is_gaining = energy < last_energy && residual > ROUNDING * pressing;
        let kept = if is_gaining {
            energy / last_energy
        } else {
            0.0
        };
        for index in (0..feet.len()).rolled() {
            for row in (0..3).rolled() {
                let further = kept * way[index][row];
                impulses[index][row] += further;
                way[index][row] = further + changes[index][row];
                add_scaled(&mut speeds, &responses[index][row], further);
            }
        }
        last_energy = energy;
    }
    impulses
}

/// Adds what these `impulses` of a foot do to its link's scratch.
#[inline(never)]
fn push(foot: &Support, bodies: &mut [BodyRecord], impulses: [f32; 3]) {
    let (mut contact, link) = (foot.contact, &mut bodies[foot.body]);
    contact.set_point_impulses(impulses);
    let impulse = contact.impulse_on(foot.pair.key.side_of(foot.body));
    link.scratch += link.motion.response(impulse.linear, impulse.angular);
}

#[inline(never)]
fn add_scaled(sums: &mut Rows, rows: &Rows, factor: f32) {
    for (sum, value) in sums
        .as_flattened_mut()
        .iter_mut()
        .zip(rows.as_flattened())
        .rolled()
    {
        *sum += value * factor;
    }
}
