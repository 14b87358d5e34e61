//! From a plan and the values of its settings to a world.

use tumblebox::{BodyId, BodyRef, Error, Pose, Shape, Vec2, World};

use super::{Body, BodyKind, Experiment, Joint, Link, MAX_POINTS, Outline, Pair};

/// What the engine refused, and why.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub part: Part,
    pub error: Error,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    World,
    Body(usize),
    Joint(usize),
}

impl Experiment<'_> {
    /// Builds the experiment in an empty world.
    pub fn build(&self, world: &mut World, settings: &[f32]) -> Result<(), Failure> {
        let of = |part| move |error| Failure { part, error };
        self.configure(world, settings).map_err(of(Part::World))?;
        for (index, body) in self.bodies.iter().enumerate() {
            let is_watched = self.impact == Some(index);
            (body.add_to(world, settings, is_watched)).map_err(of(Part::Body(index)))?;
        }
        for (index, joint) in self.joints.iter().enumerate() {
            (joint.add_to(world, settings)).map_err(of(Part::Joint(index)))?;
        }
        Ok(())
    }

    fn configure(&self, world: &mut World, settings: &[f32]) -> Result<(), Error> {
        let mut engine = match self.precise {
            true => tumblebox::Settings::precise(),
            false => tumblebox::Settings::fast(),
        };
        engine.sleep = self.sleep;
        engine.bounce_threshold = 0.0;
        if let Some(substep) = self.substep {
            engine.max_substep = substep.get(settings);
        }
        world.set_settings(engine)?;
        world.set_gravity((0.0, 0.0 - self.gravity.get(settings)))
    }
}

fn nth<'w>(world: &'w World, index: usize) -> Result<BodyRef<'w>, Error> {
    world.bodies().nth(index).ok_or(Error::StaleHandle)
}

impl Body<'_> {
    fn add_to(&self, world: &mut World, settings: &[f32], is_watched: bool) -> Result<(), Error> {
        let body = self.describe(world, settings)?;
        let Some(outline) = &self.outline else {
            return world.add_body(body, &[]).map(drop);
        };
        let mut points = [Vec2::ZERO; MAX_POINTS];
        let mut shape = (outline.shape(settings, &mut points))
            .friction(self.friction.get(settings))
            .restitution(self.restitution.get(settings))
            .rolling_resistance(self.rolling_resistance.get(settings))
            .surface_speed(self.surface_speed.get(settings));
        if !self.collides {
            shape = shape.mask(0);
        }
        if is_watched {
            shape = shape.events();
        }
        world.add_body(body, &[shape]).map(drop)
    }

    fn describe(&self, world: &World, settings: &[f32]) -> Result<tumblebox::Body, Error> {
        let (mut at, mut velocity) = (self.at.get(settings), self.velocity.get(settings));
        let mut angle = self.angle.get(settings);
        if let Some(index) = self.on {
            let frame = nth(world, index)?;
            at = frame.pose().to_world(at);
            angle += frame.angle();
            velocity = frame.rotation().rotate(velocity) + frame.velocity_at(at);
        }
        let moving = |body: tumblebox::Body| body.velocity(velocity).spin(self.spin.get(settings));
        let body = match self.kind {
            BodyKind::Fixed => tumblebox::Body::fixed(),
            BodyKind::Kinematic => moving(tumblebox::Body::kinematic()),
            _ => {
                let body = moving(tumblebox::Body::dynamic())
                    .mass(self.mass.get(settings))
                    .linear_damping(self.drag.get(settings))
                    .angular_damping(self.spin_drag.get(settings));
                (self.inertia).map_or(body, |inertia| body.inertia(inertia.get(settings)))
            }
        };
        Ok(body.at(at).angle(angle))
    }
}

impl Outline<'_> {
    /// The shape, whose points if it has any are put in `room`.
    fn shape<'p>(&self, settings: &[f32], room: &'p mut [Vec2; MAX_POINTS]) -> Shape<'p> {
        let placed = |points: &[Pair], room: &'p mut [Vec2]| -> &'p [Vec2] {
            for (place, point) in room.iter_mut().zip(points) {
                *place = point.get(settings);
            }
            &room[..points.len()]
        };
        match *self {
            Self::Rectangle(Pair(width, height)) => {
                Shape::rectangle(width.get(settings), height.get(settings))
            }
            Self::Circle(radius) => Shape::circle(radius.get(settings)),
            Self::Capsule(Pair(length, radius)) => {
                let end = Vec2::X * (0.5 * length.get(settings));
                Shape::capsule(-end, end, radius.get(settings))
            }
            Self::Polygon(points) => Shape::concave(placed(points, room)),
            Self::Chain(points) => match placed(points, room) {
                [around @ .., last] if around.len() > 2 && around[0] == *last => {
                    Shape::chain_loop(around)
                }
                open => Shape::chain(open),
            },
        }
    }
}

impl Joint<'_> {
    fn add_to(&self, world: &mut World, settings: &[f32]) -> Result<(), Error> {
        let mut joint = self.describe(world, settings)?;
        if let Some(length) = self.length {
            joint = joint.length(length.get(settings));
        }
        if let Some(Pair(stiffness, damping)) = self.spring {
            joint = joint.stiffness(stiffness.get(settings), damping.get(settings));
        }
        if let Some(Pair(lower, upper)) = self.limits {
            joint = joint.limits(lower.get(settings), upper.get(settings));
        }
        if let Some(Pair(speed, strength)) = self.motor {
            joint = joint.motor(speed.get(settings), strength.get(settings));
        }
        if self.collides {
            joint = joint.collide();
        }
        world.add_joint(joint).map(drop)
    }

    fn describe(&self, world: &World, settings: &[f32]) -> Result<tumblebox::Joint, Error> {
        let frame = match self.on {
            Some(index) => nth(world, index)?.pose(),
            None => Pose::IDENTITY,
        };
        let end = |index, point: Option<&Pair>| -> Result<(BodyId, Vec2), Error> {
            let body = nth(world, index)?;
            let given = point.map(|point| frame.to_world(point.get(settings)));
            Ok((body.id(), given.unwrap_or(body.position())))
        };
        let (first, start) = end(self.first, self.at.first())?;
        let (second, point) = end(self.second, self.at.last())?;
        let axis = frame.rotation.rotate(self.axis.get(settings));
        Ok(match self.link {
            Link::Distance => tumblebox::Joint::distance(first, second, start, point),
            Link::Rope => tumblebox::Joint::rope(first, second, start, point),
            Link::Hinge => tumblebox::Joint::hinge(first, second, point),
            Link::Weld => tumblebox::Joint::weld(first, second, point),
            Link::Slider => tumblebox::Joint::slider(first, second, point, axis),
            Link::Wheel => tumblebox::Joint::wheel(first, second, point, axis),
        })
    }
}
