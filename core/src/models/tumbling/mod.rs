//! A free rigid body in three dimensions.

mod quat;
mod state;
mod tensor;
mod vec3;

pub use quat::Quat;
use state::State;
pub use tensor::InertiaTensor;
pub use vec3::Vec3;

use crate::Error;
use crate::error::in_range;
use crate::integrate::rk4;
use crate::limits::{
    MAX_DISTANCE, MAX_FORCE, MAX_MASS, MAX_SPEED, MAX_SPIN, MAX_STEP, MIN_MASS, MIN_STEP,
};
use crate::math::max;

/// The most that a body may turn in one Runge-Kutta step, in radians. This keeps the energy to
/// a ten-thousandth in a day of tumbling.
const MAX_TURN: f32 = 0.03;

/// What acts on the body during the next step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Load {
    force: Vec3,
    world_torque: Vec3,
    body_torque: Vec3,
}

/// A rigid body in space, whose primary quantity is its angular momentum L.
///
/// Only torque changes L. The angular velocity is derived from it at every stage of fourth-order
/// Runge-Kutta, ω = R I⁻¹ Rᵀ L, and turns the orientation, q' = ½ ω q. So a free body keeps its L
/// to the bit while its ω wanders. Nothing collides, and there is no gravity.
///
/// ```
/// use tumblebox::models::TumblingBody;
///
/// // Spun about its middle axis, a box flips over.
/// let mut body = TumblingBody::cuboid(1.0, (0.3, 0.2, 0.1))?;
/// body.set_body_spin((0.1, 6.0, 0.1))?;
/// let momentum = body.angular_momentum();
/// for _ in 0..240 {
///     body.step(1.0 / 60.0)?;
/// }
/// assert!(body.body_spin().y < -5.9);
/// assert_eq!(body.angular_momentum(), momentum);
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TumblingBody {
    mass: f32,
    inertia: InertiaTensor,
    state: State,
    /// What was too small to be added to the state so far. Carried on, it cannot pile up as error.
    remainder: State,
    load: Load,
}

impl TumblingBody {
    /// A body of `mass` kg, at rest and unturned, with its centre of mass at the origin.
    pub fn new(mass: f32, inertia: InertiaTensor) -> Result<Self, Error> {
        Ok(Self {
            mass: in_range("mass", mass, MIN_MASS, MAX_MASS)?,
            inertia,
            state: State::default(),
            remainder: State::ZERO,
            load: Load::default(),
        })
    }

    /// A solid box, whose edges along its x, y and z axes are `size` metres.
    pub fn cuboid(mass: f32, size: impl Into<Vec3>) -> Result<Self, Error> {
        Self::new(mass, InertiaTensor::cuboid(mass, size)?)
    }

    /// A copy that moves as if ω were conserved instead of L, and so never flips.
    ///
    /// That mistake is the truth for a ball, so the ghost is a ball with this body's orientation
    /// and angular velocity. Take a new one after a torque has changed the body's spin.
    #[must_use]
    pub fn ghost(&self) -> Self {
        let mut ghost = *self;
        ghost.remainder = State::ZERO;
        ghost.inertia = self.inertia.averaged();
        ghost.state.angular_momentum = ghost.inertia.momentum_of(self.spin());
        ghost
    }

    /// Advances by `step` seconds, in as many Runge-Kutta steps as the spin calls for.
    ///
    /// The forces and torques applied since the last step act throughout, and are then forgotten.
    /// If they would drive the body past the [limits](crate::limits) of speed or spin, they are
    /// forgotten too, but the body stays as it was and the error says which.
    pub fn step(&mut self, step: f32) -> Result<(), Error> {
        in_range("time step", step, MIN_STEP, MAX_STEP)?;
        let load = core::mem::take(&mut self.load);
        let pieces = (self.fastest_spin(&load, step)? * step / MAX_TURN) as u32 + 1;
        let piece = step / pieces as f32;
        for _ in 0..pieces {
            let rate = |change| self.rate(self.state + change, &load);
            let mut change = rk4(self.remainder, piece, rate);
            change.orientation = change
                .orientation
                .plus(self.orientation().length_correction());
            self.remainder = self.state.absorb(change);
        }
        Ok(())
    }

    /// Pushes the centre of mass with `force` newtons, in the world's frame, for the next step.
    pub fn apply_force(&mut self, force: impl Into<Vec3>) -> Result<(), Error> {
        self.load.force = self.load.force + force.into().within("force", MAX_FORCE)?;
        Ok(())
    }

    /// Pushes at a `point` of the world for the next step, which adds the torque r × F.
    pub fn apply_force_at(
        &mut self,
        force: impl Into<Vec3>,
        point: impl Into<Vec3>,
    ) -> Result<(), Error> {
        let force = force.into().within("force", MAX_FORCE)?;
        let arm = (point.into() - self.position()).within("lever arm", MAX_DISTANCE)?;
        self.apply_torque(arm.cross(force))?;
        self.apply_force(force)
    }

