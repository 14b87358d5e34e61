//! Rapier, with its default integration parameters.

use bench_common::command::{Body, BodyKind, Hinge, Outline, Setup, Shape, TICK, Vector};
use bench_common::engine::Engine;
use bench_common::record::{Activity, Failure, Pose};
use rapier2d::prelude::{
    ColliderBuilder, PhysicsWorld, RevoluteJointBuilder, RigidBodyBuilder, RigidBodyHandle,
};

use crate::heap;

pub struct Rapier {
    world: PhysicsWorld,
    setup: Setup,
}

pub fn create(setup: &Setup, memory: &'static mut [u8]) -> Result<Rapier, Failure> {
    heap::start(memory);
    let mut world = PhysicsWorld::new();
    world.gravity = [0.0, -setup.gravity].into();
    world.integration_parameters.dt = TICK;
    Ok(Rapier {
        world,
        setup: *setup,
    })
}

impl Rapier {
    fn collider(&self, shape: &Shape, mass: f32) -> ColliderBuilder {
        let [x, y] = shape.extent;
        let outline = match shape.outline {
            Outline::Rectangle => ColliderBuilder::cuboid(x, y),
            Outline::Circle => ColliderBuilder::ball(shape.radius),
            Outline::Capsule => ColliderBuilder::capsule_from_endpoints(
                [-x, -y].into(),
                [x, y].into(),
                shape.radius,
            ),
        };
        outline
            .mass(mass)
            .translation(shape.center.into())
            .friction(self.setup.material.friction)
            .restitution(self.setup.material.restitution)
    }
}

impl Engine for Rapier {
    type Id = RigidBodyHandle;

    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<RigidBodyHandle, Failure> {
        let builder = match body.kind {
            BodyKind::Fixed => RigidBodyBuilder::fixed(),
            BodyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            BodyKind::Dynamic => RigidBodyBuilder::dynamic(),
        };
        let placed = builder
            .translation(body.position.into())
            .rotation(body.angle);
        let moving = placed.linvel(body.velocity.into()).angvel(body.spin);
        let collider = self.collider(shape, body.mass);
        Ok(self
            .world
            .insert(moving.can_sleep(self.setup.sleep), collider)
            .0)
    }

    fn add_shape(&mut self, body: RigidBodyHandle, shape: &Shape) -> Result<(), Failure> {
        // With mass, it would move the point that a kinematic body turns about.
        self.world
            .insert_collider(self.collider(shape, 0.0), Some(body));
        Ok(())
    }

    fn add_hinge(&mut self, bodies: [RigidBodyHandle; 2], hinge: &Hinge) -> Result<(), Failure> {
        let [first, second] = bodies.map(|body| {
            self.world.bodies[body]
                .position()
                .inverse_transform_point(hinge.pin.into())
        });
        let free = RevoluteJointBuilder::new()
            .local_anchor1(first)
            .local_anchor2(second)
            .contacts_enabled(false);
        let joint = hinge.limits.map_or(free, |limits| free.limits(limits));
        self.world.insert_impulse_joint(bodies[0], bodies[1], joint);
        Ok(())
    }

    fn set_gravity(&mut self, gravity: Vector) -> Result<(), Failure> {
        self.world.gravity = gravity.into();
        Ok(())
    }

    fn set_velocity(&mut self, body: RigidBodyHandle, velocity: Vector) -> Result<(), Failure> {
        self.world.bodies[body].set_linvel(velocity.into(), true);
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
