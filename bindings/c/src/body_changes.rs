//! Changing and pushing bodies. Every change but the tag's wakes the body.

use tumblebox::{BodyMut, Error};

use crate::body::{body_kind, tbBodyKind};
use crate::error::tbResult;
use crate::values::{tbBodyId, tbVec2};
use crate::world::{tbWorld, with_world};

fn change(
    world: Option<&tbWorld>,
    body: tbBodyId,
    call: impl FnOnce(&mut BodyMut) -> Result<(), Error>,
) -> tbResult {
    with_world(world, |world| Ok(call(&mut world.body_mut(body.into())?)?))
}

/// Changes what moves a body. It keeps its shapes and joints.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetKind(
    world: Option<&tbWorld>,
    body: tbBodyId,
    kind: tbBodyKind,
) -> tbResult {
    with_world(world, |world| {
        Ok(world.body_mut(body.into())?.set_kind(body_kind(kind)?)?)
    })
}

/// Puts a body's origin at `position`, past whatever lies between. It keeps its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_Teleport(
    world: Option<&tbWorld>,
    body: tbBodyId,
    position: tbVec2,
    angle: f32,
) -> tbResult {
    change(world, body, |body| body.teleport(position, angle))
}

/// Sets the velocity of a body's centre of mass, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetVelocity(
    world: Option<&tbWorld>,
    body: tbBodyId,
    velocity: tbVec2,
) -> tbResult {
    change(world, body, |body| body.set_velocity(velocity))
}

/// Sets a body's angular velocity, in rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetSpin(world: Option<&tbWorld>, body: tbBodyId, spin: f32) -> tbResult {
    change(world, body, |body| body.set_spin(spin))
}

/// Sets a body's mass in kg. Its inertia changes in proportion.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetMass(world: Option<&tbWorld>, body: tbBodyId, mass: f32) -> tbResult {
    change(world, body, |body| body.set_mass(mass))
}

/// Sets a body's moment of inertia about its centre of mass, in kg m^2.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetInertia(
    world: Option<&tbWorld>,
    body: tbBodyId,
    inertia: f32,
) -> tbResult {
    change(world, body, |body| body.set_inertia(inertia))
}

/// Puts a body's centre of mass at a point of its own frame.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetCenterOfMass(
    world: Option<&tbWorld>,
    body: tbBodyId,
    local_point: tbVec2,
) -> tbResult {
    change(world, body, |body| body.set_center_of_mass(local_point))
}

/// Sets the rate at which a body loses velocity, in 1/s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetLinearDamping(
    world: Option<&tbWorld>,
    body: tbBodyId,
    rate: f32,
) -> tbResult {
    change(world, body, |body| body.set_linear_damping(rate))
}

/// Sets the rate at which a body loses spin, in 1/s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetAngularDamping(
    world: Option<&tbWorld>,
    body: tbBodyId,
    rate: f32,
) -> tbResult {
    change(world, body, |body| body.set_angular_damping(rate))
}

/// Sets how strongly gravity pulls at a body.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetGravityScale(
    world: Option<&tbWorld>,
    body: tbBodyId,
    scale: f32,
) -> tbResult {
    change(world, body, |body| body.set_gravity_scale(scale))
}

/// Keeps anything from changing a body's spin, or lets it turn freely again.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetRotationLocked(
    world: Option<&tbWorld>,
    body: tbBodyId,
    is_locked: bool,
) -> tbResult {
    change(world, body, |body| body.set_rotation_locked(is_locked))
}

/// Takes a body out of the world, or puts it back. While disabled it stays still, touches nothing
/// and is not found, but keeps its room and its id.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetEnabled(
    world: Option<&tbWorld>,
    body: tbBodyId,
    is_enabled: bool,
) -> tbResult {
    change(world, body, |body| {
        body.set_enabled(is_enabled);
        Ok(())
    })
}

/// Sets the number that tells you what a body stands for.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_SetTag(world: Option<&tbWorld>, body: tbBodyId, tag: u32) -> tbResult {
    change(world, body, |body| {
        body.set_tag(tag);
        Ok(())
    })
}

/// Wakes a body, and all that sleeps with it.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_Wake(world: Option<&tbWorld>, body: tbBodyId) -> tbResult {
    change(world, body, |body| {
        body.wake();
        Ok(())
    })
}

/// Pushes at a body's centre of mass throughout the next tick, in newtons.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyForce(
    world: Option<&tbWorld>,
    body: tbBodyId,
    force: tbVec2,
) -> tbResult {
    change(world, body, |body| body.apply_force(force))
}

/// Pushes a body at a world point throughout the next tick, in newtons.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyForceAt(
    world: Option<&tbWorld>,
    body: tbBodyId,
    force: tbVec2,
    point: tbVec2,
) -> tbResult {
    change(world, body, |body| body.apply_force_at(force, point))
}

/// Twists a body throughout the next tick, in N m.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyTorque(
    world: Option<&tbWorld>,
    body: tbBodyId,
    torque: f32,
) -> tbResult {
    change(world, body, |body| body.apply_torque(torque))
}

/// Strikes a body at its centre of mass, in N s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyImpulse(
    world: Option<&tbWorld>,
    body: tbBodyId,
    impulse: tbVec2,
) -> tbResult {
    change(world, body, |body| body.apply_impulse(impulse))
}

/// Strikes a body at a world point, in N s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyImpulseAt(
    world: Option<&tbWorld>,
    body: tbBodyId,
    impulse: tbVec2,
    point: tbVec2,
) -> tbResult {
    change(world, body, |body| body.apply_impulse_at(impulse, point))
}

/// Changes a body's angular momentum, in N m s.
#[unsafe(no_mangle)]
pub extern "C" fn tbBody_ApplyAngularImpulse(
    world: Option<&tbWorld>,
    body: tbBodyId,
    impulse: f32,
) -> tbResult {
    change(world, body, |body| body.apply_angular_impulse(impulse))
}
