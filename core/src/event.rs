//! News about pairs of shapes.

use crate::material::{check_friction, check_restitution};
use crate::{BodyId, Cell, Error, ShapeId, Vec2};

/// What happened to a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// The shapes began to touch, or one entered the other, a sensor.
    Begin,
    /// They parted, or one was removed. Each `Begin` is followed by exactly one `End`.
    End,
    /// They met faster than [`bounce_threshold`](crate::Settings::bounce_threshold), or one passed
    /// such a blow on to the other. One blow can take several hits, whose impulses add up to it.
    Hit,
}

/// News about two shapes, of which one is a sensor or asked for
/// [`events`](crate::Shape::events). See [`World::step_with_events`](crate::World::step_with_events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The two shapes. In an `End`, either may have been removed.
    pub shapes: [ShapeId; 2],
    /// Their bodies, in the same order.
    pub bodies: [BodyId; 2],
    /// The shapes' tags, even if one has been removed.
    pub shape_tags: [u32; 2],
    /// Likewise those of the bodies.
    pub body_tags: [u32; 2],
    /// If the first shape is a tile map, which no second one is: the cell at the point. A map begins
    /// and ends its touch as a whole, so an `End` has none.
    pub cell: Option<Cell>,
    /// Where they touch, in the world. Zero in an `End`.
    pub point: Vec2,
    /// The unit direction from the first shape to the second. Zero in an `End`.
    pub normal: Vec2,
    /// The impulse along the normal, in N s. Zero in an `End`, and for a sensor.
    pub impulse: f32,
    /// The speed at which they approached, in m/s. Zero in an `End`.
    pub speed: f32,
}

impl Event {
    /// The body that `body` met, if the event is about `body` at all.
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        other_of(self.bodies, body)
    }

    /// The shape that `shape` met, if the event is about `shape` at all.
    pub fn other_shape(&self, shape: ShapeId) -> Option<ShapeId> {
        other_of(self.shapes, shape)
    }
}

/// Two shapes that are about to touch, of which one is [`hooked`](crate::Shape::hooked). What the hook of
/// [`World::step_with_hook`](crate::World::step_with_hook) makes of it holds until they have parted.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Approach {
    /// The two shapes.
    pub shapes: [ShapeId; 2],
    /// Their bodies, in the same order.
    pub bodies: [BodyId; 2],
    /// The shapes' tags.
    pub shape_tags: [u32; 2],
    /// The bodies' tags.
    pub body_tags: [u32; 2],
    /// If the first shape is a tile map: its cell. The hook is asked about each.
    pub cell: Option<Cell>,
    /// Where they will touch, in the world.
    pub point: Vec2,
    /// The unit direction from the first shape to the second.
    pub normal: Vec2,
    /// The speed at which they approach, in m/s.
    pub speed: f32,
    friction: f32,
    restitution: f32,
    passes: bool,
}

impl Approach {
    pub(crate) fn new(news: &Event, friction: f32, restitution: f32) -> Self {
        Self {
            shapes: news.shapes,
            bodies: news.bodies,
            shape_tags: news.shape_tags,
            body_tags: news.body_tags,
            cell: news.cell,
            point: news.point,
            normal: news.normal,
            speed: news.speed,
            friction,
            restitution,
            passes: false,
        }
    }

    pub(crate) fn verdict(&self) -> Option<[f32; 2]> {
        (!self.passes).then_some([self.friction, self.restitution])
    }

    /// The body that `body` is about to meet, if it is one of the two.
    pub fn other(&self, body: BodyId) -> Option<BodyId> {
        other_of(self.bodies, body)
    }

    /// The shape that `shape` is about to meet, if it is one of the two.
    pub fn other_shape(&self, shape: ShapeId) -> Option<ShapeId> {
        other_of(self.shapes, shape)
    }

    /// Lets them pass through each other, with no event.
    pub fn let_pass(&mut self) {
        self.passes = true;
    }

    /// The pair's coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.friction
    }

    /// Replaces that.
    pub fn set_friction(&mut self, friction: f32) -> Result<(), Error> {
        self.friction = check_friction(friction)?;
        Ok(())
    }

    /// The pair's restitution.
    pub fn restitution(&self) -> f32 {
        self.restitution
    }

    /// Replaces that.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<(), Error> {
        self.restitution = check_restitution(restitution)?;
        Ok(())
    }
}

fn other_of<Id: PartialEq>([first, second]: [Id; 2], own: Id) -> Option<Id> {
    if first == own {
        Some(second)
    } else {
        (second == own).then_some(first)
    }
}
