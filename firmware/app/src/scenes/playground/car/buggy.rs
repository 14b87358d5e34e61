//! A chassis on two sprung, driven wheels.

use tumblebox::{Body, BodyId, Error, Joint, JointId, Shape, Vec2, World};

/// In metres.
pub const WHEEL_RADIUS: f32 = 0.36;
/// The hull and the cabin, in the chassis's frame.
pub const HULL: [Vec2; 6] = [
    Vec2::new(-1.15, -0.15),
    Vec2::new(1.1, -0.15),
    Vec2::new(1.25, 0.0),
    Vec2::new(1.15, 0.15),
    Vec2::new(0.5, 0.27),
    Vec2::new(-1.15, 0.27),
];
pub const CABIN: [Vec2; 4] = [
    Vec2::new(-0.85, 0.25),
    Vec2::new(0.5, 0.25),
    Vec2::new(0.1, 0.7),
    Vec2::new(-0.65, 0.7),
];
/// Where the wheels hang when their springs are slack.
const AXLES: [Vec2; 2] = [Vec2::new(-0.8, -0.5), Vec2::new(0.8, -0.5)];
/// How far a wheel may drop and rise, in metres.
const TRAVEL: [f32; 2] = [-0.08, 0.28];
/// In kg.
const CHASSIS_MASS: f32 = 80.0;
const WHEEL_MASS: f32 = 8.0;

pub struct Buggy {
    pub chassis: BodyId,
    pub axles: [JointId; 2],
}

impl Buggy {
    /// Adds it just above a point of the ground. Its suspension is yet to be tuned.
    pub fn new(world: &mut World, ground: Vec2) -> Result<Self, Error> {
        let at = ground + Vec2::Y * (WHEEL_RADIUS - AXLES[0].y);
        // A low centre of mass keeps it from rearing up.
        let body = Body::dynamic()
            .at(at)
            .mass(CHASSIS_MASS)
            .center_of_mass((0.1, -0.2));
        let body = body.inertia(0.7 * CHASSIS_MASS).angular_damping(1.5);
        let chassis = world.add_body(body, &[Shape::polygon(&HULL), Shape::polygon(&CABIN)])?;
        let [rear, front] = AXLES.map(|axle| {
            let tyre = Shape::circle(WHEEL_RADIUS).friction(1.2);
            let wheel = Body::dynamic().at(at + axle).mass(WHEEL_MASS);
            let wheel = world.add_body(wheel, &[tyre])?;
            let joint = Joint::wheel(chassis, wheel, at + axle, Vec2::Y);
            world.add_joint(joint.limits(TRAVEL[0], TRAVEL[1]))
        });
        Ok(Self {
            chassis,
            axles: [rear?, front?],
        })
    }

    pub fn remove(&self, world: &mut World) -> Result<(), Error> {
        for axle in self.axles {
            world.remove_body(world.joint(axle)?.bodies()[1])?;
        }
        world.remove_body(self.chassis)
    }

    pub fn tune(&self, world: &mut World, stiffness: f32, damping: f32) -> Result<(), Error> {
        (self.axles.iter())
            .try_for_each(|&axle| world.joint_mut(axle)?.set_stiffness(stiffness, damping))
    }

    /// Runs both motors towards a road `speed` in m/s, each with up to `torque` N m.
    pub fn drive(&self, world: &mut World, speed: f32, torque: f32) -> Result<(), Error> {
        let spin = -speed / WHEEL_RADIUS;
        (self.axles.iter()).try_for_each(|&axle| world.joint_mut(axle)?.set_motor(spin, torque))
    }
}
