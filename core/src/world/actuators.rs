//! Thrusters, and springs to world points.

use super::World;
use crate::arena::Record;
use crate::error::{in_range, vector_within};
use crate::handle::Handle;
use crate::limits::{MAX_DISTANCE, MAX_FORCE, MAX_SIZE};
use crate::math::Vec2;
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::Actuator;
use crate::{BodyId, Error, SpringId, ThrusterId};

/// A thruster, as [`World::thruster`] reads it. Points and forces are in its body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Thruster {
    /// The body that it is fixed to.
    pub body: BodyId,
    /// Where it pushes.
    pub point: Vec2,
    /// Its full force, in newtons.
    pub force: Vec2,
    /// The share of that which it gives.
    pub throttle: f32,
}

/// A spring to a world point, as [`World::spring`] reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Spring {
    /// The body that it pulls at.
    pub body: BodyId,
    /// Where, in that body's frame.
    pub point: Vec2,
    /// Its other end, in the world.
    pub anchor: Vec2,
    /// In N/m.
    pub stiffness: f32,
}

impl World<'_> {
    /// The thruster that `id` names.
    pub fn thruster(&self, id: ThrusterId) -> Result<Thruster, Error> {
        let record = self.arena.all::<Actuator>()[self.find_actuator(id.0, Actuator::THRUSTER)?];
        Ok(Thruster {
            body: self.body_at(record.body.into()).id(),
            point: record.point,
            force: record.vector,
            throttle: record.strength,
        })
    }

    /// The spring that `id` names.
    pub fn spring(&self, id: SpringId) -> Result<Spring, Error> {
        let record = self.arena.all::<Actuator>()[self.find_actuator(id.0, Actuator::SPRING)?];
        Ok(Spring {
            body: self.body_at(record.body.into()).id(),
            point: record.point,
            anchor: record.vector,
            stiffness: record.strength,
        })
    }

    /// Fixes a thruster to a dynamic body. Its `point` and its full `force`, in newtons, are in the
    /// body's frame and turn with it. It starts switched off.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let rocket = world.add_body(Body::dynamic().mass(1.0), &[Shape::rectangle(0.2, 1.0)])?;
    /// let engine = world.add_thruster(rocket, (0.0, -0.5), (0.0, 15.0))?;
    /// world.set_throttle(engine, 1.0)?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.body(rocket)?.velocity().y > 0.0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn add_thruster(
        &mut self,
        body: BodyId,
        point: impl Into<Vec2>,
        force: impl Into<Vec2>,
    ) -> Result<ThrusterId, Error> {
        let force = vector_within("force", force.into(), MAX_FORCE)?;
        self.add_actuator(body, Actuator::THRUSTER, point.into(), force, 0.0)
            .map(ThrusterId)
    }

    /// Sets the share of its force that a thruster gives, from 0 to 1.
    pub fn set_throttle(&mut self, thruster: ThrusterId, throttle: f32) -> Result<(), Error> {
        in_range("throttle", throttle, 0.0, 1.0)?;
        let index = self.find_actuator(thruster.0, Actuator::THRUSTER)?;
        let actuator = &mut self.arena.all_mut::<Actuator>()[index];
        if throttle != core::mem::replace(&mut actuator.strength, throttle) {
            self.wake_body_of(index);
        }
        Ok(())
    }

    /// Takes a thruster off its body.
    pub fn remove_thruster(&mut self, thruster: ThrusterId) -> Result<(), Error> {
        self.remove_actuator(thruster.0, Actuator::THRUSTER)
    }

    /// Ties `point`, in a dynamic body's frame, to `anchor` in the world. The spring has no length
    /// at rest, and pulls with `stiffness` newtons for each metre.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let bob = world.add_body(Body::dynamic().mass(1.0), &[Shape::square(0.2)])?;
    /// let spring = world.add_spring(bob, (0.0, 0.0), (0.0, 1.0), 20.0)?;
    /// world.move_spring(spring, (0.0, 2.0))?;
    /// assert_eq!(world.energy().spring, 40.0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn add_spring(
        &mut self,
        body: BodyId,
        point: impl Into<Vec2>,
        anchor: impl Into<Vec2>,
        stiffness: f32,
    ) -> Result<SpringId, Error> {
        let anchor = vector_within("anchor", anchor.into(), MAX_DISTANCE)?;
        in_range("stiffness", stiffness, 0.0, MAX_FORCE)?;
        self.add_actuator(body, Actuator::SPRING, point.into(), anchor, stiffness)
            .map(SpringId)
    }

    /// Moves the world end of a spring.
    pub fn move_spring(&mut self, spring: SpringId, anchor: impl Into<Vec2>) -> Result<(), Error> {
        let anchor = vector_within("anchor", anchor.into(), MAX_DISTANCE)?;
        let index = self.find_actuator(spring.0, Actuator::SPRING)?;
        let actuator = &mut self.arena.all_mut::<Actuator>()[index];
        if anchor != core::mem::replace(&mut actuator.vector, anchor) {
            self.wake_body_of(index);
        }
        Ok(())
    }

    /// Cuts a spring.
    pub fn remove_spring(&mut self, spring: SpringId) -> Result<(), Error> {
        self.remove_actuator(spring.0, Actuator::SPRING)
    }

    /// The energy in all springs, in joules.
    pub(super) fn spring_energy(&self) -> f32 {
        let actuators = self.arena.all::<Actuator>().iter();
        actuators
            .filter(|it| {
                it.kind == Actuator::SPRING && self.body_at(it.body.into()).record.is_dynamic()
            })
            .fold(0.0, |sum, spring| {
                let grip = self
                    .body_at(spring.body.into())
                    .pose()
                    .to_world(spring.point);
                sum + 0.5 * spring.strength * (spring.vector - grip).length_squared()
            })
    }

    fn add_actuator(
        &mut self,
        body: BodyId,
        kind: u16,
        point: Vec2,
        vector: Vec2,
        strength: f32,
    ) -> Result<Handle, Error> {
        vector_within("point", point, MAX_SIZE)?;
        let body = self.find::<BodyRecord>(body.0)?;
        self.arena.all::<BodyRecord>()[body].require_dynamic()?;
        self.make_room(Actuator::WORDS, 1)?;

        let (serial, index) = (self.new_serial(), self.arena.all::<Actuator>().len());
        self.push_actuator(Actuator {
            serial,
            body: body as u16,
            kind,
            point,
            vector,
            strength,
        });
        self.wake_body_of(index);
        Ok(Handle::new(serial, index))
    }

    /// Appends a thruster or a spring for which room has been made.
    pub(super) fn push_actuator(&mut self, actuator: Actuator) {
        self.arena.push(actuator);
        self.arena.all_mut::<BodyRecord>()[usize::from(actuator.body)].flags |= BodyFlags::DRIVEN;
        self.state.has_driven = true;
    }

    fn remove_actuator(&mut self, handle: Handle, kind: u16) -> Result<(), Error> {
        let index = self.find_actuator(handle, kind)?;
        self.wake_body_of(index);
        self.arena.remove::<Actuator>(index..index + 1);
        Ok(())
    }

    fn find_actuator(&self, handle: Handle, kind: u16) -> Result<usize, Error> {
        let index = self.find::<Actuator>(handle)?;
        if self.arena.all::<Actuator>()[index].kind == kind {
            Ok(index)
        } else {
            Err(Error::ForeignHandle)
        }
    }

    fn wake_body_of(&mut self, actuator: usize) {
        let body = self.arena.all::<Actuator>()[actuator].body;
        self.store().wake(body.into());
    }
}
