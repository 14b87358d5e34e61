//! Putting islands of bodies at rest to sleep.

use super::Step;
use crate::math::{Vec2, max};
use crate::rolled::Rolled;
use crate::solver::Twist;
use crate::store::{BodyFlags, BodyRecord, Duty};

impl Step<'_> {
    #[inline(never)]
    pub(super) fn put_to_sleep(&mut self) {
        let longest_rest = if self.settings.sleep {
            self.time_rests()
        } else {
            0.0
        };
        let delay = self.settings.sleep_delay;
        self.store.state.is_springy |= longest_rest > 2.0 * delay;
        // An uncached pair joins no islands, so nothing sleeps while there is one.
        if longest_rest > 0.0 && longest_rest >= delay && !self.store.state.overflowing {
            self.join_islands();
            self.sleep_islands();
        }
    }

    /// Returns the longest that an awake body has rested, in seconds.
    fn time_rests(&mut self) -> f32 {
        let (settings, tick) = (self.settings, self.substep * self.report.substeps as f32);
        let mut longest = 0.0;
        for index in (0..self.store.bodies.len()).rolled() {
            if !self.store.bodies[index].is(BodyFlags::AWAKE) {
                continue;
            }
            let velocity = self.store.motions[index].velocity;
            let rests = velocity.linear.length_squared()
                <= settings.sleep_speed * settings.sleep_speed
                && velocity.angular.abs() <= settings.sleep_spin
                && !self.is_gathering_speed(index);
            let body = &mut self.store.bodies[index];
            if body.is(BodyFlags::KINEMATIC) {
                if velocity == Twist::ZERO {
                    body.flags -= BodyFlags::AWAKE;
                }
            } else if rests {
                body.rest_time += tick;
                longest = max(longest, body.rest_time);
            } else {
                body.rest_time = 0.0;
            }
        }
        longest
    }

    /// Whether a body is slow only because the force on it is weak: it has nothing to rest on.
    fn is_gathering_speed(&self, index: usize) -> bool {
        let body = &self.store.bodies[index];
        if !body.is(BodyFlags::FREE) || body.is(BodyFlags::ESCAPED) {
            return false;
        }
        #[cfg(feature = "forces")]
        if body.is(BodyFlags::DRIVEN) {
            return !self.is_balanced(index);
        }
        self.store.state.gravity * body.gravity_scale != Vec2::ZERO || body.load != Twist::ZERO
    }

    /// Unites the bodies that touch or are jointed, each island under its least rested body.
    fn join_islands(&mut self) {
        let bodies = &mut *self.store.bodies;
        for (index, body) in bodies.iter_mut().enumerate().rolled() {
            if body.is(BodyFlags::AWAKE) {
                body.island = index as u16;
            }
        }
        for cached in self.store.cache.all().iter_mut().rolled() {
            if cached.duty.is_active() {
                join(bodies, cached.pair.body_indices());
            }
        }
        #[cfg(feature = "joints")]
        for joint in self.store.joints.iter() {
            join(bodies, joint.bodies.map(usize::from));
        }
    }

    fn sleep_islands(&mut self) {
        let store = &mut self.store;
        let mut any_slept = false;
        for index in (0..store.bodies.len()).rolled() {
            if store.bodies[index]
                .flags
                .contains(BodyFlags::AWAKE | BodyFlags::DYNAMIC)
            {
                let root = root_of(store.bodies, index);
                let leader = &store.bodies[root];
                if leader.rest_time > 0.0 && leader.rest_time >= self.settings.sleep_delay {
                    store.bodies[index].island = root as u16;
                    store.bodies[index].flags -= BodyFlags::AWAKE;
                    store.motions[index].velocity = Twist::ZERO;
                    any_slept = true;
                }
            }
        }
        if any_slept {
            for cached in store.cache.all().iter_mut().rolled() {
                if cached.duty.is_active()
                    && store.bodies[cached.pair.body_indices()[1]].is_asleep()
                {
                    cached.duty = Duty::ASLEEP;
                }
            }
        }
    }
}

/// Unites two islands. A moving kinematic body never rests, so it keeps all that it touches awake.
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
