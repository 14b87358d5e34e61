//! Box2D or Chipmunk, through the functions of `peers/peer.h`.

use bench_common::command::{Body, Hinge, Material, Setup, Shape, TICK, Vector};
use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};

use crate::heap;

// SAFETY: the signatures are those of `peer.h`, and handles come only from `peer_add_body`.
unsafe extern "C" {
    safe fn peer_create(gravity: f32, sleep: bool);
    safe fn peer_add_body(body: &Body) -> u64;
    safe fn peer_add_shape(body: u64, shape: &Shape, material: &Material, mass: f32);
    safe fn peer_add_hinge(first: u64, second: u64, x: f32, y: f32, limits: Option<&[f32; 2]>);
    safe fn peer_set_gravity(x: f32, y: f32);
    safe fn peer_set_velocity(body: u64, x: f32, y: f32);
    safe fn peer_step(seconds: f32);
    safe fn peer_pose(body: u64, pose: &mut Pose);
    safe fn peer_awake() -> u32;
}

pub struct CPeer {
    material: Material,
}

pub fn create(setup: &Setup, memory: &'static mut [u8]) -> Result<CPeer, Failure> {
    heap::start(memory);
    peer_create(setup.gravity, setup.sleep);
    Ok(CPeer {
        material: setup.material,
    })
}

impl Engine for CPeer {
    type Id = u64;

    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<u64, Failure> {
        let id = peer_add_body(body);
        peer_add_shape(id, shape, &self.material, body.mass);
        Ok(id)
    }

    fn add_shape(&mut self, body: u64, shape: &Shape) -> Result<(), Failure> {
        peer_add_shape(body, shape, &self.material, 0.0);
        Ok(())
    }

    fn add_hinge(&mut self, [first, second]: [u64; 2], hinge: &Hinge) -> Result<(), Failure> {
        let [x, y] = hinge.pin;
        peer_add_hinge(first, second, x, y, hinge.limits.as_ref());
        Ok(())
    }

    fn set_gravity(&mut self, [x, y]: Vector) -> Result<(), Failure> {
        peer_set_gravity(x, y);
        Ok(())
    }

    fn set_velocity(&mut self, body: u64, [x, y]: Vector) -> Result<(), Failure> {
        peer_set_velocity(body, x, y);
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
