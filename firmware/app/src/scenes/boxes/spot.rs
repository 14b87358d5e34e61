//! Where a dropped box appears.

use tumblebox::{Geometry, Rotation, Vec2, World};

use super::ROOM;

/// The height of a new box's centre when nothing is in the way, in metres.
const DROP_HEIGHT: f32 = 2.3;
/// How far above an obstacle counts as clear of it, in metres: enough to outweigh rounding.
const HAIR: f32 = 1e-4;

/// A square, by half its side and its turn.
#[derive(Clone, Copy)]
pub struct Square {
    pub half: f32,
    pub rotation: Rotation,
}

impl Square {
    /// How far it extends from its centre along a unit `axis`.
    fn reach(self, axis: Vec2) -> f32 {
        let along = self.rotation.unrotate(axis);
        self.half * (along.x.abs() + along.y.abs())
    }
}

/// The lowest place, from the drop height up, at which `square` overlaps nothing. It is above `x`,
/// or the nearest x that clears the walls.
pub fn lowest_free(world: &World, square: Square, x: f32) -> Option<Vec2> {
    let reach = square.reach(Vec2::X) + HAIR;
    let mut spot = Vec2::new(x.clamp(ROOM.min.x + reach, ROOM.max.x - reach), DROP_HEIGHT);
    while spot.y + reach <= ROOM.max.y {
        let tried = spot.y;
        for (center, other) in boxes(world) {
            if let Some(rise) = rise_to_clear(square, other, spot - center) {
                spot.y += rise + HAIR;
            }
        }
        if spot.y == tried {
            return Some(spot);
        }
    }
    None
}

fn boxes<'w>(world: &'w World) -> impl Iterator<Item = (Vec2, Square)> + 'w {
    world.shapes().filter_map(|shape| {
        let body = shape.body();
        let Geometry::Rectangle { size, .. } = shape.geometry() else {
            return None;
        };
        let (half, rotation) = (0.5 * size.x, body.rotation());
        body.is_dynamic()
            .then(|| (body.position(), Square { half, rotation }))
    })
}

/// If `square`, at `offset` from `other`, overlaps it: how far it must rise not to.
///
/// Two squares are apart once any of their four axes separates them, so the answer is the least
/// rise that any axis asks for.
fn rise_to_clear(square: Square, other: Square, offset: Vec2) -> Option<f32> {
    let halves = square.half + other.half;
    if offset.length_squared() >= 2.0 * halves * halves {
        return None;
    }
    let mut least = f32::MAX;
    for rotation in [square.rotation, other.rotation] {
        for axis in [rotation.x_axis(), rotation.y_axis()] {
            let upward = if axis.y < 0.0 { -axis } else { axis };
            let (needed, apart) = (square.reach(axis) + other.reach(axis), offset.dot(upward));
            if apart.abs() >= needed {
                return None;
            }
            if needed - apart < least * upward.y {
                least = (needed - apart) / upward.y;
            }
        }
    }
    Some(least)
}
