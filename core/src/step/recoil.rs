//! Taking the spring out of a group of bodies that the sweeps have stopped.
//!
//! The sweeps pass an impulse on by about a body each, and the warm start repeats it. So a row that is
//! pressed together acts as a spring, and once it has stopped, its impulses throw it back. Rigid contacts
//! never do work like that. Where a group's do, all are scaled down by the share that leaves the least
//! kinetic energy: an exact line search on the problem that the sweeps solve. A true load does no work,
//! and so is left as it is.

use super::Tick;
use super::budget::is_small_world;
use super::collision_world::CollisionWorld;
use super::shock::BEARING;
use super::sleep::SETTLING_SPEED;
use crate::math::{Vec2, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};
use crate::store::{Pair, PairFlags, contact_at};

/// In J/kg. A body that its contacts give less in a sub-step is not being thrown.
const FAINT: f32 = 1e-4;
/// In m/s. Nor is one on a platform whose velocity they change by less.
const JOLTED: f32 = 2e-3;
/// A ram is this many times as heavy as the lightest body that is awake.
const RAM: f32 = 2.5;

/// Which contacts join bodies into a group.
#[derive(Clone, Copy, PartialEq)]
enum Grouping {
    /// Those that bear no weight, which would hide a blow along a row.
    Sideways,
    /// All, if the group is slow. One that is still landing would sink deeper without its spring.
    Whole,
}

/// Releases the groups of the loose bodies that the warm start has thrown. Only a small world has the
/// time for all those in piles: a large one sees to its rams.
#[inline(never)]
pub(super) fn release(world: &mut CollisionWorld<'_>) {
    let mut passed_over = BodyFlags::JOINTED | BodyFlags::FLYING | BodyFlags::KINEMATIC;
    passed_over.set(BodyFlags::PILED, !is_small_world(world.bodies.census.awake));
    let may_ride = has_platform(world);
    let (tick, (awake, records, _)) = (world.tick, world.bodies.split());
    let (mut sideways, mut whole) = (false, false);
    for body in awake.map(|it| &records[it]).rolled() {
        if !body.is(passed_over) {
            sideways |= Grouping::Sideways.is_thrown(body, tick, may_ride);
            whole |= body.is(BodyFlags::PILED) && Grouping::Whole.is_thrown(body, tick, may_ride);
        }
    }
    for (is_due, grouping) in [(sideways, Grouping::Sideways), (whole, Grouping::Whole)] {
        if is_due {
            release_groups(world, grouping, passed_over, 0.0, may_ride);
        }
    }
    if passed_over.contains(BodyFlags::PILED)
        && let Some(least) = mass_of_ram(world)
    {
        for grouping in [Grouping::Sideways, Grouping::Whole].into_iter().rolled() {
            release_groups(
                world,
                grouping,
                passed_over - BodyFlags::PILED,
                least,
                may_ride,
            );
        }
    }
}

/// Whether a kinematic body is on the move.
#[inline(always)]
fn has_platform(world: &mut CollisionWorld<'_>) -> bool {
    let (has_had, (mut awake, records, _)) =
        (world.bodies.census.has_kinematic, world.bodies.split());
    has_had && awake.any(|it| records[it].is(BodyFlags::KINEMATIC))
}

/// The least mass of a *ram* in kg, if any is awake. A row is slow to stop a body that much heavier than its
/// own, and so has the most spring in it by then.
#[inline(always)]
fn mass_of_ram(world: &mut CollisionWorld<'_>) -> Option<f32> {
    let (mut readiest, mut heaviest, (awake, records, _)) = (0.0, 0.0, world.bodies.split());
    for body in awake.map(|it| &records[it]).rolled() {
        (readiest, heaviest) = (
            max(readiest, body.motion.inverse_mass),
            max(heaviest, body.mass),
        );
    }
    (heaviest * readiest > RAM).then(|| RAM / readiest)
}

/// Starts from the bodies that have at `least` some mass, in kg.
#[inline(never)]
fn release_groups(
    world: &mut CollisionWorld<'_>,
    grouping: Grouping,
    passed_over: BodyFlags,
    least: f32,
    may_ride: bool,
) {
    for place in (0..world.bodies.census.awake).rolled() {
        if let Some(body) = world.bodies.awake_at(place)
            && !world.bodies[body].is(passed_over | BodyFlags::QUEUED)
            && world.bodies[body].mass >= least
            && grouping.is_thrown(&world.bodies[body], world.tick, may_ride)
        {
            release_group(world, body, grouping);
        }
    }
    world.bodies.queue.clear(world.bodies.records);
}

/// Adds a body's group to the queue, and releases it.
#[inline(never)]
fn release_group(world: &mut CollisionWorld<'_>, body: usize, grouping: Grouping) {
    let (first, mut recoil) = (world.bodies.queue.len(), Recoil::default());
    let mut end = first;
    world.bodies.enqueue(body);
    while let Some(member) = world.bodies.queue.get(end) {
        recoil.add(world, member, grouping);
        end += 1;
    }
    let is_landing = || grouping == Grouping::Whole && is_landing(world, first, recoil.ground);
    if recoil.work > 0.0 && recoil.twice_energy > 0.0 && !is_landing() {
        let share = min(recoil.work / recoil.twice_energy, 1.0);
        for place in (first..end).rolled() {
            if let Some(member) = world.bodies.queue.get(place) {
                take_back(world, member, grouping, share);
            }
        }
    }
}

