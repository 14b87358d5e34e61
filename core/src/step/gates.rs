//! What a watched pair lets through, by its shapes and by what is remembered of it.

use super::collider::{Collider, is_landing};
use super::time_of_impact::Gate;
use crate::geometry::Manifold;
use crate::math::Vec2;
use crate::solver::BodyRecord;
use crate::store::{Detail, Pair, PairKey, Relation, ShapeFlags, Tracked};

/// All that is remembered of pairs, with what it takes to look one up.
#[derive(Clone, Copy)]
pub(crate) struct Relations<'m> {
    pub collider: &'m Collider<'m>,
    pub bodies: &'m [BodyRecord],
    pub tracked: &'m [Tracked],
}

impl Relations<'_> {
    /// What would be tracked for a pair.
    pub fn record(&self, key: PairKey, relation: Relation) -> Tracked {
        Tracked::new(key, relation, &self.collider.shapes, self.bodies)
    }

    /// Where that is, if it is tracked.
    #[inline(never)]
    pub fn find(&self, key: PairKey, relation: Relation) -> Option<usize> {
        let applies = match relation {
            Relation::TOUCHING => true,
            Relation::PASSING => self.collider.either_is(key, ShapeFlags::ONE_WAY),
            _ => self.collider.either_is(key, ShapeFlags::HOOKED),
        };
        applies.then(|| self.record(key, relation).place_in(self.tracked).ok())?
    }

    /// The [verdict](Tracked::verdict) on a pair, if the hook was asked.
    #[inline(never)]
    pub fn verdict(&self, key: PairKey) -> Option<Option<[f32; 2]>> {
        Some(self.tracked[self.find(key, Relation::JUDGED)?].verdict())
    }

    #[inline(never)]
    pub fn gate(&self, pair: &Pair) -> Gate {
        let (relation, untracked) = if self.collider.either_is(pair.key, ShapeFlags::SENSOR) {
            (Relation::TOUCHING, Gate::Sensor)
        } else if self.verdict(pair.key) == Some(None) {
            return Gate::Open;
        } else if self.collider.either_is(pair.key, ShapeFlags::ONE_WAY) {
            (
                Relation::PASSING,
                Gate::OneWay(pair.detail() == Detail::None),
            )
        } else {
            return Gate::Nothing;
        };
        self.find(pair.key, relation)
            .map_or(untracked, |_| Gate::Open)
    }

    /// Whether the shapes of a pair that has no record at hand keep each other out, lying like this.
    pub fn is_solid(&self, pair: &Pair, manifold: &Manifold) -> bool {
        match self.gate(pair) {
            Gate::Nothing => true,
            Gate::OneWay(is_new) => lands(
                self.collider,
                pair.key,
                pair.key.bodies_in(self.bodies),
                manifold,
                is_new,
            ),
            Gate::Sensor | Gate::Open => false,
        }
    }
}

/// Whether what meets a one-way platform like this comes down on it.
#[inline(never)]
pub(super) fn lands(
    collider: &Collider<'_>,
    key: PairKey,
    bodies: [&BodyRecord; 2],
    manifold: &Manifold,
    is_new: bool,
) -> bool {
    let depth = if is_new { -manifold.gap } else { 0.0 };
    let lets_through = |side: usize, outward: Vec2| {
        let (shapes, shape) = (&collider.shapes, key.shape_indices()[side]);
        shapes.is(shape, ShapeFlags::ONE_WAY)
            && !is_landing(
                outward,
                bodies[side]
                    .pose()
                    .rotation
                    .rotate(shapes.record(shape).up()),
                depth,
            )
    };
    !lets_through(0, manifold.normal) && !lets_through(1, -manifold.normal)
}