    /// Applies `torque` N m, fixed in the world's frame, for the next step.
    pub fn apply_torque(&mut self, torque: impl Into<Vec3>) -> Result<(), Error> {
        let torque = torque.into().within("torque", MAX_FORCE)?;
        self.load.world_torque = self.load.world_torque + torque;
        Ok(())
    }

    /// Applies `torque` N m that turns with the body, like a pair of thrusters, for the next step.
    pub fn apply_body_torque(&mut self, torque: impl Into<Vec3>) -> Result<(), Error> {
        let torque = torque.into().within("torque", MAX_FORCE)?;
        self.load.body_torque = self.load.body_torque + torque;
        Ok(())
    }

    /// In kg.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// About the centre of mass, in the body's frame.
    pub fn inertia(&self) -> InertiaTensor {
        self.inertia
    }

    /// Of the centre of mass, in metres.
    pub fn position(&self) -> Vec3 {
        self.state.position
    }

    /// Moves the centre of mass.
    pub fn set_position(&mut self, position: impl Into<Vec3>) -> Result<(), Error> {
        self.state.position = position.into().within("position", MAX_DISTANCE)?;
        self.remainder.position = Vec3::ZERO;
        Ok(())
    }

    /// Of the centre of mass, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.state.velocity
    }

    /// Sets the velocity of the centre of mass.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec3>) -> Result<(), Error> {
        self.state.velocity = velocity.into().within("velocity", MAX_SPEED)?;
        self.remainder.velocity = Vec3::ZERO;
        Ok(())
    }

    /// The turn from the body's frame to the world's.
    pub fn orientation(&self) -> Quat {
        self.state.orientation
    }

    /// Turns the body, and its motion with it: the [body spin](Self::body_spin) stays.
    pub fn set_orientation(&mut self, orientation: Quat) {
        self.state.angular_momentum = orientation.rotate(self.state.body_momentum());
        self.state.orientation = orientation;
    }

    /// L about the centre of mass, in the world's frame, in kg m²/s.
    pub fn angular_momentum(&self) -> Vec3 {
        self.state.angular_momentum
    }

    /// Sets L, in the world's frame.
    pub fn set_angular_momentum(&mut self, momentum: impl Into<Vec3>) -> Result<(), Error> {
        let momentum = momentum.into().within("angular momentum", f32::MAX)?;
        let spin = self.inertia.spin_of(self.orientation().unrotate(momentum));
        spin.within("spin", MAX_SPIN)?;
        self.state.angular_momentum = momentum;
        self.remainder.angular_momentum = Vec3::ZERO;
        Ok(())
    }

    /// ω in the world's frame, in rad/s.
    pub fn spin(&self) -> Vec3 {
        self.orientation().rotate(self.body_spin())
    }

    /// ω along the body's own axes, in rad/s.
    pub fn body_spin(&self) -> Vec3 {
        self.inertia.spin_of(self.state.body_momentum())
    }

    /// Sets L to what gives this ω along the body's own axes.
    pub fn set_body_spin(&mut self, spin: impl Into<Vec3>) -> Result<(), Error> {
        let spin = spin.into().within("spin", MAX_SPIN)?;
        self.state.angular_momentum = self.orientation().rotate(self.inertia.momentum_of(spin));
        self.remainder.angular_momentum = Vec3::ZERO;
        Ok(())
    }

    /// ½ ω · L, in joules.
    pub fn rotational_energy(&self) -> f32 {
        0.5 * self.body_spin().dot(self.state.body_momentum())
    }

    /// ½ m v², in joules.
    pub fn translational_energy(&self) -> f32 {
        0.5 * self.mass * self.velocity().dot(self.velocity())
    }

    fn rate(&self, state: State, load: &Load) -> State {
        // ½ ω q with ω in the world's frame is ½ q ω with ω in the body's, which saves a turn.
        let half_spin = Quat {
            vector: self.inertia.spin_of(state.body_momentum()) * 0.5,
            scalar: 0.0,
        };
        State {
            position: state.velocity,
            velocity: load.force * (1.0 / self.mass),
            orientation: state.orientation.times(half_spin),
            angular_momentum: load.world_torque + state.orientation.rotate(load.body_torque),
        }
    }

    /// A bound on the spin during the step, or an error if `load` drives the body out of range.
    fn fastest_spin(&self, load: &Load, step: f32) -> Result<f32, Error> {
        (self.velocity() + load.force * (step / self.mass)).within("velocity", MAX_SPEED)?;
        let torque = self.orientation().unrotate(load.world_torque) + load.body_torque;
        let before = self.state.body_momentum();
        let after = before + torque * step;
        let spin = self.inertia.spin_of(after);
        // Tumbling alone may pass the limit for a while, and braking is always allowed.
        if spin.dot(torque) > 0.0 || !spin.length().is_finite() {
            spin.within("spin", MAX_SPIN)?;
        }
        let [before, after] = [before, after].map(|momentum| self.inertia.spin_bound(momentum));
        Ok(max(before, after))
    }
}
