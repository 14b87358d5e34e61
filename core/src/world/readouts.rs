//! Sums and checks over the whole world.

use super::{ShapeRef, World};
use crate::Energy;
use crate::broad_phase::{Bounds, Proxy, Search};
use crate::geometry::collide;
use crate::math::{Vec2, max};
use crate::store::ShapeFlags;

impl World<'_> {
    /// The energy of all dynamic bodies and springs.
    pub fn energy(&self) -> Energy {
        let mut sum = Energy::default();
        for energy in self.bodies().map(|body| body.energy()) {
            sum.potential += energy.potential;
            sum.translational += energy.translational;
            sum.rotational += energy.rotational;
        }
        #[cfg(feature = "forces")]
        {
            sum.spring = self.spring_energy();
        }
        #[cfg(feature = "joints")]
        for joint in self.joints().filter(|joint| joint.has_spring()) {
            sum.spring += joint.spring_energy();
        }
        sum
    }

    /// The linear momentum of all dynamic bodies, in kg m/s.
    pub fn momentum(&self) -> Vec2 {
        self.bodies()
            .fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
    }

    /// Their angular momentum about the origin, Iω + m **r** × **v**, in kg m²/s.
    pub fn angular_momentum(&self) -> f32 {
        self.bodies().fold(0.0, |sum, body| {
            let orbit = body.mass() * body.center_of_mass().cross(body.velocity());
            sum + body.inertia() * body.spin() + orbit
        })
    }

    /// How deeply the worst two solid shapes overlap, without their skins, in metres. It collides
    /// every close pair afresh, so it costs about as much as a tick.
    pub fn deepest_overlap(&self) -> f32 {
        let mut deepest = 0.0;
        for shape in self.shapes().filter(|it| it.body().is_dynamic()) {
            let placed = shape.placed();
            for other in self.shapes_near(placed.bounds()) {
                if self.are_solid(shape, other) {
                    deepest = max(-collide(&placed, &other.placed(), 0.0, 0.0).gap, deepest);
                }
            }
        }
        deepest
    }

    /// A hash of every body's pose, velocity and sleep. Worlds that were given the same calls have
    /// the same hash, on every target.
    pub fn state_hash(&self) -> u64 {
        // FNV-1a, a word at a time, folded so that high bits reach the low ones.
        let mix = |hash: u64, word: u32| {
            let hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
            hash ^ (hash >> 32)
        };
        self.bodies().fold(0xcbf2_9ce4_8422_2325, |hash, body| {
            let pose: [u32; 4] = bytemuck::cast(body.pose());
            let velocity = [body.velocity().x, body.velocity().y, body.spin()].map(f32::to_bits);
            let words = pose
                .into_iter()
                .chain(velocity)
                .chain([body.is_asleep().into()]);
            words.fold(hash, mix)
        })
    }

    /// The shapes that may overlap `bounds`: all that do, and some close by.
    pub(super) fn shapes_near(&self, bounds: crate::Aabb) -> impl Iterator<Item = ShapeRef<'_>> {
        let proxies = self.arena.all::<Proxy>();
        let mut search = Search::new(&self.books.levels, proxies, Bounds::around(bounds));
        core::iter::from_fn(move || Some(self.shape_at(search.next(proxies)?)))
    }

    /// Whether the solver keeps two shapes apart.
    fn are_solid(&self, a: ShapeRef<'_>, b: ShapeRef<'_>) -> bool {
        let (a, b) = (a.record, b.record);
        #[cfg(feature = "joints")]
        if self
            .arena
            .all::<crate::joint::JointRecord>()
            .iter()
            .any(|joint| {
                !joint.collides()
                    && (joint.bodies == [a.body, b.body] || joint.bodies == [b.body, a.body])
            })
        {
            return false;
        }
        let passable = ShapeFlags::SENSOR | ShapeFlags::ONE_WAY;
        a.body != b.body && a.accepts(b) && !a.is(passable) && !b.is(passable)
    }
}
