//! The description of a joint that is yet to be added.

use crate::joint::{JointKind, JointRecord};
use crate::limits::MAX_FORCE;
use crate::math::min;
use crate::solver::BodyRecord;
use crate::{BodyId, Error, Vec2};

/// The spring of a drag: brisk, with hardly any overshoot.
const DRAG_SPRING: Spring = Spring::Ringing {
    frequency: 5.0,
    damping_ratio: 0.7,
};
/// The hardest that a drag accelerates its body, in m/s²: about a hundred times its weight.
const DRAG_ACCELERATION: f32 = 1_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spring {
    Ringing { frequency: f32, damping_ratio: f32 },
    Stiff { stiffness: f32, damping: f32 },
}

/// Describes a joint for [`World::add_joint`](crate::World::add_joint), which checks the values.
///
/// Put the bodies where they belong first. Points and axes are given in the world, and the joint
/// takes the bodies' poses of that moment as angle zero and translation zero. To join a body to
/// the world, use any fixed body; it needs no shape.
///
/// | joint | [`limits`] | [`motor`] | [`spring`], [`stiffness`] | [`length`] | [`max_force`] |
/// | --- | --- | --- | --- | --- | --- |
/// | [`hinge`](Self::hinge) | angle | angle | angle | | |
/// | [`weld`](Self::weld) | | | angle | | |
/// | [`slider`](Self::slider) | travel | travel | travel | | |
/// | [`wheel`](Self::wheel) | travel | angle | travel | | |
/// | [`distance`](Self::distance) | length | | length | yes | |
/// | [`rope`](Self::rope) | | | | yes | |
/// | [`drag`](Self::drag) | | | yes | | yes |
///
/// Where the table says angle, read radians for metres, and newton metres for newtons.
///
/// [`limits`]: Self::limits
/// [`motor`]: Self::motor
/// [`spring`]: Self::spring
/// [`stiffness`]: Self::stiffness
/// [`length`]: Self::length
/// [`max_force`]: Self::max_force
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Joint {
    pub(super) kind: JointKind,
    pub(super) bodies: [BodyId; 2],
    points: [Vec2; 2],
    axis: Option<Vec2>,
    length: Option<f32>,
    spring: Option<Spring>,
    limits: Option<(f32, f32)>,
    motor: Option<(f32, f32)>,
    max_force: Option<f32>,
    collides: bool,
}

impl Joint {
    const fn new(kind: JointKind, bodies: [BodyId; 2], points: [Vec2; 2]) -> Self {
        Self {
            kind,
            bodies,
            points,
            axis: None,
            length: None,
            spring: None,
            limits: None,
            motor: None,
            max_force: None,
            collides: false,
        }
    }

