//! What the benchmark asks of an engine.

use crate::command::{Body, Cast, Hinge, MapEdit, Shape, Vector};
use crate::record::{Activity, Failure, Pose};

/// A physics engine that has been given a scene's [`Setup`](crate::command::Setup).
pub trait Engine {
    /// The engine's own handle of a body.
    type Id: Copy;

    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<Self::Id, Failure>;
    fn add_shape(&mut self, body: Self::Id, shape: &Shape) -> Result<(), Failure>;
    fn add_hinge(&mut self, bodies: [Self::Id; 2], hinge: &Hinge) -> Result<(), Failure>;
    fn set_gravity(&mut self, gravity: Vector) -> Result<(), Failure>;
    fn set_velocity(&mut self, body: Self::Id, velocity: Vector) -> Result<(), Failure>;
    /// Advances by one tick.
    fn step(&mut self);
    fn pose(&self, body: Self::Id) -> Pose;
    /// What the last step did.
    fn activity(&self) -> Activity;
    /// The most bytes held so far, static data and Tumblebox's arena aside.
    fn peak_memory(&self) -> usize;

    /// Only a program built for games has this and what follows, so that they add to no engine's flash.
    fn cast(&self, _: &Cast) -> Result<(), Failure> {
        Err(Failure::Refused)
    }

    fn edit_map(&mut self, _: &MapEdit) -> Result<(), Failure> {
        Err(Failure::Refused)
    }

    fn walk(&mut self, _: Self::Id, _: Vector) -> Result<(), Failure> {
        Err(Failure::Refused)
    }
}
