//! Sums and checks over the whole world.

use super::query::Runs;
use super::{BodyRef, World};
use crate::Energy;
use crate::geometry::collide_outlined;
use crate::math::{Vec2, max};
use crate::store::{ShapeFlags, ShapeRecord};

impl World<'_> {
    /// The energy of all dynamic bodies and springs. Here and in the momenta, disabled ones do not count.
    pub fn energy(&self) -> Energy {
        let mut sum = Energy::default();
        for energy in self.enabled_bodies().map(|body| body.energy()) {
            sum.potential += energy.potential;
            sum.translational += energy.translational;
            sum.rotational += energy.rotational;
        }
        #[cfg(feature = "forces")]
        {
            sum.spring = self.spring_energy();
        }
        #[cfg(feature = "joints")]
        for joint in self
            .joints()
            .filter(|joint| joint.has_spring() && joint.is_active())
        {
            sum.spring += joint.spring_energy();
        }
        sum
    }

    /// The linear momentum of all dynamic bodies, in kg m/s.
    pub fn momentum(&self) -> Vec2 {
        self.enabled_bodies()
            .fold(Vec2::ZERO, |sum, body| sum + body.velocity() * body.mass())
    }

    /// Their angular momentum about the origin, Iω + m **r** × **v**, in kg m²/s.
    pub fn angular_momentum(&self) -> f32 {
        self.enabled_bodies().fold(0.0, |sum, body| {
            let orbit = body.mass() * body.center_of_mass().cross(body.velocity());
            sum + body.inertia() * body.spin() + orbit
        })
    }

    /// How deeply the worst two solid shapes overlap, without their skins, in metres. It collides
    /// every close pair afresh, so it costs about as much as a tick.
    pub fn deepest_overlap(&self) -> f32 {
        let mut deepest = 0.0;
        let (scratch, shapes) = (&mut None, self.stored_shapes());
        for shape in self.shapes().filter(|it| it.body().record.is_dynamic()) {
            let placed = shape.record.placed(shapes.points, shape.body().pose());
            for other in self.parts_near(placed.bounds(), Runs::Whole) {
                if self.are_solid(shape.record, other) {
                    let other = shapes.placed(other, self.shape_at(other).body().pose(), scratch);
                    deepest = max(-collide_outlined(&placed, &other, 0.0, 0.0).gap, deepest);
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

    /// Whether the solver keeps a shape apart from another, or from a cell.
    fn are_solid(&self, shape: &ShapeRecord, other: usize) -> bool {
        let (shapes, passable) = (
            self.stored_shapes(),
            ShapeFlags::SENSOR | ShapeFlags::ONE_WAY,
        );
        let record = shapes.record(other);
        shape.body != record.body
            && shape.accepts(record)
            && !shape.is(passable)
            && !shapes.is(other, passable)
            && self.body_at(record.body.into()).is_enabled()
            && !self.are_joined([shape.body, record.body])
    }

    /// Whether a joint keeps two bodies from colliding.
    pub(super) fn are_joined(&self, bodies: [u16; 2]) -> bool {
        #[cfg(feature = "joints")]
        {
            let key = crate::store::JointKey::new(bodies);
            let mut joints = self.arena.all::<crate::joint::JointRecord>().iter();
            joints
                .any(|joint| !joint.collides() && crate::store::JointKey::new(joint.bodies) == key)
        }
        #[cfg(not(feature = "joints"))]
        {
            _ = bodies;
            false
        }
    }

    fn enabled_bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.bodies().filter(BodyRef::is_enabled)
    }
}
