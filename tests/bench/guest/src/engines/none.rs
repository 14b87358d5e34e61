//! No engine at all. The size of this program is taken off that of the others.

use core::hint::black_box;

use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};
use bench_common::scene::{Piece, Scene};

pub struct NoEngine;

pub fn create(_: &Scene, _: &mut [u8]) -> Result<NoEngine, Failure> {
    Ok(NoEngine)
}

// `black_box` keeps the compiler from dropping the code that all programs share.
impl Engine for NoEngine {
    type Body = u32;

    fn add(&mut self, piece: &Piece) -> Result<u32, Failure> {
        black_box(piece);
        black_box(Ok(0))
    }

    fn hinge(&mut self, bodies: [u32; 2], pin: [f32; 2]) -> Result<(), Failure> {
        black_box((bodies, pin, Ok(()))).2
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
