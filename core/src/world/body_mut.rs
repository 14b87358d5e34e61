//! Changing a body.

use super::World;
#[cfg(feature = "forces")]
use crate::body::check_damping;
use crate::body::{
    FIXED_CANNOT_MOVE, check_center, check_gravity_scale, check_inertia, check_mass, check_pose,
    check_spin, check_velocity,
};
use crate::error::{vector_within, within};
use crate::limits::{MAX_DISTANCE, MAX_FORCE};
use crate::math::{Pose, Vec2};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Store, shape_ring};
use crate::{BodyId, BodyKind, Error};

/// A body in a world, to change. Every change but the tag's wakes it. Giving a kinematic body the
/// velocity that it already has is no change.
///
/// ```
/// # use tumblebox::{Body, Shape, World};
/// # let mut buffer = [0; 1024];
/// # let mut world = World::new(&mut buffer);
/// let puck = world.add_body(Body::dynamic().mass(2.0), &[Shape::square(0.5)])?;
/// world.body_mut(puck)?.apply_impulse((6.0, 0.0))?;
/// assert_eq!(world.body(puck)?.velocity().x, 3.0);
/// # Ok::<(), tumblebox::Error>(())
/// ```
pub struct BodyMut<'w> {
    store: Store<'w>,
    index: usize,
}

impl World<'_> {
    /// The body that `id` names, to change.
    pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>, Error> {
        let index = self.find::<BodyRecord>(id.0)?;
        Ok(BodyMut {
            store: self.store(),
            index,
        })
    }
}

