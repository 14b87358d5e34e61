//! Waking bodies, and telling the next tick what was changed from outside.

use super::{Bodies, Pairs, State, Store, shape_ring};
use crate::broad_phase::{Bounds, Search};
use crate::rolled::Rolled;
use crate::solver::BodyFlags;

/// Wakes a dynamic body, and all that fell asleep with it.
#[inline(never)]
pub(crate) fn wake(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    state: &mut State,
    first: usize,
) {
    bodies[first].rest_time = 0.0;
    let mut body = first;
    while bodies[body].is_asleep() {
        bodies.enlist(body);
        bodies.census.asleep -= 1;
        pairs.ledger.has_unlisted |= bodies[body].is(BodyFlags::UNLISTED);
        state.escaped_sleepers -= u32::from(bodies[body].is(BodyFlags::ESCAPED));
        // A sleeper's pairs hold forces, since the sub-step may change while it sleeps.
        pairs.scale_impulses(bodies.records, body, state.substep, false);
        body = bodies[body].island.into();
    }
}

impl Store<'_> {
    /// Wakes a body that can move.
    #[inline(never)]
    pub fn wake(&mut self, index: usize) {
        let body = &self.bodies[index];
        if body.is_dynamic() {
            wake(&mut self.bodies, &mut self.pairs, self.state, index);
        } else if !body.is_fixed() && !body.is(BodyFlags::AWAKE) {
            self.bodies.enlist(index);
            #[cfg(feature = "joints")]
            self.wake_mounted(index);
        }
    }

    pub fn wake_all(&mut self) {
        self.state.has_settling = false;
        self.bodies.for_each_awake(|body| {
            // Its loads are changing, so there are none to settle on.
            (body.rest_time, body.flags) = (0.0, body.flags - BodyFlags::SETTLING);
        });
        let mut index = 0;
        while self.bodies.census.asleep > 0 {
            wake(&mut self.bodies, &mut self.pairs, self.state, index);
            index += 1;
        }
    }

    /// Takes note that a body was changed from outside: it wakes, and finds its pairs afresh.
    #[inline(never)]
    pub fn disturb(&mut self, index: usize) {
        self.wake(index);
        if !self.bodies[index].is_fixed() {
            self.bodies[index].flags |= BodyFlags::DISTURBED;
            self.bodies[index].kick();
            self.state.has_disturbed = true;
        }
    }

    /// Disturbs every body whose bounds overlap those of a shape, its own too.
    #[inline(never)]
    pub fn disturb_near(&mut self, shape: usize) {
        self.disturb_within(self.broad_phase.proxies[shape].bounds);
    }

    /// Disturbs every body that has a shape whose bounds overlap these, but for maps at rest: those
    /// would wake all that lies on them.
    #[inline(never)]
    pub fn disturb_within(&mut self, bounds: Bounds) {
        let mut search = Search::new(self.broad_phase.levels, self.broad_phase.proxies, bounds);
        while let Some(near) = search.next(self.broad_phase.proxies) {
            let body = usize::from(self.shapes[near].body);
            if !self.shapes[near].is_map() || self.bodies[body].is(BodyFlags::AWAKE) {
                self.disturb(body);
            }
        }
    }

    /// Disturbs a body, and all that it touches or is jointed to.
    #[inline(never)]
    pub fn disturb_around(&mut self, index: usize) {
        self.disturb(index);
        for shape in shape_ring(self.shapes.records, self.bodies[index].last_shape).rolled() {
            self.disturb_near(shape);
        }
        self.pairs.ledger.has_orphans = true;
        #[cfg(feature = "joints")]
        self.wake_mounted(index);
    }

    /// The bounds of a shape where it is now, with its skin.
    #[inline(never)]
    pub fn bounds_in_place(&self, shape: usize) -> Bounds {
        let shape = &self.shapes[shape];
        let placed = shape.placed(self.shapes.points, self.bodies[shape.body.into()].pose());
        Bounds::around(placed.bounds().grown(self.state.settings.skin))
    }

    /// Bounds a body's shapes where it is now. Whoever calls this must disturb it.
    #[inline(never)]
    pub fn bound_in_place(&mut self, index: usize) {
        for shape in shape_ring(self.shapes.records, self.bodies[index].last_shape).rolled() {
            self.broad_phase.place(shape, self.bounds_in_place(shape));
        }
    }

    /// Has the contacts and joints of all awake bodies start from no impulse.
    pub fn forget_all_impulses(&mut self) {
        let (awake, records, _) = self.bodies.split();
        for body in awake.rolled() {
            self.pairs.scale_impulses(records, body, 0.0, false);
        }
        #[cfg(feature = "joints")]
        for joint in self.joints.records.iter_mut().rolled() {
            joint.forget_impulses();
        }
    }

    /// Has a body's contacts and joints start from no impulse.
    #[inline(never)]
    pub fn forget_impulses(&mut self, body: usize) {
        self.pairs
            .scale_impulses(self.bodies.records, body, 0.0, true);
        #[cfg(feature = "joints")]
        self.forget_joint_impulses(body);
    }
}
