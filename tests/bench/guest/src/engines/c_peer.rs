//! Box2D or Chipmunk, through the functions of `peers/peer.h`.

use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};
use bench_common::scene::{FRICTION, GRAVITY, MASS, Piece, RESTITUTION, Scene, TICK};

use crate::heap;

// SAFETY: the signatures are those of `peer.h`, and handles come only from `peer_add`.
unsafe extern "C" {
    safe fn peer_create(gravity: f32, sleep: bool);
    safe fn peer_add(piece: &Piece, mass: f32, friction: f32, restitution: f32) -> u64;
    safe fn peer_hinge(first: u64, second: u64, x: f32, y: f32);
    safe fn peer_step(seconds: f32);
    safe fn peer_pose(body: u64, pose: &mut Pose);
    safe fn peer_awake() -> u32;
}

pub struct CPeer;

pub fn create(scene: &Scene, memory: &'static mut [u8]) -> Result<CPeer, Failure> {
    heap::start(memory);
    peer_create(GRAVITY, scene.sleep);
    Ok(CPeer)
}

impl Engine for CPeer {
    type Body = u64;

    fn add(&mut self, piece: &Piece) -> Result<u64, Failure> {
        Ok(peer_add(piece, MASS, FRICTION, RESTITUTION))
    }

    fn hinge(&mut self, [first, second]: [u64; 2], [x, y]: [f32; 2]) -> Result<(), Failure> {
        peer_hinge(first, second, x, y);
        Ok(())
    }

    fn step(&mut self) {
        peer_step(TICK);
    }

    fn pose(&self, body: u64) -> Pose {
        let mut pose = Pose::default();
        peer_pose(body, &mut pose);
        pose
    }

    fn activity(&self) -> Activity {
        Activity {
            awake: peer_awake(),
            ..Activity::default()
        }
    }

    fn peak_memory(&self) -> usize {
        heap::peak()
    }
}
