//! The spring by which a block is pulled.

use tumblebox::{BodyId, Error, Pose, SpringId, Vec2, World};

use super::ROOM;
use super::block::HALF_SIZE;

/// How near a block the pointer must come down to take hold of it, in metres.
const GRAB_DISTANCE: f32 = 1.0;
/// How far beyond the walls the free end may go, in metres.
const OVERREACH: f32 = 3.0;

pub struct Spring {
    id: SpringId,
    pub body: BodyId,
    /// In the block's frame.
    pub grip: Vec2,
    /// The free end, in the world's frame.
    pub anchor: Vec2,
    pub held_by_pointer: bool,
}

impl Spring {
    /// Ties a slack spring to a block.
    pub fn tie(
        world: &mut World,
        body: BodyId,
        grip: Vec2,
        stiffness: f32,
        held_by_pointer: bool,
    ) -> Result<Self, Error> {
        let anchor = world.body(body)?.pose().to_world(grip);
        Ok(Self {
            id: world.add_spring(body, grip, anchor, stiffness)?,
            body,
            grip,
            anchor,
            held_by_pointer,
        })
    }

    pub fn set_stiffness(&mut self, world: &mut World, stiffness: f32) -> Result<(), Error> {
        world.remove_spring(self.id)?;
        self.id = world.add_spring(self.body, self.grip, self.anchor, stiffness)?;
        Ok(())
    }

    pub fn pull_to(&mut self, world: &mut World, target: Vec2) -> Result<(), Error> {
        let reach = ROOM.max + Vec2::new(OVERREACH, OVERREACH);
        self.anchor = nearest_within(reach, target);
        world.move_spring(self.id, self.anchor)
    }

    pub fn untie(self, world: &mut World) -> Result<(), Error> {
        world.remove_spring(self.id)
    }
}

/// The index of the block nearest to `pointer`, if it is near enough, and its nearest point.
pub fn grab(poses: impl Iterator<Item = Pose>, pointer: Vec2) -> Option<(usize, Vec2)> {
    let (mut nearest, mut least) = (None, GRAB_DISTANCE);
    for (index, pose) in poses.enumerate() {
        let local = pose.to_local(pointer);
        let grip = nearest_within(HALF_SIZE, local);
        let distance = (local - grip).length();
        if distance < least {
            (nearest, least) = (Some((index, grip)), distance);
        }
    }
    nearest
}

fn nearest_within(half: Vec2, point: Vec2) -> Vec2 {
    Vec2::new(
        point.x.clamp(-half.x, half.x),
        point.y.clamp(-half.y, half.y),
    )
}
