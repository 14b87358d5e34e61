//! Turns commands into an engine's calls, in the same way for all engines.

use crate::command::{Body, Cast, Command, Hinge, Input, Shape};
use crate::engine::Engine;
use crate::record::{Failure, Pose};

/// The most bodies in any scene.
pub const MAX_BODIES: usize = 1024;
/// A scene that is to sleep gets a minute to do so.
const MAX_SETTLING_TICKS: usize = 3600;

pub struct Player<E: Engine> {
    pub engine: E,
    bodies: heapless::Vec<E::Id, MAX_BODIES>,
}

impl<E: Engine> Player<E> {
    pub fn new(engine: E) -> Self {
        Self {
            engine,
            bodies: heapless::Vec::new(),
        }
    }

    /// Never inlined, so that all of a step's stack lies in the part that the guest paints. Nor are
    /// the other commands inlined here, where their frames would count as the step's.
    #[inline(never)]
    pub fn play(&mut self, command: &Command) -> Result<(), Failure> {
        match command {
            Command::AddBody(body, shape) => self.add_body(body, shape),
            Command::AddShape(body, shape) => self.add_shape(*body, shape),
            Command::AddHinge(hinge) => self.add_hinge(hinge),
            Command::Settle => self.settle(),
            Command::Tick(input) => self.tick(input),
            Command::Cast(cast) => self.cast(cast),
            Command::Map(edit) => self.engine.edit_map(edit),
        }
    }

    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        self.bodies.iter().map(|&body| self.engine.pose(body))
    }

    #[inline(never)]
    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<(), Failure> {
        let id = self.engine.add_body(body, shape)?;
        self.bodies.push(id).map_err(|_| Failure::Refused)
    }

    #[inline(never)]
    fn add_shape(&mut self, body: usize, shape: &Shape) -> Result<(), Failure> {
        self.engine.add_shape(self.bodies[body], shape)
    }

    #[inline(never)]
    fn add_hinge(&mut self, hinge: &Hinge) -> Result<(), Failure> {
        let bodies = hinge.bodies.map(|body| self.bodies[body]);
        self.engine.add_hinge(bodies, hinge)
    }

    #[inline(never)]
    fn settle(&mut self) -> Result<(), Failure> {
        for _ in 0..MAX_SETTLING_TICKS {
            self.play(&Command::Tick(None))?;
            if self.engine.activity().awake == 0 {
                return Ok(());
            }
        }
        Err(Failure::NeverSleeps)
    }

    #[inline(never)]
    fn cast(&self, cast: &Cast) -> Result<(), Failure> {
        self.engine.cast(cast)
    }

    fn tick(&mut self, input: &Option<Input>) -> Result<(), Failure> {
        if let Some(input) = input {
            self.apply(input)?;
        }
        self.engine.step();
        Ok(())
    }

    #[inline(never)]
    fn apply(&mut self, input: &Input) -> Result<(), Failure> {
        match *input {
            Input::Gravity(gravity) => self.engine.set_gravity(gravity),
            Input::Velocity(body, velocity) => {
                self.engine.set_velocity(self.bodies[body], velocity)
            }
            Input::Walk(body, speeds) => self.engine.walk(self.bodies[body], speeds),
        }
    }
}
