//! Listing what a body touches.
//!
//! The pairs are found and collided afresh, so the list is whole however little the cache holds. Only
//! the forces come from there.

use super::{BodyRef, World};
use crate::broad_phase::Proxy;
use crate::geometry::Manifold;
use crate::math::{clamp, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::{Collider, PairSearch, TOUCHING};
use crate::store::{PairKey, pair_at, shape_ring, stored_impulse};
use crate::{BodyId, Cell, ShapeId, Vec2};

/// Metres. Shapes that push each other touch up to this gap.
const PUSHING: f32 = 3.0 * TOUCHING;
/// A contact bears a body if this share of its normal points up.
const BEARING: f32 = 0.3;
/// How many layers of bodies an estimate adds up.
const MAX_LAYERS: u32 = 8;
/// The most bodies that it adds up. In a clump, there are ever more ways up with each layer.
const MAX_BURDENS: u32 = 1024;

/// A place where a body touches another. Two flat sides have one, at their centre of pressure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Contact {
    /// The body's own shape.
    pub shape: ShapeId,
    /// The body that it touches.
    pub other: BodyId,
    /// That body's shape.
    pub other_shape: ShapeId,
    /// If either shape is a tile map: the cell at the point.
    pub cell: Option<Cell>,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// The unit direction out of the other shape, in which the body is pushed: up, on a floor.
    pub normal: Vec2,
    /// The force on the body as the last tick ended, friction included, in newtons. A sleeper keeps
    /// the force that it fell asleep with. Blows are no part of it: a `Hit` event has those.
    pub force: Vec2,
    /// What that force gives along the normal over a tick as long as the last, in N s.
    pub impulse: f32,
    /// Whether the buffer had no room at all for the pair. The force is then that of the weight which it
    /// bears, of up to eight layers of bodies. It is too low where those lie in a clump.
    pub is_estimate: bool,
}

/// Two shapes that touch.
struct Touch {
    key: PairKey,
    /// Its points count from the base of body b.
    manifold: Manifold,
    /// The force and the torque on body b, if the cache has them.
    load: Option<Twist>,
}

impl<'w> BodyRef<'w> {
    /// All that it touches and pushes or could push: no sensor, and nothing that it is passing through.
    /// This works for every kind of body, asleep or awake. Bodies of which neither is dynamic never touch.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let scales = world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::square(1.0)])?;
    /// let parcel = Body::dynamic().at((0.0, 0.2)).mass(2.0);
    /// let parcel = world.add_body(parcel, &[Shape::square(0.4)])?;
    /// world.step(1.0)?;
    ///
    /// let is_on_ground = world.body(parcel)?.contacts().any(|it| it.normal.y > 0.7);
    /// let weight: f32 = world.body(scales)?.contacts().map(|it| -it.force.y).sum();
    /// assert!(is_on_ground && (weight - 2.0 * 9.81).abs() < 0.01);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + use<'w> {
        let (world, body) = (self.world, self.index);
        world
            .touches(body)
            .map(move |touch| world.contact(body, &touch))
    }
}

