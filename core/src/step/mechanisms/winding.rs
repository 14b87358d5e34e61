//! Paying for a spring that is wound up by moving a link outright, as a halt or the removal of overlap does.

use super::Mechanisms;
use crate::joint::Mechanism;
use crate::math::max;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::step::advance::keep_tame;
use crate::step::blow::ELASTIC_RESTITUTION;
use crate::step::collision_world::CollisionWorld;

/// For each mechanism of a pair, its root and the joules in its soft springs.
pub(in crate::step) struct Windings([Option<(usize, f32)>; 2]);

impl Mechanisms<'_> {
    #[inline(never)]
    pub fn windings(&mut self, bodies: &mut [BodyRecord], ends: [usize; 2]) -> Windings {
        let link = BodyFlags::JOINTED | BodyFlags::AWAKE;
        let [a, b] = ends.map(|it| {
            bodies[it]
                .flags
                .contains(link)
                .then_some(bodies[it].root.into())
        });
        Windings([a, b.filter(|_| a != b)].map(|root| {
            Some((
                root?,
                self.with_root(bodies, root?).energy_in_soft_springs(),
            ))
        }))
    }

    /// Has the mechanisms of a pair that was halted pay for what their springs have gained since `before`.
    #[inline(never)]
    pub fn charge_for_halt(&mut self, world: &mut CollisionWorld<'_>, before: Windings) {
        for (root, joules) in before.0.into_iter().flatten().rolled() {
            let after = self
                .with_root(world.bodies.records, root)
                .energy_in_soft_springs();
            self.charge(world, root, after - joules);
        }
    }

    /// Has each mechanism pay for what its [`BodyFlags::SHIFTED`] links have given its springs, if one is
    /// on something elastic. Sinking into anything else has lost it that energy.
    #[inline]
    pub fn charge_for_shifts(&mut self, world: &mut CollisionWorld<'_>) {
        let mut place = 0;
        while !self.order.is_empty()
            && let Some(root) = self.next_root(&world.bodies, &mut place)
        {
            self.charge_for_shift(world, root);
        }
    }

    #[inline(never)]
    fn charge_for_shift(&mut self, world: &mut CollisionWorld<'_>, root: usize) {
        let mechanism = &mut self.with_root(world.bodies.records, root);
        if !mechanism.members().any(|it| it.is(BodyFlags::SHIFTED)) {
            return;
        }
        let (after, mut is_elastic) = (mechanism.energy_in_soft_springs(), false);
        if after > 0.0 {
            self.for_each_link(world, root, &mut |world, link| {
                is_elastic |=
                    world.bodies[link].is(BodyFlags::SHIFTED) && touches_elastic(world, link)
            });
        }
        if is_elastic {
            let mechanism = &mut self.with_root(world.bodies.records, root);
            swap_shifted(mechanism);
            let before = mechanism.energy_in_soft_springs();
            swap_shifted(mechanism);
            self.charge(world, root, after - before);
        }
    }

    /// Takes so many `joules` from a mechanism's speed. If it is a barrier, the rest comes from the loose
    /// bodies that it touches, since those wind a light link's spring. It owes what is left then.
    #[inline(never)]
    fn charge(&mut self, world: &mut CollisionWorld<'_>, root: usize, mut joules: f32) {
        if joules > 0.0 {
            joules = self.with_root(world.bodies.records, root).charge(joules);
            self.for_each_link(world, root, &mut |world, link| {
                keep_tame(&mut world.bodies[link]);
                joules = charge_neighbours(world, link, joules);
            });
            self.with_root(world.bodies.records, root).owe(joules);
        }
    }
}

fn touches_elastic(world: &CollisionWorld<'_>, body: usize) -> bool {
    let mut link = world.bodies[body].first_pair;
    while let Some(pair) = world.pairs.peek(link) {
        if pair.touches() && world.mixture(pair).restitution >= ELASTIC_RESTITUTION {
            return true;
        }
        link = pair.next_of(body);
    }
    false
}

/// Takes the shifted links to where they were, or back again.
#[inline(never)]
fn swap_shifted(mechanism: &mut Mechanism<'_>) {
    mechanism.for_each_body(|link, _| {
        if link.is(BodyFlags::SHIFTED) {
            core::mem::swap(&mut link.motion.offset, &mut link.scratch);
        }
    });
}

/// Slows the loose bodies that touch a barrier by so many `joules`. Returns the rest.
fn charge_neighbours(world: &mut CollisionWorld<'_>, body: usize, mut joules: f32) -> f32 {
    let mut link = world.bodies[body].first_pair;
    while joules > 0.0
        && world.bodies[body].is_barrier()
        && let Some(pair) = world.pairs.peek(link)
    {
        let other = &mut world.bodies[pair.key.body_indices()[1 - pair.key.side_of(body)]];
        if pair.touches() && other.is_dynamic() && !other.is_jointed() {
            joules = max(other.pay(joules), 0.0);
        }
        link = pair.next_of(body);
    }
    joules
}
