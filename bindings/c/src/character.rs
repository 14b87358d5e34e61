//! The character mover.

use core::f32::consts::FRAC_PI_4;
use core::mem::MaybeUninit;

use tumblebox::{Character, Material, Surface};

use crate::error::tbResult;
use crate::pointers::given;
use crate::shape::tbMaterial;
use crate::values::*;
use crate::world::{answer, tbWorld};

/// How a kinematic body walks. Begin with tbDefaultCharacter. It holds only settings: all that
/// lasts from tick to tick is in the world.
#[repr(C)]
pub struct tbCharacter {
    /// The body. Its first shape that is no sensor is its figure; a capsule or a box suits best.
    pub body: tbBodyId,
    /// The way that its floors face. The default is +y.
    pub up: tbVec2,
    /// The steepest slope that is a floor, in radians. The default is 45 degrees.
    pub max_slope: f32,
    /// The highest ledge that it walks up and down, in metres. The default is 0.25.
    pub step_height: f32,
    /// The mass in kg with which it weighs on a floor. With zero, the default, that of its figure.
    pub mass: f32,
    /// The hardest that it pushes, in newtons. With -1, the default, its weight on Earth.
    pub push_force: f32,
    /// Whether one-way platforms let it fall through. One tick of this is enough to leave one.
    pub drop_through: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

const PUSH_WITH_WEIGHT: f32 = -1.0;

/// A character that walks on slopes of up to 45 degrees, and over steps of up to 0.25 m.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultCharacter(body: tbBodyId) -> tbCharacter {
    tbCharacter {
        body,
        up: tbVec2 { x: 0.0, y: 1.0 },
        max_slope: FRAC_PI_4,
        step_height: 0.25,
        mass: 0.0,
        push_force: PUSH_WITH_WEIGHT,
        drop_through: false,
        reserved: tbReserved::DEFAULT,
    }
}

/// A floor, a wall or a ceiling.
#[repr(C)]
pub struct tbSurface {
    /// Whether there is one. If not, the other fields mean nothing.
    pub is_met: bool,
    /// Its body.
    pub body: tbBodyId,
    /// Its shape.
    pub shape: tbShapeId,
    /// If that is a tile map: the cell.
    pub cell: tbCell,
    /// Where it was met, in the world.
    pub point: tbVec2,
    /// The unit direction out of it there.
    pub normal: tbVec2,
    /// What it is made of, for a game to make ice slippery.
    pub material: tbMaterial,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

impl From<Option<Surface>> for tbSurface {
    #[inline(never)]
    fn from(met: Option<Surface>) -> Self {
        Self {
            is_met: met.is_some(),
            body: met.map(|met| met.body.into()).unwrap_or_default(),
            shape: met.map(|met| met.shape.into()).unwrap_or_default(),
            cell: met.and_then(|met| met.cell).into(),
            point: met.map(|met| met.point.into()).unwrap_or_default(),
            normal: met.map(|met| met.normal.into()).unwrap_or_default(),
            material: met.map_or(Material::new(), |met| met.material).into(),
            reserved: [0; 2],
        }
    }
}

/// What a character met in a tick.
#[repr(C)]
pub struct tbMovement {
    /// The velocity that it was given, less what it lost to surfaces. Begin the next tick with it.
    pub velocity: tbVec2,
    /// What it stands on at the end.
    pub floor: tbSurface,
    /// What it ran into, or slides down because that is too steep.
    pub wall: tbSurface,
    /// What it struck from below.
    pub ceiling: tbSurface,
    /// Whether something has moved into it, and it has no room to give way.
    pub is_squeezed: bool,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Finds how far a character gets in a tick at `velocity`, and gives its body the velocity that
/// takes it there. Call this once before each step. Gravity and jumps are yours to add.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_MoveCharacter(
    world: Option<&tbWorld>,
    character: Option<&tbCharacter>,
    velocity: tbVec2,
    seconds: f32,
    movement: Option<&mut MaybeUninit<tbMovement>>,
) -> tbResult {
    answer(world, (movement, "movement"), |world| {
        let def = given(character, "character")?;
        def.reserved.check("tbDefaultCharacter")?;
        let push_force = (def.push_force != PUSH_WITH_WEIGHT).then_some(def.push_force);
        let character = Character::new(def.body.into())
            .up(def.up)
            .max_slope(def.max_slope)
            .step_height(def.step_height)
            .with(unless_zero(def.mass), Character::mass)
            .with(push_force, Character::push_force)
            .drop_through(def.drop_through);
        let moved = world.move_character(character, velocity, seconds)?;
        Ok(tbMovement {
            velocity: moved.velocity.into(),
            floor: moved.floor.into(),
            wall: moved.wall.into(),
            ceiling: moved.ceiling.into(),
            is_squeezed: moved.is_squeezed,
            reserved: [0; 4],
        })
    })
}
