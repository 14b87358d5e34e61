//! The contacts that bear on a mechanism, as the unknowns of a [search](super::coupling).

use super::wedges::Jaw;
use crate::joint::Mechanism;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact, Rows};
use crate::step::collider::tolerance;
use crate::step::collision_world::CollisionWorld;
use crate::step::thresholds::{JOINTED_IMPACT_SPEED, LEAST_IMPACT_SPEED, began_at_rest};
use crate::store::{Pair, PairFlags, PairLink, contact_at};

/// The most contacts. A mechanism that has more by itself lies in a heap, and is left to the sweeps.
const MAX_CONTACTS: usize = 8;
/// Tolerances beyond the slop. Shapes that lie deeper in each other may be wedged only because of that, and
/// an exact solution would lock them.
const WEDGED: f32 = 2.0;
/// The furthest step, as a multiple of what a sweep would do.
const MAX_STEP: f32 = 1e4;
/// A direction that draws on earlier ones is given up if it leaves room for less than this step.
const LEAST_ROOM: f32 = 0.5;

type Visitor<'v> = &'v mut dyn FnMut(&mut Bearing, &Pair, &Contact, [&BodyRecord; 2]);

#[derive(Default)]
pub(super) struct Bearings {
    all: [Bearing; MAX_CONTACTS],
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Bearing {
    link: PairLink,
    /// Of the search.
    direction: Rows,
    gradient: Rows,
    /// The gradient from which the search took that direction.
    earlier: Rows,
}

/// Whether contacts push some of a mechanism's links, but not so many that it lies in a heap.
#[inline(never)]
pub(super) fn bears_a_few(mechanism: &Mechanism<'_>) -> bool {
    let pushed = mechanism.members().filter(|link| link.is(BodyFlags::STALE));
    (1..=MAX_CONTACTS).contains(&pushed.count())
}

impl Bearings {
    /// Adds a body's contacts that push, but for those that are left to an impact. Returns whether all of
    /// them could be.
    #[inline(never)]
    pub fn add_contacts_of(&mut self, world: &CollisionWorld<'_>, body: usize) -> bool {
        let (mut next, mut is_whole) = (world.bodies[body].first_pair, true);
        while let Some(pair) = world.pairs.peek(next) {
            let link = core::mem::replace(&mut next, pair.next_of(body));
            let Some((_, contact)) = world.pairs.peek_contact(link) else {
                is_whole &= !pair.touches();
                continue;
            };
            let ends @ [a, b] = pair.key.bodies_in(world.bodies.records);
            if !contact.is_loaded()
                || (a.is_asleep() || b.is_asleep())
                || self.all.iter().take(self.count).any(|it| it.link == link)
                || (pair.is(PairFlags::IMPACT_DUE)
                    && !began_at_rest(contact, ends, JOINTED_IMPACT_SPEED))
            {
                continue;
            }
            let Some(bearing) = self.all.get_mut(self.count) else {
                return false;
            };
            (bearing.link, self.count) = (link, self.count + 1);
            let gaps = contact.gaps(a.motion.offset, b.motion.offset);
            is_whole &=
                -min(gaps[0], gaps[1]) <= world.tick.settings.slop + WEDGED * tolerance(ends);
            let speeds = contact.at_points(a.start_velocity(), b.start_velocity());
            let is_struck = -min(speeds[0], speeds[1]) > JOINTED_IMPACT_SPEED;
            // What the sweeps have stored of a blow would throw it back, and only a search can take that out.
            let speeds = contact.at_points(a.motion.velocity, b.motion.velocity);
            let spare = [0, 1].map(|it| speeds[it] + max(gaps[it], 0.0) / world.tick.substep);
            is_whole &= !is_struck || min(spare[0], spare[1]) > LEAST_IMPACT_SPEED;
        }
        is_whole
    }

    /// Adds the contacts of the bodies that it has reached, as far as there is room. Returns false if that
    /// leaves out some of another mechanism: they lie in a tangle, where a search would cost much and
    /// gain little.
    #[inline(never)]
    pub fn spread(&mut self, world: &CollisionWorld<'_>) -> bool {
        let mut place = 0;
        while place < self.count
            && let Some(pair) = world.pairs.peek(self.all[place].link)
        {
            for body in pair.key.body_indices().into_iter().rolled() {
                let record = &world.bodies[body];
                if record.is_dynamic() && !self.add_contacts_of(world, body) && record.is_jointed()
                {
                    return false;
                }
            }
            place += 1;
        }
        true
    }

