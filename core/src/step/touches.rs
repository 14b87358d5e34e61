//! Events, sensors and one-way platforms: all that needs a pair to be remembered.

use super::Step;
use super::forecast::Sight;
use super::impacts::TOUCHING;
use crate::handle::Handle;
use crate::math::{Vec2, max, min};
use crate::solver::Contact;
use crate::store::{BodyFlags, Pair, Relation, ShapeFlags, Tracked, pieces_from};
use crate::{BodyId, Event, EventKind, ShapeId};

/// Metres. Touching shapes have parted at this gap, which is wider than where they begin to touch
/// so that a resting pair does not flicker.
const PARTED: f32 = 3.0 * TOUCHING;
/// A one-way platform is solid for normals within 60° of its up.
const UPWARD: f32 = 0.5;
/// Metres. A shape that is first seen deeper than this in a one-way platform did not land on it.
const MAX_LANDING_DEPTH: f32 = 0.03;

impl Step<'_> {
    fn either_is(&self, pair: Pair, flags: ShapeFlags) -> bool {
        pair.shape_indices()
            .iter()
            .any(|&shape| self.store.shapes[shape].is(flags))
    }

    #[inline]
    pub(super) fn is_sensed(&self, pair: Pair) -> bool {
        self.either_is(pair, ShapeFlags::SENSOR)
    }

    /// Whether a pair that has a contact is not solid.
    #[inline]
    pub(super) fn lets_through(&mut self, pair: Pair, contact: &Contact, now: f32) -> bool {
        self.either_is(pair, ShapeFlags::SENSOR | ShapeFlags::ONE_WAY)
            && self.screen(pair, contact, now)
    }

    #[inline(never)]
    fn screen(&mut self, pair: Pair, contact: &Contact, now: f32) -> bool {
        if self.is_sensed(pair) {
            // The end of the tick would miss a shape that is through the sensor by then.
            let touch = self.arrival(contact, &self.courses(pair), now).touch;
            if !self.store.is_tracked(pair, Relation::TOUCHING) {
                self.schedule(pair, touch);
            }
            return true;
        }
        let [a, b] = self.courses(pair).map(|course| course.drift_at(now));
        let [first, second] = contact.gaps(a, b);
        let gap = min(first, second);
        let link = self.store.cache.find(self.store.bodies, pair);
        let is_buried = gap < -MAX_LANDING_DEPTH && self.store.cache.follow(link).is_none();
        let passes = is_buried || self.is_passing(pair, contact);
        if passes && gap < 0.0 {
            self.track(pair, Relation::PASSING);
        }
        passes
    }

    /// Whether a one-way platform lets the other shape through.
    pub(super) fn is_passing(&self, pair: Pair, contact: &Contact) -> bool {
        let is_from_below = |side: usize, outward: Vec2| {
            let up = self.store.bodies[pair.body_indices()[side]]
                .anchor
                .rotation
                .y_axis();
            self.store.shapes[pair.shape_indices()[side]].is(ShapeFlags::ONE_WAY)
                && outward.dot(up) < UPWARD
        };
        is_from_below(0, contact.normal)
            || is_from_below(1, -contact.normal)
            || self.store.is_tracked(pair, Relation::PASSING)
    }

    /// Returns whether there was room.
    fn track(&mut self, pair: Pair, relation: Relation) -> bool {
        let fits = self.store.track(pair, relation);
        self.report.untracked += u32::from(!fits);
        fits
    }

    #[inline(never)]
    pub(super) fn report_hit(&mut self, pair: Pair, sight: &Sight, impulse: f32, speed: f32) {
        if self.either_is(pair, ShapeFlags::EVENTS) {
            let hit = Event {
                kind: EventKind::Hit,
                speed,
                ..self.begin_event(pair, sight, impulse)
            };
            self.begin(
                pair,
                Event {
                    kind: EventKind::Begin,
                    ..hit
                },
            );
            (self.sink)(hit);
        }
    }

    /// Begins a pair's touch if it is in reach at `time`.
    #[inline(never)]
    pub(super) fn sense(&mut self, pair: Pair, time: f32) {
        let drifts = self.courses(pair).map(|course| course.drift_at(time));
        let sight = self.look(pair, drifts, TOUCHING);
        if sight.manifold.count == 0 {
            return;
        }
        let mut impulse = 0.0;
        if !self.is_sensed(pair) {
            if self.is_passing(pair, &self.contact_for(pair, &sight)) {
                return;
            }
            let link = self.store.cache.find(self.store.bodies, pair);
            impulse = self
                .store
                .cache
                .follow(link)
                .map_or(0.0, |cached| cached.contact.push);
        }
        self.begin(pair, self.begin_event(pair, &sight, impulse));
    }

    fn begin(&mut self, pair: Pair, event: Event) {
        if !self.store.is_tracked(pair, Relation::TOUCHING) && self.track(pair, Relation::TOUCHING)
        {
            (self.sink)(event);
        }
    }

    fn begin_event(&self, pair: Pair, sight: &Sight, impulse: f32) -> Event {
        let (store, manifold) = (&self.store, &sight.manifold);
        let ends = [0, manifold.count - 1].map(|point| manifold.points[point].position);
        let [a, b] = pair.body_indices();
        let point = store.bodies[b].anchor.position + (ends[0] + ends[1]) * 0.5;
        let [velocity_a, velocity_b] = [a, b].map(|body| {
            store.motions[body]
                .velocity
                .at(point - store.bodies[body].anchor.position)
        });
        Event {
            kind: EventKind::Begin,
            shapes: pair
                .shape_indices()
                .map(|it| ShapeId(Handle::new(store.shapes[it].serial, it))),
            bodies: [a, b].map(|it| BodyId(Handle::new(store.bodies[it].serial, it))),
            point,
            normal: manifold.normal,
            impulse,
            speed: max(manifold.normal.dot(velocity_a - velocity_b), 0.0),
        }
    }

    /// Ends the touches that are over, and begins those that no impact has.
    #[inline(never)]
    pub(super) fn track_touches(&mut self) {
        for index in (0..self.store.tracked().len()).rev() {
            let tracked = self.store.tracked()[index];
            if !self.still_holds(&tracked) {
                self.store.untrack(index);
                if tracked.relation == Relation::TOUCHING {
                    (self.sink)(end_event(&tracked));
                }
            }
        }

        for (index, shape) in self.store.shapes.iter().enumerate() {
            if !shape.is(ShapeFlags::EVENTS | ShapeFlags::SENSOR) {
                continue;
            }
            let mut search = self.store.broad_phase.search_around(index);
            while let Some(&proxy) = search.next(self.store.broad_phase.proxies) {
                if let Some(pair) = self.pair_of(index as u16, proxy.shape)
                    && self.is_stirring(pair)
                    && !self.store.is_tracked(pair, Relation::TOUCHING)
                {
                    self.sense(pair, 0.0);
                }
            }
        }
    }

    fn is_stirring(&self, pair: Pair) -> bool {
        pair.body_indices()
            .iter()
            .any(|&body| self.store.bodies[body].is(BodyFlags::AWAKE))
    }

    /// Whether both shapes are still there, and some piece of each is near the other.
    fn still_holds(&self, tracked: &Tracked) -> bool {
        let shapes = self.store.shapes;
        let [Some(a), Some(b)] = tracked
            .shapes
            .map(|serial| Handle::new(serial, 0).find(shapes))
        else {
            return false;
        };
        let parted = if tracked.relation == Relation::TOUCHING {
            PARTED
        } else {
            0.0
        };
        let is_near = |pair: Pair| {
            let drifts = self.drifts(pair);
            !self.is_stirring(pair) || self.look(pair, drifts, parted).manifold.gap <= parted
        };
        // Searching around the shape with fewer pieces keeps long chains cheap.
        let (few, many) = if shapes
            .get(a + 1)
            .is_some_and(|it| it.serial == shapes[a].serial)
        {
            (b, a)
        } else {
            (a, b)
        };
        pieces_from(shapes, few).any(|piece| {
            let mut search = self.store.broad_phase.search_around(piece);
            core::iter::from_fn(|| search.next(self.store.broad_phase.proxies))
                .filter(|proxy| shapes[usize::from(proxy.shape)].serial == shapes[many].serial)
                .filter_map(|proxy| self.pair_of(piece as u16, proxy.shape))
                .any(is_near)
        })
    }
}

fn end_event(tracked: &Tracked) -> Event {
    Event {
        kind: EventKind::End,
        shapes: tracked.shapes.map(|serial| ShapeId(Handle::new(serial, 0))),
        bodies: tracked.bodies.map(|serial| BodyId(Handle::new(serial, 0))),
        point: Vec2::ZERO,
        normal: Vec2::ZERO,
        impulse: 0.0,
        speed: 0.0,
    }
}
