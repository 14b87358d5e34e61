//! Rapier, with its default integration parameters.

use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};
use bench_common::scene::{FRICTION, GRAVITY, MASS, Piece, RESTITUTION, Scene, TICK};
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder, RigidBodyHandle, Vector,
};

use crate::heap;

pub struct Rapier {
    world: PhysicsWorld,
    sleep: bool,
}

pub fn create(scene: &Scene, memory: &'static mut [u8]) -> Result<Rapier, Failure> {
    heap::start(memory);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -GRAVITY);
    world.integration_parameters.dt = TICK;
    Ok(Rapier {
        world,
        sleep: scene.sleep,
    })
}

impl Engine for Rapier {
    type Body = RigidBodyHandle;

    fn add(&mut self, piece: &Piece) -> Result<RigidBodyHandle, Failure> {
        let body = match piece.fixed {
            true => RigidBodyBuilder::fixed(),
            false => RigidBodyBuilder::dynamic().can_sleep(self.sleep),
        };
        let body = body
            .translation(Vector::new(piece.x, piece.y))
            .rotation(piece.angle);
        let collider = match piece.is_circle() {
            true => ColliderBuilder::ball(piece.radius),
            false => ColliderBuilder::cuboid(0.5 * piece.width, 0.5 * piece.height),
        };
        let collider = collider
            .mass(MASS)
            .friction(FRICTION)
            .restitution(RESTITUTION);
        Ok(self.world.insert(body, collider).0)
    }

    fn hinge(&mut self, bodies: [RigidBodyHandle; 2], pin: [f32; 2]) -> Result<(), Failure> {
        let [first, second] = bodies.map(|body| {
            self.world.bodies[body]
                .position()
                .inverse_transform_point(pin.into())
        });
        let hinge = RevoluteJointBuilder::new()
            .local_anchor1(first)
            .local_anchor2(second);
        self.world
            .insert_impulse_joint(bodies[0], bodies[1], hinge.contacts_enabled(false));
        Ok(())
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn pose(&self, body: RigidBodyHandle) -> Pose {
        let body = &self.world.bodies[body];
        let (position, rotation) = (body.translation(), body.rotation());
        Pose {
            x: position.x,
            y: position.y,
            cos: rotation.cos(),
            sin: rotation.sin(),
        }
    }

    fn activity(&self) -> Activity {
        let bodies = self.world.rigid_bodies();
        let awake = bodies.filter(|(_, body)| body.is_dynamic() && !body.is_sleeping());
        Activity {
            awake: awake.count() as u32,
            ..Activity::default()
        }
    }

    fn peak_memory(&self) -> usize {
        heap::peak() + size_of::<PhysicsWorld>()
    }
}