impl BodyMut<'_> {
    /// Puts its origin at `position`, turned by `angle`, past whatever lies between. It keeps its
    /// velocity.
    pub fn teleport(&mut self, position: impl Into<Vec2>, angle: f32) -> Result<(), Error> {
        let position = position.into();
        check_pose(position, angle)?;
        self.store.disturb_around(self.index);
        let body = self.record();
        body.base = Pose::new(position, angle);
        body.base.position = body.base.to_world(body.local_center);
        body.motion.offset = Twist::ZERO;
        if body.kind() != BodyKind::Dynamic {
            body.load = Twist::ZERO;
        }
        self.store.bound_in_place(self.index);
        self.store.disturb_around(self.index);
        Ok(())
    }

    /// Sets the velocity of its centre of mass, in m/s.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let linear = check_velocity(velocity.into())?;
        let angular = self.record().motion.velocity.angular;
        self.set_twist(Twist::new(linear, angular))
    }

    /// Sets its angular velocity, in rad/s.
    pub fn set_spin(&mut self, spin: f32) -> Result<(), Error> {
        let linear = self.record().motion.velocity.linear;
        self.set_twist(Twist::new(linear, check_spin(spin)?))
    }

    /// Sets its mass in kg. Its inertia changes in proportion, and its velocity stays.
    pub fn set_mass(&mut self, mass: f32) -> Result<(), Error> {
        check_mass(mass)?;
        let body = self.dynamic()?;
        body.inertia *= mass / body.mass;
        body.mass = mass;
        body.flags |= BodyFlags::GIVEN_MASS;
        self.reweigh();
        Ok(())
    }

    /// Sets its moment of inertia about its centre of mass, in kg m². Its spin stays.
    pub fn set_inertia(&mut self, inertia: f32) -> Result<(), Error> {
        check_inertia(inertia)?;
        let body = self.dynamic()?;
        (body.inertia, body.flags) = (inertia, body.flags | BodyFlags::GIVEN_INERTIA);
        self.reweigh();
        Ok(())
    }

    /// Puts its centre of mass at a point of its own frame. No part of it moves or changes speed.
    pub fn set_center_of_mass(&mut self, center: impl Into<Vec2>) -> Result<(), Error> {
        let center = check_center(center.into())?;
        let body = self.dynamic()?;
        body.flags |= BodyFlags::GIVEN_CENTER;
        body.move_center(center);
        self.reweigh();
        Ok(())
    }

    /// Keeps anything from changing its spin, or lets it turn freely again.
    pub fn set_rotation_locked(&mut self, is_locked: bool) -> Result<(), Error> {
        self.dynamic()?
            .flags
            .set(BodyFlags::LOCKED_ROTATION, is_locked);
        self.reweigh();
        Ok(())
    }

    /// Changes what moves it. It keeps its shapes, joints and id, and its velocity unless it becomes
    /// fixed. A joint does nothing while neither of its bodies is dynamic.
    ///
    /// ```
    /// # use tumblebox::{Body, BodyKind, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let icicle = world.add_body(Body::fixed().at((0.0, 3.0)), &[Shape::rectangle(0.1, 0.6)])?;
    /// world.body_mut(icicle)?.set_kind(BodyKind::Dynamic)?;
    /// world.step(0.5)?;
    /// assert!(world.body(icicle)?.position().y < 2.0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<(), Error> {
        let (body, shapes) = (&self.store.bodies[self.index], self.store.shapes);
        if shape_ring(shapes.records, body.last_shape).any(|shape| shapes[shape].is_map()) {
            super::check_can_have_map(kind)?;
        }
        if kind != body.kind() {
            self.store.recast(self.index, kind, !body.is_disabled());
        }
        Ok(())
    }

    /// Takes it out of the world, or puts it back. While disabled it stays still, touches nothing, is
    /// neither found nor drawn, and its joints do nothing. It can still be read and changed, so a game
    /// can keep a pool of bodies and never run out of memory.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let shot = world.add_body(Body::dynamic(), &[Shape::square(0.1)])?;
    /// world.body_mut(shot)?.set_enabled(false);
    /// world.step(1.0)?;
    /// assert_eq!(world.body(shot)?.position().y, 0.0);
    ///
    /// let mut fired = world.body_mut(shot)?;
    /// fired.teleport((1.0, 2.0), 0.0)?;
    /// fired.set_velocity((20.0, 0.0))?;
    /// fired.set_enabled(true);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn set_enabled(&mut self, is_enabled: bool) {
        if is_enabled == self.record().is_disabled() {
            let kind = self.record().kind();
            self.store.recast(self.index, kind, is_enabled);
        }
    }

    /// Sets the rate at which it loses velocity, in 1/s.
    #[cfg(feature = "forces")]
    pub fn set_linear_damping(&mut self, rate: f32) -> Result<(), Error> {
        check_damping("linear_damping", rate)?;
        let body = self.dynamic()?;
        body.linear_damping = rate;
        body.flags |= BodyFlags::DRIVEN;
        self.store.state.has_driven = true;
        Ok(())
    }

    /// Sets the rate at which it loses spin, in 1/s.
    #[cfg(feature = "forces")]
    pub fn set_angular_damping(&mut self, rate: f32) -> Result<(), Error> {
        check_damping("angular_damping", rate)?;
        let body = self.dynamic()?;
        body.angular_damping = rate;
        body.flags |= BodyFlags::DRIVEN;
        self.store.state.has_driven = true;
        Ok(())
    }

    /// Sets how strongly gravity pulls at it.
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result<(), Error> {
        check_gravity_scale(scale)?;
        self.dynamic()?.gravity_scale = scale;
        Ok(())
    }

    /// Sets the number that tells you what it stands for.
    pub fn set_tag(&mut self, tag: u32) {
        self.record().tag = tag;
    }

    /// Wakes it, and all that sleeps with it.
    pub fn wake(&mut self) {
        self.store.wake(self.index);
    }

    /// Pushes at its centre of mass throughout the next tick, in newtons.
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<(), Error> {
        self.add_load(Twist::new(
            vector_within("force", force.into(), MAX_FORCE)?,
            0.0,
        ))
    }

    /// Pushes at a world point throughout the next tick, in newtons. The torque is that of the
    /// lever arm as it is now.
    pub fn apply_force_at(
        &mut self,
        force: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let load = self.acting_at("force", force.into(), point.into())?;
        self.add_load(load)
    }

    /// Twists it counter-clockwise throughout the next tick, in N m.
    pub fn apply_torque(&mut self, torque: f32) -> Result<(), Error> {
        self.add_load(Twist::new(Vec2::ZERO, within("torque", torque, MAX_FORCE)?))
    }

    /// Strikes it at its centre of mass, in N s. A velocity out of range is refused.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<(), Error> {
        self.strike(Twist::new(
            vector_within("impulse", impulse.into(), MAX_FORCE)?,
            0.0,
        ))
    }

    /// Strikes it at a world point, in N s.
    pub fn apply_impulse_at(
        &mut self,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let impulse = self.acting_at("impulse", impulse.into(), point.into())?;
        self.strike(impulse)
    }

    /// Changes its angular momentum, in N m s.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<(), Error> {
        self.strike(Twist::new(
            Vec2::ZERO,
            within("angular impulse", impulse, MAX_FORCE)?,
        ))
    }

    fn record(&mut self) -> &mut BodyRecord {
        &mut self.store.bodies[self.index]
    }

    fn reweigh(&mut self) {
        self.store.weigh(self.index);
        self.store.disturb(self.index);
    }

    /// Wakes the body for a change that only a dynamic one can take.
    fn dynamic(&mut self) -> Result<&mut BodyRecord, Error> {
        self.record().require_dynamic()?;
        self.wake();
        Ok(self.record())
    }

    fn set_twist(&mut self, velocity: Twist) -> Result<(), Error> {
        if self.record().kind() == BodyKind::Fixed {
            return Err(FIXED_CANNOT_MOVE);
        }
        let body = self.record();
        let old = core::mem::replace(&mut body.motion.velocity, velocity);
        body.kick();
        // A game steers its platforms in every tick, and what lies on a still one should sleep.
        if body.is_dynamic() || velocity != old {
            self.wake();
        }
        Ok(())
    }

    fn acting_at(&mut self, name: &'static str, vector: Vec2, point: Vec2) -> Result<Twist, Error> {
        vector_within(name, vector, MAX_FORCE)?;
        vector_within("point", point, 2.0 * MAX_DISTANCE)?;
        let body = self.record();
        let arm = point - body.base.position - body.motion.offset.linear;
        Ok(Twist::new(vector, arm.cross(vector)))
    }

    fn add_load(&mut self, load: Twist) -> Result<(), Error> {
        let body = self.dynamic()?;
        body.load += load;
        body.flags |= BodyFlags::LOADED;
        Ok(())
    }

    fn strike(&mut self, impulse: Twist) -> Result<(), Error> {
        let body = self.record();
        body.require_dynamic()?;
        let velocity = body.motion.velocity + body.motion.response(impulse.linear, impulse.angular);
        check_velocity(velocity.linear)?;
        check_spin(velocity.angular)?;
        self.set_twist(velocity)
    }
}