    /// Whether two of its contacts may [wedge](super::wedges) something in a mechanism.
    #[inline(never)]
    pub fn has_wedge(&self, world: &CollisionWorld<'_>) -> bool {
        let all = self.all.iter().take(self.count);
        let mut jaws = all.filter_map(|it| Jaw::at(world, it.link));
        while let Some(jaw) = jaws.next() {
            if jaws.clone().any(|other| jaw.opposes(&other)) {
                return true;
            }
        }
        false
    }

    /// Visits both bodies of each contact.
    #[inline(never)]
    pub fn for_each_body(
        &self,
        world: &mut CollisionWorld<'_>,
        visit: &mut dyn FnMut(&mut CollisionWorld<'_>, usize),
    ) {
        for bearing in self.all.iter().take(self.count).rolled() {
            if let Some(key) = world.pairs.peek(bearing.link).map(|pair| pair.key) {
                for body in key.body_indices().into_iter().rolled() {
                    visit(world, body);
                }
            }
        }
    }

    #[inline(never)]
    fn for_each(&mut self, world: &CollisionWorld<'_>, visit: Visitor<'_>) {
        for bearing in self.all.iter_mut().take(self.count).rolled() {
            if let Some((pair, contact)) = world.pairs.peek_contact(bearing.link) {
                visit(
                    bearing,
                    pair,
                    contact,
                    pair.key.bodies_in(world.bodies.records),
                );
            }
        }
    }

    /// Finds the gradients.
    #[inline(never)]
    pub fn measure(&mut self, world: &CollisionWorld<'_>) {
        self.for_each(world, &mut |bearing, pair, contact, [a, b]| {
            let gaps = contact.gaps(a.motion.offset, b.motion.offset);
            let mut allowed = gaps.map(|gap| max(gap, 0.0) / world.tick.substep);
            super::add_leeway(&mut allowed, contact, [a, b], world.tick);
            let running = world.with_surfaces(pair, contact.normal, a.motion.velocity);
            bearing.gradient = contact.gradient(running, b.motion.velocity, allowed);
        });
    }

    /// How the kinetic energy slopes along the direction, as last measured.
    #[inline(never)]
    pub fn slope(&self) -> f32 {
        let bearings = self.all.iter().take(self.count).rolled();
        bearings.map(|it| dot(it.direction, it.gradient)).sum()
    }

    /// Takes a new direction, conjugate to the last (Hestenes and Stiefel) if the slope rose along that by
    /// some `rise`. Returns the residual in m/s, and the step that there is room for.
    #[inline(never)]
    pub fn aim(&mut self, world: &CollisionWorld<'_>, rise: f32) -> (f32, f32) {
        let (mut overlap, mut squared) = (0.0, 0.0);
        self.for_each(world, &mut |bearing, _, contact, [a, b]| {
            let descent = contact.descent(bearing.gradient, &a.motion, &b.motion);
            let fall = -dot(descent, bearing.gradient);
            overlap += fall + dot(descent, bearing.earlier);
            squared = max(
                squared,
                fall * (a.motion.inverse_mass + b.motion.inverse_mass),
            );
            // This is the gradient again once the direction is taken.
            bearing.earlier = descent;
        });
        let mut kept = if rise > 0.0 {
            max(overlap / rise, 0.0)
        } else {
            0.0
        };
        loop {
            let mut room = MAX_STEP;
            self.for_each(world, &mut |bearing, _, contact, _| {
                let (descent, last) = (bearing.earlier, bearing.direction);
                bearing.direction = [0, 1, 2].map(|row| descent[row] + kept * last[row]);
                room = min(room, contact.room_for(bearing.direction));
            });
            if kept == 0.0 || (room >= LEAST_ROOM && self.slope() < 0.0) {
                for bearing in self.all.iter_mut().take(self.count).rolled() {
                    bearing.earlier = bearing.gradient;
                }
                return (libm::sqrtf(squared), room);
            }
            kept = 0.0;
        }
    }

    /// Changes the impulses by a `step` along the direction.
    #[inline(never)]
    pub fn go(&self, world: &mut CollisionWorld<'_>, step: f32) {
        for bearing in self.all.iter().take(self.count).rolled() {
            if let Some((pair, contact)) = contact_at(world.pairs.room.words, bearing.link)
                && let Some([a, b]) = pair.key.bodies_in_mut(world.bodies.records)
            {
                let change = bearing.direction.map(|it| it * step);
                contact.add(&mut a.motion, &mut b.motion, change);
                a.unsettle();
                b.unsettle();
            }
        }
    }
}

#[inline]
fn dot(a: Rows, b: Rows) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