impl World<'_> {
    fn touches(&self, body: usize) -> impl Iterator<Item = Touch> {
        let collider = Collider::new(self.stored_shapes(), &self.state.settings);
        let (bodies, proxies) = (self.arena.all::<BodyRecord>(), self.arena.all::<Proxy>());
        let mut shapes = shape_ring(collider.shapes.records, bodies[body].last_shape);
        let mut search = None::<PairSearch>;
        core::iter::from_fn(move || {
            loop {
                match search
                    .as_mut()
                    .and_then(|it| it.next(&collider, bodies, proxies))
                {
                    None => {
                        search = Some(PairSearch::around(
                            shapes.next()?,
                            &self.books.levels,
                            proxies,
                        ))
                    }
                    Some(pair) => {
                        if let Some(touch) = self.touch(&collider, &pair) {
                            return Some(touch);
                        }
                    }
                }
            }
        })
    }

    #[inline(never)]
    fn touch(&self, collider: &Collider<'_>, pair: &crate::store::Pair) -> Option<Touch> {
        let (key, records) = (pair.key, self.arena.all::<BodyRecord>());
        let bodies @ [a, b] = key.bodies_in(records);
        let manifold = collider
            .collide(key, bodies, &[a.motion.offset, b.motion.offset], PUSHING)
            .manifold;
        if manifold.count == 0 || !b.is_dynamic() || (b.is_jointed() && self.are_joined(key.bodies))
        {
            return None;
        }
        let load = self.stored_load(key);
        let is_loaded = load.is_some_and(|load| !load.is_zero());
        #[cfg(feature = "events")]
        {
            let (bodies, tracked) = (records, self.tracked());
            let memory = crate::step::gates::Relations {
                collider,
                bodies,
                tracked,
            };
            if !is_loaded && !memory.is_solid(pair, &manifold) {
                return None;
            }
        }
        (is_loaded || manifold.gap <= TOUCHING).then_some(Touch {
            key,
            manifold,
            load,
        })
    }

    /// None if the pair is without a record for lack of room.
    fn stored_load(&self, key: PairKey) -> Option<Twist> {
        let (cache, owner) = (
            self.arena.cache(),
            &self.arena.all::<BodyRecord>()[key.owner()],
        );
        let mut link = owner.first_pair;
        while let Some(pair) = pair_at(cache, link)
            && pair.key != key
        {
            link = pair.next_of(key.owner());
        }
        // A sleeper's pairs hold forces.
        let seconds = if owner.is_asleep() {
            1.0
        } else {
            self.state.substep
        };
        match stored_impulse(cache, link) {
            Some(impulse) => Some(impulse * (1.0 / seconds)),
            None => (!owner.is(BodyFlags::UNLISTED)).then_some(Twist::ZERO),
        }
    }

    fn contact(&self, body: usize, touch: &Touch) -> Contact {
        let (Touch { key, manifold, .. }, shapes) = (touch, self.stored_shapes());
        let ([a, b], side) = (key.bodies_in(self.arena.all()), key.side_of(body));
        let [first, last] = [0, manifold.count - 1].map(|it| manifold.points[it].position);
        let mut share = 0.5;
        if let Some(load) = touch.load {
            // Where the force must act for its torque.
            let [arm, span] =
                [first - b.motion.offset.linear, last - first].map(|it| it.cross(load.linear));
            if span != 0.0 {
                share = clamp((load.angular - arm) / span, 0.0, 1.0);
            }
        }
        let point = b.base.position + first + (last - first) * share;
        let (sign, force) = (
            [-1.0, 1.0][side],
            self.force_on_b(touch, MAX_LAYERS, &mut { MAX_BURDENS }),
        );
        Contact {
            shape: shapes.id(key.shape_indices()[side]),
            other: self.body_at(key.body_indices()[1 - side]).id(),
            other_shape: shapes.id(key.shape_indices()[1 - side]),
            cell: shapes.cell_near(key.shapes[0].into(), a.pose(), point),
            point,
            normal: manifold.normal * sign,
            force: force * sign,
            impulse: max(force.dot(manifold.normal), 0.0) * self.state.tick,
            is_estimate: touch.load.is_none(),
        }
    }

    /// The side of a pair that the other bears, if either does.
    fn upper_side(&self, touch: &Touch) -> Option<usize> {
        let lift = -touch.manifold.normal.dot(self.gravity().normalized()?);
        (lift.abs() > BEARING).then_some(usize::from(lift > 0.0))
    }

    /// Without a record, a pair bears an equal share of all that no other holds the upper body against.
    fn force_on_b(&self, touch: &Touch, layers: u32, burdens: &mut u32) -> Vec2 {
        if let Some(load) = touch.load {
            return load.linear;
        }
        let Some(side) = self
            .upper_side(touch)
            .filter(|_| layers > 0 && *burdens > 0)
        else {
            return Vec2::ZERO;
        };
        let upper = self.body_at(touch.key.body_indices()[side]);
        if !upper.is_dynamic() {
            return Vec2::ZERO;
        }
        *burdens -= 1;
        let (mut burden, mut supports) =
            (self.gravity() * (upper.mass() * upper.gravity_scale()), 0.0);
        for other in self.touches(upper.index) {
            let own = other.key.side_of(upper.index);
            if other.load.is_none() && self.upper_side(&other) == Some(own) {
                supports += 1.0;
            } else {
                burden += self.force_on_b(&other, layers - 1, burdens) * [-1.0, 1.0][own];
            }
        }
        burden * ([1.0, -1.0][side] / max(supports, 1.0))
    }
}
