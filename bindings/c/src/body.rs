//! Making, destroying and reading bodies.

use core::mem::MaybeUninit;

use tumblebox::{Body, BodyKind};

use crate::error::{Fault, tbResult};
use crate::pointers::{List, given};
use crate::values::*;
use crate::world::{answer, create, tbWorld, with_world};

/// What moves a body: one of the TB_BODY constants.
pub type tbBodyKind = u32;
/// Nothing: floors and walls.
pub const TB_BODY_FIXED: tbBodyKind = 0;
/// Only the velocity that you give it: lifts, paddles and characters.
pub const TB_BODY_KINEMATIC: tbBodyKind = 1;
/// Forces, contacts and joints.
pub const TB_BODY_DYNAMIC: tbBodyKind = 2;
const KINDS: [BodyKind; 3] = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];

pub(crate) fn body_kind(kind: tbBodyKind) -> Result<BodyKind, Fault> {
    choice(kind, &KINDS, "tbBodyKind")
}

/// Describes a body. Begin with tbDefaultBodyDef.
#[repr(C)]
pub struct tbBodyDef {
    /// What moves it. The default is TB_BODY_FIXED.
    pub kind: tbBodyKind,
    /// Where its origin is, in metres.
    pub position: tbVec2,
    /// How it is turned, in radians.
    pub angle: f32,
    /// The velocity of its origin, in m/s. That of its centre of mass differs if it spins and its
    /// shapes put the centre elsewhere; to set that one, call tbBody_SetVelocity after adding them.
    pub origin_velocity: tbVec2,
    /// Its angular velocity, in rad/s.
    pub spin: f32,
    /// Its mass in kg. With zero, the default, it weighs what its shapes do.
    pub mass: f32,
    /// Its moment of inertia in kg m^2. With zero, the default, it has that of its shapes.
    pub inertia: f32,
    /// The rate at which it loses velocity, in 1/s.
    pub linear_damping: f32,
    /// The rate at which it loses spin, in 1/s.
    pub angular_damping: f32,
    /// How strongly gravity pulls at it: 1 is the default, 0 floats and -1 rises.
    pub gravity_scale: f32,
    /// A number of your own, to tell later what it stands for.
    pub tag: u32,
    /// Keeps anything from changing its spin.
    pub lock_rotation: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// A fixed body at the origin.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultBodyDef() -> tbBodyDef {
    tbBodyDef {
        kind: TB_BODY_FIXED,
        position: tbVec2::default(),
        angle: 0.0,
        origin_velocity: tbVec2::default(),
        spin: 0.0,
        mass: 0.0,
        inertia: 0.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        gravity_scale: 1.0,
        tag: 0,
        lock_rotation: false,
        reserved: tbReserved::DEFAULT,
    }
}

impl tbBodyDef {
    fn to_body(&self) -> Result<Body, Fault> {
        self.reserved.check("tbDefaultBodyDef")?;
        let body = match body_kind(self.kind)? {
            BodyKind::Fixed => Body::fixed(),
            BodyKind::Kinematic => Body::kinematic(),
            _ => Body::dynamic(),
        };
        Ok(body
            .at(self.position)
            .angle(self.angle)
            .velocity(self.origin_velocity)
            .spin(self.spin)
            .with(unless_zero(self.mass), Body::mass)
            .with(unless_zero(self.inertia), Body::inertia)
            .linear_damping(self.linear_damping)
            .angular_damping(self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .tag(self.tag)
            .when(self.lock_rotation, Body::lock_rotation))
    }
}

/// Adds a body, which has no shapes yet. `body` gets its id, or zero, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbCreateBody(
    world: Option<&tbWorld>,
    def: Option<&tbBodyDef>,
    body: Option<&mut MaybeUninit<tbBodyId>>,
) -> tbResult {
    create(world, body, |world| {
        Ok(world.add_body(given(def, "def")?.to_body()?, &[])?.into())
    })
}

/// Destroys a body with its shapes and joints, and wakes what it held up.
#[unsafe(no_mangle)]
pub extern "C" fn tbDestroyBody(world: Option<&tbWorld>, body: tbBodyId) -> tbResult {
    with_world(world, |world| Ok(world.remove_body(body.into())?))
}

