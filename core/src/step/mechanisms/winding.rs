//! Paying for a spring that is wound up by moving a link outright, as a halt or the removal of overlap does.

use super::Mechanisms;
use crate::joint::Mechanism;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::step::advance::keep_tame;
use crate::step::blow::ELASTIC_RESTITUTION;
use crate::step::collision_world::CollisionWorld;
use crate::store::Pair;

/// For each mechanism of a pair, its root and the joules in its soft springs.
pub(in crate::step) struct Windings([Option<(usize, f32)>; 2]);

/// Hears of a pair that a link touches in, and of its other body.
type Toucher<'t> = &'t mut dyn FnMut(&mut CollisionWorld<'_>, &Pair, usize);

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

    /// Has a mechanism pay for what its [`BodyFlags::SHIFTED`] links have given its springs, if it is on
    /// something elastic. Sinking into anything else has lost it that energy.
    #[inline(never)]
    pub(super) fn charge_for_shifts(&mut self, world: &mut CollisionWorld<'_>, root: usize) {
        let mechanism = &mut self.with_root(world.bodies.records, root);
        if !mechanism.members().any(|it| it.is(BodyFlags::SHIFTED)) {
            return;
        }
        let after = mechanism.energy_in_soft_springs();
        if after == 0.0 {
            return;
        }
        let (mut is_elastic, mut has_loose, mut means) = (false, false, mechanism.spare_energy());
        let is_barrier = world.bodies[root].is_barrier();
        self.for_each_touch(world, root, &mut |world, pair, other| {
            is_elastic |= world.mixture(pair).restitution >= ELASTIC_RESTITUTION;
            let other = &world.bodies[other];
            if is_loose(other) {
                has_loose = true;
                means += f32::from(is_barrier)
                    * 0.5
                    * other.mass
                    * other.motion.velocity.linear.length_squared();
            }
        });
        if is_elastic {
            let mechanism = &mut self.with_root(world.bodies.records, root);
            swap_shifted(mechanism);
            let mut gain = after - mechanism.energy_in_soft_springs();
            swap_shifted(mechanism);
            if gain > means && has_loose {
                // It gives way only as far as can be paid for, and leaves the rest to the loose body.
                shorten_shifts(mechanism, means / gain);
                gain = means;
            }
            self.charge(world, root, gain);
        }
    }

    /// Takes so many `joules` from a mechanism's speed. If it is a barrier, the rest comes from the loose
    /// bodies that it touches, since those wind a light link's spring. It owes what is left then.
    #[inline(never)]
    pub(super) fn charge(&mut self, world: &mut CollisionWorld<'_>, root: usize, joules: f32) {
        if joules <= 0.0 {
            return;
        }
        let mut is_walled = false;
        self.for_each_touch(world, root, &mut |world, _, other| {
            is_walled |= world.bodies[other].is_fixed()
        });
        let mechanism = &mut self.with_root(world.bodies.records, root);
        let mut unpaid = min(mechanism.charge(joules, is_walled), joules);
        mechanism.for_each_body(|link, _| keep_tame(link));
        if world.bodies[root].is_barrier() {
            self.for_each_touch(world, root, &mut |world, _, other| {
                let other = &mut world.bodies[other];
                if unpaid > 0.0 && is_loose(other) {
                    unpaid = max(other.pay(unpaid), 0.0);
                    other.flags |= BodyFlags::STALE;
                }
            });
            self.with_root(world.bodies.records, root).owe(unpaid);
        }
    }

    #[inline(never)]
    fn for_each_touch(&mut self, world: &mut CollisionWorld<'_>, root: usize, act: Toucher<'_>) {
        self.for_each_link(world, root, &mut |world, body| {
            let mut link = world.bodies[body].first_pair;
            while let Some(&pair) = world.pairs.peek(link) {
                if pair.touches() {
                    act(
                        world,
                        &pair,
                        pair.key.body_indices()[1 - pair.key.side_of(body)],
                    );
                }
                link = pair.next_of(body);
            }
        });
    }
}

#[inline]
fn is_loose(body: &BodyRecord) -> bool {
    body.is_dynamic() && !body.is_jointed()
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

/// Leaves the shifted links only a `share` of the way that they went.
#[cold]
fn shorten_shifts(mechanism: &mut Mechanism<'_>, share: f32) {
    mechanism.for_each_body(|link, _| {
        if link.is(BodyFlags::SHIFTED) {
            link.motion.offset = link.scratch + (link.motion.offset - link.scratch) * share;
        }
    });
}
