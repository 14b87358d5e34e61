//! Putting islands of bodies at rest to sleep.

use super::{Actuators, Mechanisms, Tick};
use crate::math::{Vec2, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Bodies, Detail, Pairs, State};

/// Seconds of rest after which a body's pairs are collided once more, so that it stays on true
/// contacts rather than on their linear models.
const SETTLED: f32 = 0.1;

/// Seconds. An island that has rested this long has settled.
const RESTED: f32 = 0.2;
/// In m/s. An island with a faster body is not settling.
pub(super) const SETTLING_SPEED: f32 = 0.6;
/// Islands are found at least once in this many ticks, to see which could settle.
const ISLAND_TICKS: u8 = 32;
/// In m/s. A slower body may sway with its pile.
const SWAY_SPEED: f32 = 0.1;
/// By how many times what its contacts take it is slowed further.
const CALMING: f32 = 1.0;

/// Counts how long each body has been at rest, and takes kinematic ones that are off the list.
/// Returns whether any island may be due to sleep or to settle.
#[inline(never)]
#[cfg_attr(
    not(feature = "forces"),
    allow(unused_variables, reason = "there are no actuators")
)]
pub(super) fn time_rests(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    actuators: Actuators<'_>,
    tick: &Tick,
) -> bool {
    let mut is_due = false;
    let (settings, (awake, records, _)) = (&tick.settings, bodies.split());
    for index in awake.rolled() {
        let body = &mut records[index];
        let velocity = body.motion.velocity;
        if !body.is_dynamic() {
            if velocity == Twist::ZERO {
                fall_asleep(records, pairs, index);
            }
            continue;
        }
        // A body that has nothing to rest on may be slow only because the force on it is weak.
        let is_gathering_speed = || {
            #[cfg(feature = "forces")]
            if body.is(BodyFlags::DRIVEN) {
                return !super::drive::is_balanced(body, index, actuators, tick);
            }
            tick.gravity * body.gravity_scale != Vec2::ZERO || body.load != Twist::ZERO
        };
        let is_aloft = body.flags & (BodyFlags::FLYING | BodyFlags::ESCAPED) == BodyFlags::FLYING
            && !body.is_jointed();
        let rests = velocity.linear.length_squared() <= settings.sleep_speed * settings.sleep_speed
            && velocity.angular.abs() <= settings.sleep_spin
            && !body.is(BodyFlags::UNLISTED)
            && !(is_aloft && is_gathering_speed());
        // It is negative if a motor or a drag has acted on the body in this tick.
        let before = body.rest_time;
        body.rest_time = if rests && before >= 0.0 {
            before + tick.length
        } else {
            0.0
        };
        if is_aloft {
            body.flags -= BodyFlags::SETTLING;
        }
        is_due |= body.is(BodyFlags::SETTLING)
            || (settings.sleep && has_rested(body, settings.sleep_delay));
        if before < SETTLED && body.rest_time >= SETTLED {
            pairs.expire_moved(records, index);
        }
    }
    is_due
}

/// Slows a slow body of a pile further while its contacts slow it. The sweeps leave a deep pile springy, and
/// it would sway for a minute. One that begins to topple is left alone. Some of the pile must be at rest, or
/// it may be sliding as a whole.
#[inline(never)]
fn calm(body: &mut BodyRecord, tick: &Tick) {
    let velocity = body.motion.velocity.linear;
    let gain = body.scratch.linear + tick.gravity * (body.gravity_scale * tick.substep);
    let (slowing, squared) = (
        -velocity.dot(gain) * tick.length / tick.substep,
        velocity.length_squared(),
    );
    if slowing > 0.0 && squared < SWAY_SPEED * SWAY_SPEED {
        let share = min(CALMING * slowing / squared, 1.0);
        body.motion.velocity = body.motion.velocity * (1.0 - share);
    }
}

fn has_rested(body: &BodyRecord, seconds: f32) -> bool {
    body.rest_time > 0.0 && body.rest_time >= seconds
}

/// Finds the islands, and has each settle or sleep if it is ready to.
#[inline(never)]
pub(super) fn settle_islands(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    mechanisms: &mut Mechanisms<'_>,
    state: &mut State,
    tick: &Tick,
    is_due: bool,
) {
    state.has_settling = false;
    if is_due || (state.settings.sleep && state.ticks.is_multiple_of(ISLAND_TICKS)) {
        find_islands(bodies, pairs, mechanisms);
        state.has_settling = settle(bodies, tick);
        if state.settings.sleep {
            put_to_sleep(bodies, pairs, state);
        }
    }
}

/// Leads each awake body to the root of its island, which is the least rested body in that.
#[inline(always)]
fn find_islands(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>, mechanisms: &mut Mechanisms<'_>) {
    let (awake, records, _) = bodies.split();
    for body in awake.clone().rolled() {
        records[body].island = body as u16;
    }
    for body in awake.clone().rolled() {
        let mut link = records[body].first_pair;
        while let Some(pair) = pairs.get(link)
            && pair.key.owner() == body
        {
            link = pair.next_of_owner();
            if pair.detail() != Detail::None {
                join(records, pair.key.body_indices());
            }
        }
    }
    #[cfg(feature = "joints")]
    mechanisms.for_each_awake_joint(awake.clone(), records, &mut |records, joint| {
        join(records, joint.bodies.map(usize::from));
    });
    #[cfg(not(feature = "joints"))]
    let _ = mechanisms;
    for body in awake.clone().rolled() {
        records[body].island = root_of(records, body) as u16;
    }
}

