//! Putting islands of bodies at rest to sleep.

use super::sweeps::{RESTED, SETTLING_SPEED};
use super::{Mechanisms, Tick};
use crate::math::Vec2;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Bodies, Detail, Pairs, State};

/// Seconds of rest after which a body's pairs are collided once more, so that it stays on true
/// contacts rather than on their linear models.
const SETTLED: f32 = 0.1;

/// Counts how long each body has been at rest, and takes kinematic ones that are off the list.
#[inline(never)]
pub(super) fn time_rests(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    tick: &Tick,
    #[cfg(feature = "forces")] actuators: &[crate::store::Actuator],
) {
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
        // Something else in its island is then still swaying.
        let is_overdue = settings.sleep && body.rest_time > 2.0 * settings.sleep_delay;
        if is_overdue
            || is_aloft
            || body.rest_time > RESTED
            || velocity.linear.length_bound() > SETTLING_SPEED
        {
            body.flags.set(BodyFlags::SETTLING, is_overdue);
        }
        if before < SETTLED && body.rest_time >= SETTLED {
            pairs.expire_moved(records, index);
        }
    }
}

#[inline(never)]
pub(super) fn put_to_sleep(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    mechanisms: &mut Mechanisms<'_>,
    state: &mut State,
) {
    let delay = state.settings.sleep_delay;
    let has_rested = |body: &BodyRecord| body.rest_time > 0.0 && body.rest_time >= delay;
    let (awake, records, _) = bodies.split();
    if !state.settings.sleep || !awake.clone().any(|body| has_rested(&records[body])) {
        return;
    }
    // Each island is united under its least rested body.
    for body in awake.clone().rolled() {
        records[body].island = body as u16;
    }
    for body in awake.clone().rolled() {
        let mut link = records[body].first_pair;
        while let Some(pair) = pairs.get(link)
            && pair.key.owner() == body
        {
            link = pair.next_of_owner;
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

    let mut count = 0;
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
        if records[index].is_dynamic() && has_rested(&records[root]) {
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
    let body = &mut bodies[index];
    body.flags -= BodyFlags::AWAKE | BodyFlags::FLYING | BodyFlags::HALTED;
    (body.motion.velocity, body.swing, body.impacts) = (Twist::ZERO, 0.0, 0);
    let mut link = body.first_pair;
    while let Some(pair) = pairs.get(link)
        && pair.key.owner() == index
    {
        link = pair.next_of_owner;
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