    /// The bodies turn about `point`.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let post = world.add_body(Body::fixed(), &[])?;
    /// let trapdoor = world.add_body(Body::dynamic().at((0.5, 0.0)), &[Shape::rectangle(1.0, 0.1)])?;
    /// let hinge = world.add_joint(Joint::hinge(post, trapdoor, (0.0, 0.0)).limits(-1.0, 0.0))?;
    /// world.step(1.0)?;
    /// assert!((world.joint(hinge)?.angle() + 1.0).abs() < 0.01);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn hinge(first: BodyId, second: BodyId, point: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Hinge, [first, second], [point.into(); 2])
    }

    /// The bodies move as one. With a spring, they bend at `point`.
    ///
    /// For parts that never come apart, one body with several shapes is cheaper and stiffer.
    pub fn weld(first: BodyId, second: BodyId, point: impl Into<Vec2>) -> Self {
        Self::new(JointKind::Weld, [first, second], [point.into(); 2])
    }

    /// The second body's `point` slides along `axis`, which turns with the first body. Neither
    /// turns against the other.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, Vec2, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let shaft = world.add_body(Body::fixed(), &[])?;
    /// let lift = world.add_body(Body::dynamic().mass(10.0), &[Shape::rectangle(1.0, 0.1)])?;
    /// let rails = Joint::slider(shaft, lift, (0.0, 0.0), Vec2::Y);
    /// world.add_joint(rails.limits(0.0, 0.5).motor(1.0, 500.0))?;
    /// world.step(1.0)?;
    /// assert!((world.body(lift)?.position().y - 0.5).abs() < 0.001);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn slider(
        first: BodyId,
        second: BodyId,
        point: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self {
            axis: Some(axis.into()),
            ..Self::new(JointKind::Slider, [first, second], [point.into(); 2])
        }
    }

    /// The `wheel` turns about `axle`, which rides along `axis` of the `chassis`. The suspension is
    /// rigid until it is given a spring or limits.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, Vec2, World};
    /// # let mut buffer = [0; 4096];
    /// # let mut world = World::new(&mut buffer);
    /// # #[cfg(feature = "shapes")] {
    /// # world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(40.0, 1.0)])?;
    /// let chassis = Body::dynamic().at((0.0, 0.6)).mass(8.0);
    /// let chassis = world.add_body(chassis, &[Shape::rectangle(2.0, 0.3)])?;
    /// for axle in [(-0.8, 0.3), (0.8, 0.3)] {
    ///     let wheel = world.add_body(Body::dynamic().at(axle).mass(1.0), &[Shape::circle(0.3)])?;
    ///     let joint = Joint::wheel(chassis, wheel, axle, Vec2::Y).stiffness(600.0, 40.0);
    ///     world.add_joint(joint.motor(-10.0, 5.0))?; // Clockwise drives to the right.
    /// }
    /// world.step(1.0)?;
    /// assert!(world.body(chassis)?.velocity().x > 2.0);
    /// # }
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn wheel(
        chassis: BodyId,
        wheel: BodyId,
        axle: impl Into<Vec2>,
        axis: impl Into<Vec2>,
    ) -> Self {
        Self {
            kind: JointKind::Wheel,
            ..Self::slider(chassis, wheel, axle, axis)
        }
    }

    /// A weightless rod between a point of each body. It is rigid until it is given a spring or
    /// limits.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let ceiling = world.add_body(Body::fixed(), &[])?;
    /// let bob = world.add_body(Body::dynamic().at((0.0, -1.0)), &[Shape::square(0.2)])?;
    /// world.add_joint(Joint::distance(ceiling, bob, (0.0, 0.0), (0.0, -1.0)).spring(2.0, 0.0))?;
    /// world.step(0.5)?; // One period of 2 Hz.
    /// assert!((world.body(bob)?.position().y + 1.0).abs() < 0.001);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn distance(
        first: BodyId,
        second: BodyId,
        first_point: impl Into<Vec2>,
        second_point: impl Into<Vec2>,
    ) -> Self {
        let points = [first_point.into(), second_point.into()];
        Self::new(JointKind::Distance, [first, second], points)
            .length((points[1] - points[0]).length())
    }

    /// A weightless rope between a point of each body. It pulls when taut, and never pushes.
    pub fn rope(
        first: BodyId,
        second: BodyId,
        first_point: impl Into<Vec2>,
        second_point: impl Into<Vec2>,
    ) -> Self {
        Self {
            kind: JointKind::Rope,
            ..Self::distance(first, second, first_point, second_point)
        }
    }

    /// Grips a body at `point`, and pulls that towards a target, such as a pointer. The target
    /// starts at `point`. The body stays awake, and its swing is damped.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let parcel = world.add_body(Body::dynamic(), &[Shape::square(0.5)])?;
    /// let grip = world.add_joint(Joint::drag(parcel, (0.0, 0.0)))?;
    /// world.joint_mut(grip)?.set_target((2.0, 1.0))?;
    /// world.step(1.0)?;
    /// world.remove_joint(grip)?;
    /// assert!((world.body(parcel)?.position().x - 2.0).abs() < 0.001);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn drag(body: BodyId, point: impl Into<Vec2>) -> Self {
        Self {
            spring: Some(DRAG_SPRING),
            ..Self::new(JointKind::Drag, [body; 2], [point.into(); 2])
        }
    }

    /// Stops the joint at `lower` and `upper`, without a bounce.
    pub const fn limits(mut self, lower: f32, upper: f32) -> Self {
        self.limits = Some((lower, upper));
        self
    }

    /// Drives the second body at `speed` against the first, with a force or torque of at most
    /// `strength`. With a speed of zero it is a brake, or friction in the joint.
    pub const fn motor(mut self, speed: f32, strength: f32) -> Self {
        self.motor = Some((speed, strength));
        self
    }

    /// A spring that rings at `frequency` hertz with just these two bodies on it, as they are now.
    /// A `damping_ratio` of 0 rings for ever, and one of 1 settles without overshooting.
    ///
    /// Above about 40 Hz, with the default sub-step, it is too quick to follow and soon rings out.
    pub const fn spring(mut self, frequency: f32, damping_ratio: f32) -> Self {
        self.spring = Some(Spring::Ringing {
            frequency,
            damping_ratio,
        });
        self
    }

    /// A spring given outright instead: `stiffness` in N/m, and `damping` in N s/m.
    pub const fn stiffness(mut self, stiffness: f32, damping: f32) -> Self {
        self.spring = Some(Spring::Stiff { stiffness, damping });
        self
    }

    /// The length of a rod, a rope or a slack spring, if not the distance between its points.
    pub const fn length(mut self, length: f32) -> Self {
        self.length = Some(length);
        self
    }

    /// The hardest that a drag pulls, in newtons. The default is 1000 for each kilogram.
    pub const fn max_force(mut self, force: f32) -> Self {
        self.max_force = Some(force);
        self
    }

    /// Lets the two bodies collide with each other, which joined bodies otherwise do not.
    pub const fn collide(mut self) -> Self {
        self.collides = true;
        self
    }

    pub(super) fn to_record(
        self,
        bodies: [u16; 2],
        records: &[BodyRecord],
    ) -> Result<JointRecord, Error> {
        let mut record = JointRecord::new(self.kind, bodies, records, self.points)?;
        record.set_collides(self.collides);
        if let Some(axis) = self.axis {
            record.set_axis(records, axis)?;
        }
        if let Some(length) = self.length {
            record.set_length(length)?;
        }
        match self.spring {
            Some(Spring::Ringing {
                frequency,
                damping_ratio,
            }) => record.set_spring(records, frequency, damping_ratio)?,
            Some(Spring::Stiff { stiffness, damping }) => {
                record.set_stiffness(stiffness, damping)?;
            }
            None => {}
        }
        if let Some((lower, upper)) = self.limits {
            record.set_limits(lower, upper)?;
        }
        if let Some((speed, strength)) = self.motor {
            record.set_motor(speed, strength)?;
        }
        if let Some(force) = self.max_force {
            record.set_max_force(force)?;
        } else if self.kind == JointKind::Drag {
            let inverse_mass = records[usize::from(bodies[1])].motion.inverse_mass;
            record.set_max_force(min(DRAG_ACCELERATION / inverse_mass, MAX_FORCE))?;
        }
        Ok(record)
    }
}
