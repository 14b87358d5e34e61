//! Moving the origin of the world.

use super::World;
use crate::error::vector_within;
use crate::limits::MAX_DISTANCE;
use crate::solver::{BodyFlags, BodyRecord};
use crate::{Error, Vec2};

impl World<'_> {
    /// Makes a point the new origin, by taking it off every position in the world. Nothing else changes,
    /// and nothing wakes. A game with an endless road does this now and then, and removes what it has
    /// left behind: it is refused if a body would end up out of range.
    ///
    /// Whole numbers of metres round least.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let car = world.add_body(Body::dynamic().at((1024.5, 0.0)), &[Shape::square(1.0)])?;
    /// world.shift_origin((1024.0, 0.0))?;
    /// assert_eq!(world.body(car)?.position().x, 0.5);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn shift_origin(&mut self, origin: impl Into<Vec2>) -> Result<(), Error> {
        let origin = vector_within("origin", origin.into(), MAX_DISTANCE)?;
        self.for_each_position(&mut |position| {
            // What is beyond the range already, as the origin of a body at the edge can be, may come closer.
            let limit = MAX_DISTANCE.max(position.x.abs()).max(position.y.abs());
            vector_within("position after the shift", position - origin, limit).map(drop)
        })?;

        #[cfg(feature = "joints")]
        for joint in self.arena.all_mut::<crate::joint::JointRecord>() {
            joint.shift_origin(origin);
        }
        #[cfg(feature = "forces")]
        for actuator in self.arena.all_mut::<crate::store::Actuator>() {
            if actuator.kind == crate::store::Actuator::SPRING {
                actuator.vector -= origin;
            }
        }
        let mut store = self.store();
        for index in 0..store.bodies.records.len() {
            if store.bodies[index].is(BodyFlags::ESCAPED) {
                store.wake(index);
            }
            let body: &mut BodyRecord = &mut store.bodies[index];
            body.base.position -= origin;
            if !body.is_fixed() {
                // Its new bounds may overlap others than the old did.
                (body.flags, body.room) = (body.flags | BodyFlags::UNLISTED, -1.0);
            }
            store.bound_in_place(index);
        }
        Ok(())
    }

    /// Visits all that is kept in the world's frame, until that fails.
    fn for_each_position(
        &self,
        visit: &mut dyn FnMut(Vec2) -> Result<(), Error>,
    ) -> Result<(), Error> {
        #[cfg(feature = "joints")]
        self.joints()
            .filter_map(|joint| joint.target())
            .try_for_each(&mut *visit)?;
        #[cfg(feature = "forces")]
        for actuator in self.arena.all::<crate::store::Actuator>() {
            if actuator.kind == crate::store::Actuator::SPRING {
                visit(actuator.vector)?;
            }
        }
        self.bodies().try_for_each(|body| visit(body.position()))
    }
}