/// Makes all bodies of a slow island [`BodyFlags::SETTLING`], if one is or it has a pile that could
/// sleep. Returns whether there is such an island.
#[inline(always)]
fn settle(bodies: &mut Bodies<'_>, tick: &Tick) -> bool {
    let may_sleep = tick.settings.sleep;
    // What is known of an island is kept in its root's flags, where these are not in use.
    let (fast, wanting, standing) = (BodyFlags::HOT, BodyFlags::QUEUED, BodyFlags::PASSED_ON);
    let (awake, records, _) = bodies.split();
    for index in awake.clone().rolled() {
        let (body, mut news) = (&records[index], BodyFlags::empty());
        let is_fast = body.motion.velocity.linear.length_bound() > SETTLING_SPEED;
        news.set(fast, is_fast);
        news.set(standing, body.rest_time > 0.0);
        news.set(
            wanting,
            body.is(BodyFlags::SETTLING)
                || (may_sleep && body.is(BodyFlags::PILED | BodyFlags::JOINTED)),
        );
        records[usize::from(body.island)].flags |= news;
    }
    let mut has_any = false;
    for index in awake.rolled() {
        let root = &records[usize::from(records[index].island)];
        let is_settling =
            root.flags & (fast | wanting) == wanting && (may_sleep || !has_rested(root, RESTED));
        let stands = root.is(standing);
        let body = &mut records[index];
        body.flags
            .set(BodyFlags::SETTLING, is_settling && body.is_dynamic());
        // The support of a stale body is not known.
        if is_settling && stands && body.is(BodyFlags::PILED) && !body.is(BodyFlags::STALE) {
            calm(body, tick);
        }
        has_any |= is_settling;
    }
    bodies.for_each_awake(|body| body.flags -= fast | wanting | standing);
    has_any
}

#[inline(always)]
fn put_to_sleep(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>, state: &mut State) {
    let ((awake, records, _), mut count) = (bodies.split(), 0);
    for index in awake.clone().rolled() {
        // Roots are marked first, since the rings overwrite what leads to them.
        let is_root = usize::from(records[index].island) == index;
        records[index].flags.set(BodyFlags::PASSED_ON, is_root);
    }
    for index in awake.rolled() {
        let is_root = records[index].is(BodyFlags::PASSED_ON);
        records[index].flags -= BodyFlags::PASSED_ON;
        let root = if is_root {
            index
        } else {
            records[index].island.into()
        };
        if records[index].is_dynamic() && has_rested(&records[root], state.settings.sleep_delay) {
            if !is_root {
                records[index].island = core::mem::replace(&mut records[root].island, index as u16);
            }
            fall_asleep(records, pairs, index);
            pairs.scale_impulses(records, index, 1.0 / state.substep, false);
            state.escaped_sleepers += u32::from(records[index].is(BodyFlags::ESCAPED));
            count += 1;
        }
    }
    bodies.census.asleep += count;
    pairs.ledger.has_new_sleepers |= count > 0;
}

/// Stops a body, and leaves its pairs to the other bodies in them.
#[inline(never)]
fn fall_asleep(bodies: &mut [BodyRecord], pairs: &mut Pairs<'_>, index: usize) {
    pairs.spend(bodies, index, bodies[index].swing);
    let body = &mut bodies[index];
    body.flags -= BodyFlags::AWAKE | BodyFlags::FLYING | BodyFlags::HALTED | BodyFlags::SETTLING;
    (body.motion.velocity, body.swing, body.impacts) = (Twist::ZERO, 0.0, 0);
    let mut link = body.first_pair;
    while let Some(pair) = pairs.get(link)
        && pair.key.owner() == index
    {
        link = pair.next_of_owner();
        bodies[usize::from(pair.key.bodies[0])].flags |= BodyFlags::BESIDE_SLEEPER;
    }
}

/// Unites two islands. A moving kinematic body never rests, so it keeps all that it touches awake.
#[inline(never)]
fn join(bodies: &mut [BodyRecord], ends: [usize; 2]) {
    if ends.iter().all(|&end| bodies[end].is(BodyFlags::AWAKE)) {
        let [a, b] = ends.map(|end| root_of(bodies, end));
        if bodies[a].rest_time < bodies[b].rest_time {
            bodies[b].island = a as u16;
        } else {
            bodies[a].island = b as u16;
        }
    }
}

#[inline(never)]
fn root_of(bodies: &mut [BodyRecord], mut index: usize) -> usize {
    loop {
        let parent = usize::from(bodies[index].island);
        if parent == index {
            return index;
        }
        // Halving the path keeps later walks short.
        bodies[index].island = bodies[parent].island;
        index = parent;
    }
}
