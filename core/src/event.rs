//! News about pairs of shapes.

use crate::{BodyId, ShapeId, Vec2};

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

fn other_of<Id: PartialEq>([first, second]: [Id; 2], own: Id) -> Option<Id> {
    if first == own {
        Some(second)
    } else {
        (second == own).then_some(first)
    }
}