/// Whether the group in the queue from the `first` place on is fast against its `ground`, which has that velocity.
/// Light bodies that jitter under a heavy one do not count for much.
#[inline(always)]
fn is_landing(world: &CollisionWorld<'_>, first: usize, ground: Vec2) -> bool {
    let (mut momentum, mut heaviest) = (0.0, 0.0);
    for member in (first..).map_while(|place| world.bodies.queue.get(place)) {
        let body = &world.bodies[member];
        momentum = max(
            momentum,
            body.mass * (body.motion.velocity.linear - ground).length_bound(),
        );
        heaviest = max(heaviest, body.mass);
    }
    momentum > heaviest * SETTLING_SPEED
}

/// What the impulses of a group's contacts do.
#[derive(Default)]
struct Recoil {
    /// On bodies that kept their velocities, in joules.
    work: f32,
    /// Twice the kinetic energy that they would give bodies at rest.
    twice_energy: f32,
    /// The velocity of a kinematic body that it stands on, if any.
    ground: Vec2,
}

impl Recoil {
    /// Counts a member in, and puts the bodies that it is joined to in the queue.
    #[inline(always)]
    fn add(&mut self, world: &mut CollisionWorld<'_>, member: usize, grouping: Grouping) {
        let (mut link, mut impulse) = (world.bodies[member].first_pair, Twist::ZERO);
        while let Some(&pair) = world.pairs.peek(link) {
            if let Some((_, contact)) = world.pairs.peek_contact(link)
                && grouping.has(world, &pair, contact)
            {
                let side = pair.key.side_of(member);
                impulse += contact.impulse_on(side);
                if pair.key.owner() == member {
                    let ends = pair.key.bodies_in(world.bodies.records);
                    let [a, b] = ends.map(|it| it.motion.velocity);
                    if ends[0].is(BodyFlags::KINEMATIC) {
                        self.ground = a.linear;
                    }
                    self.work += contact.work(world.with_surfaces(&pair, contact.normal, a), b);
                }
                world.bodies.enqueue(pair.key.body_indices()[1 - side]);
            }
            link = pair.next_of(member);
        }
        let motion = &world.bodies[member].motion;
        self.twice_energy += impulse.dot(motion.response(impulse.linear, impulse.angular));
    }
}

/// Takes a `share` of the impulses out of the contacts that a member owns.
#[inline(always)]
fn take_back(world: &mut CollisionWorld<'_>, member: usize, grouping: Grouping, share: f32) {
    let mut link = world.bodies[member].first_pair;
    while let Some(&pair) = world.pairs.peek(link)
        && pair.key.owner() == member
    {
        let peeked = world.pairs.peek_contact(link);
        if peeked.is_some_and(|(_, contact)| grouping.has(world, &pair, contact))
            && let Some((_, contact)) = contact_at(world.pairs.room.words, link)
        {
            for (side, index) in pair.key.body_indices().into_iter().enumerate().rolled() {
                let (body, impulse) = (&mut world.bodies[index], contact.impulse_on(side) * share);
                body.motion.velocity -= body.motion.response(impulse.linear, impulse.angular);
                body.unsettle();
            }
            contact.scale_impulses(1.0 - share);
        }
        link = pair.next_of_owner();
    }
}

impl Grouping {
    /// Whether such contacts speed a loose body up, beyond what its weight takes. If it `may_ride` on a
    /// kinematic body, its speed says nothing, and any change of that may be a throw.
    #[inline(always)]
    fn is_thrown(self, body: &BodyRecord, tick: &Tick, may_ride: bool) -> bool {
        let velocity = body.motion.velocity.linear;
        let support = velocity - body.scratch.linear;
        let counted = match self {
            Self::Sideways => support - tick.down * support.dot(tick.down),
            Self::Whole if may_ride => {
                return (support + tick.gravity * (body.gravity_scale * tick.substep))
                    .length_bound()
                    > JOLTED;
            }
            Self::Whole if support.dot(velocity) > 0.0 => {
                support + tick.gravity * (body.gravity_scale * tick.substep)
            }
            Self::Whole => Vec2::ZERO,
        };
        counted.dot(velocity) > FAINT
    }

    /// A contact that is wholly elastic joins none, since it is right to give back what it took.
    #[inline(never)]
    fn has(self, world: &CollisionWorld<'_>, pair: &Pair, contact: &Contact) -> bool {
        let ends = pair.key.bodies_in(world.bodies.records);
        contact.is_loaded()
            && (self == Self::Whole || contact.normal.dot(world.tick.down).abs() < BEARING)
            && !ends.iter().any(|it| it.is_asleep())
            && !(pair.is(PairFlags::DELICATE) && world.mixture(pair).restitution >= 1.0)
    }
}
