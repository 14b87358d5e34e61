//! No engine at all. The size of this program is taken off that of the others.

use core::hint::black_box;

use bench_common::command::{Body, Hinge, Setup, Shape, Vector};
use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};

pub struct NoEngine;

pub fn create(setup: &Setup, memory: &mut [u8]) -> Result<NoEngine, Failure> {
    black_box((setup, memory, Ok(NoEngine))).2
}

// `black_box` keeps the compiler from dropping the code that all programs share.
impl Engine for NoEngine {
    type Id = u32;

    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<u32, Failure> {
        black_box((body, shape, Ok(0))).2
    }

    fn add_shape(&mut self, body: u32, shape: &Shape) -> Result<(), Failure> {
        black_box((body, shape, Ok(()))).2
    }

    fn add_hinge(&mut self, bodies: [u32; 2], hinge: &Hinge) -> Result<(), Failure> {
        black_box((bodies, hinge, Ok(()))).2
    }

    fn set_gravity(&mut self, gravity: Vector) -> Result<(), Failure> {
        black_box((gravity, Ok(()))).1
    }

    fn set_velocity(&mut self, body: u32, velocity: Vector) -> Result<(), Failure> {
        black_box((body, velocity, Ok(()))).2
    }

    fn step(&mut self) {}

    fn pose(&self, _: u32) -> Pose {
        black_box(Pose::default())
    }

    fn activity(&self) -> Activity {
        black_box(Activity::default())
    }

    fn peak_memory(&self) -> usize {
        0
    }
}