/// All about a body, as it is now.
#[repr(C)]
pub struct tbBodyInfo {
    /// What moves it.
    pub kind: tbBodyKind,
    /// Where its origin is, in metres.
    pub position: tbVec2,
    /// How it is turned, in radians from -pi to pi.
    pub angle: f32,
    /// The cosine and the sine of that angle.
    pub x_axis: tbVec2,
    /// Where its centre of mass is, in the world.
    pub center_of_mass: tbVec2,
    /// The velocity of its centre of mass, in m/s.
    pub velocity: tbVec2,
    /// Its angular velocity, in rad/s.
    pub spin: f32,
    /// In kg; zero unless it is dynamic.
    pub mass: f32,
    /// About its centre of mass, in kg m^2; zero unless it is dynamic.
    pub inertia: f32,
    /// The rate at which it loses velocity, in 1/s.
    pub linear_damping: f32,
    /// The rate at which it loses spin, in 1/s.
    pub angular_damping: f32,
    /// How strongly gravity pulls at it.
    pub gravity_scale: f32,
    /// The number that you gave it.
    pub tag: u32,
    /// Whether its rotation is locked.
    pub is_rotation_locked: bool,
    /// Whether it takes part in the world.
    pub is_enabled: bool,
    /// Whether it is a dynamic body that has come to rest and is not being simulated.
    pub is_asleep: bool,
    /// Room for later fields.
    pub reserved: [u32; 4],
}

/// Reads all about a body.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_GetInfo(
    world: Option<&tbWorld>,
    body: tbBodyId,
    info: Option<&mut MaybeUninit<tbBodyInfo>>,
) -> tbResult {
    answer(world, (info, "info"), |world| {
        let body = world.body(body.into())?;
        Ok(tbBodyInfo {
            kind: number_of(body.kind(), &KINDS),
            position: body.position().into(),
            angle: body.angle(),
            x_axis: body.rotation().x_axis().into(),
            center_of_mass: body.center_of_mass().into(),
            velocity: body.velocity().into(),
            spin: body.spin(),
            mass: body.mass(),
            inertia: body.inertia(),
            linear_damping: body.linear_damping(),
            angular_damping: body.angular_damping(),
            gravity_scale: body.gravity_scale(),
            tag: body.tag(),
            is_rotation_locked: body.is_rotation_locked(),
            is_enabled: body.is_enabled(),
            is_asleep: body.is_asleep(),
            reserved: [0; 4],
        })
    })
}

/// Reads where a body's origin is, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_GetPosition(
    world: Option<&tbWorld>,
    body: tbBodyId,
    position: Option<&mut MaybeUninit<tbVec2>>,
) -> tbResult {
    answer(world, (position, "position"), |world| {
        Ok(world.body(body.into())?.position().into())
    })
}

/// Finds where a point of a body's own frame is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_GetWorldPoint(
    world: Option<&tbWorld>,
    body: tbBodyId,
    local_point: tbVec2,
    point: Option<&mut MaybeUninit<tbVec2>>,
) -> tbResult {
    answer(world, (point, "point"), |world| {
        Ok(world.body(body.into())?.pose().to_world(local_point).into())
    })
}

/// Lists a body's shapes, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbBody_GetShapes(
    world: Option<&tbWorld>,
    body: tbBodyId,
    shapes: *mut tbShapeId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(shapes, capacity, count) }?;
        list.fill(world.body(body.into())?.shape_ids().map(Into::into))
    })
}

/// A place where a body touches another. Two flat sides have one, at their centre of pressure.
#[repr(C)]
pub struct tbContact {
    /// The body's own shape.
    pub shape: tbShapeId,
    /// The body that it touches.
    pub other_body: tbBodyId,
    /// That body's shape.
    pub other_shape: tbShapeId,
    /// If either shape is a tile map: the cell at the point.
    pub cell: tbCell,
    /// Where they touch, in the world.
    pub point: tbVec2,
    /// The unit direction in which the body is pushed: up, on a floor.
    pub normal: tbVec2,
    /// The force on the body as the last tick ended, friction included, in newtons.
    pub force: tbVec2,
    /// What that force gives along the normal over a tick, in N s.
    pub impulse: f32,
    /// Whether the buffer had no room for the pair, so that the force is an estimate.
    pub is_estimate: bool,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

/// Lists what a body touches, asleep or awake. Sensors are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbBody_GetContacts(
    world: Option<&tbWorld>,
    body: tbBodyId,
    contacts: *mut tbContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(contacts, capacity, count) }?;
        list.fill(world.body(body.into())?.contacts().map(|found| tbContact {
            shape: found.shape.into(),
            other_body: found.other.into(),
            other_shape: found.other_shape.into(),
            cell: found.cell.into(),
            point: found.point.into(),
            normal: found.normal.into(),
            force: found.force.into(),
            impulse: found.impulse,
            is_estimate: found.is_estimate,
            reserved: [0; 2],
        }))
    })
}
