//! Joints.

use core::mem::MaybeUninit;

use tumblebox::{Error, Joint, JointKind, JointMut};

use crate::error::{Fault, tbResult};
use crate::pointers::{List, given};
use crate::values::*;
use crate::world::{answer, create, tbWorld, with_world};

/// What a joint does: one of the TB_JOINT constants.
pub type tbJointKind = u32;
/// The bodies turn about `anchor`. Its limits, motor and spring act on the angle.
pub const TB_JOINT_HINGE: tbJointKind = 0;
/// The bodies move as one. With a spring, they bend at `anchor`.
pub const TB_JOINT_WELD: tbJointKind = 1;
/// Body B's `anchor` slides along `axis`. Its limits, motor and spring act on the travel.
pub const TB_JOINT_SLIDER: tbJointKind = 2;
/// Body B turns about `anchor`, which rides along `axis`. Its motor acts on the angle, and its
/// limits and spring on the travel.
pub const TB_JOINT_WHEEL: tbJointKind = 3;
/// A rod from `anchor` to `anchorB`, rigid until it is given a spring or limits.
pub const TB_JOINT_DISTANCE: tbJointKind = 4;
/// A rope from `anchor` to `anchorB`, which pulls when taut.
pub const TB_JOINT_ROPE: tbJointKind = 5;
/// Grips body A at `anchor`, and pulls that towards a target. It has no body B.
pub const TB_JOINT_DRAG: tbJointKind = 6;
const KINDS: [JointKind; 7] = [
    JointKind::Hinge,
    JointKind::Weld,
    JointKind::Slider,
    JointKind::Wheel,
    JointKind::Distance,
    JointKind::Rope,
    JointKind::Drag,
];

/// Describes a joint. Begin with tbDefaultJointDef. Points and axes are in the world, and the
/// bodies' present poses are angle zero and travel zero. For an angle, read radians for metres and
/// N m for newtons. Limits, a motor, a spring or a length on a kind that has none is an error.
#[repr(C)]
pub struct tbJointDef {
    /// What it does.
    pub kind: tbJointKind,
    /// The first body. To join to the world, use any fixed body.
    pub body_a: tbBodyId,
    /// The second body.
    pub body_b: tbBodyId,
    /// Where it holds the bodies; for a distance joint or a rope, where it holds body A.
    pub anchor: tbVec2,
    /// Where a distance joint or a rope holds body B.
    pub anchor_b: tbVec2,
    /// The track of a slider or a wheel, which turns with body A. The default is up.
    pub axis: tbVec2,
    /// The length of a rod or a rope. With zero, the default, it is that between the anchors.
    pub length: f32,
    /// Its lower limit, with enableLimits.
    pub lower: f32,
    /// Its upper limit, with enableLimits.
    pub upper: f32,
    /// The speed at which its motor drives body B against body A.
    pub motor_speed: f32,
    /// The most force that its motor has. Zero, the default, is no motor.
    pub motor_strength: f32,
    /// Gives it a spring that rings at this frequency. Zero is none, or 5 Hz for a drag.
    pub hertz: f32,
    /// The damping of that spring: 0 rings for ever, and 1 settles without overshooting.
    pub damping_ratio: f32,
    /// The hardest that a drag pulls, in newtons. With zero, the default, 1000 for each kilogram.
    pub max_force: f32,
    /// Whether it stops at `lower` and `upper`.
    pub enable_limits: bool,
    /// Lets the two bodies collide with each other, which joined bodies otherwise do not.
    pub collide: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// A joint of some kind with no limits, motor or spring, which still needs its bodies and anchor.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultJointDef(kind: tbJointKind) -> tbJointDef {
    tbJointDef {
        kind,
        body_a: tbBodyId::default(),
        body_b: tbBodyId::default(),
        anchor: tbVec2::default(),
        anchor_b: tbVec2::default(),
        axis: tbVec2 { x: 0.0, y: 1.0 },
        length: 0.0,
        lower: 0.0,
        upper: 0.0,
        motor_speed: 0.0,
        motor_strength: 0.0,
        hertz: 0.0,
        damping_ratio: 0.0,
        max_force: 0.0,
        enable_limits: false,
        collide: false,
        reserved: tbReserved::DEFAULT,
    }
}

impl tbJointDef {
    fn to_joint(&self) -> Result<Joint, Fault> {
        self.reserved.check("tbDefaultJointDef")?;
        let (a, b) = (self.body_a.into(), self.body_b.into());
        let joint = match self.kind {
            TB_JOINT_HINGE => Joint::hinge(a, b, self.anchor),
            TB_JOINT_WELD => Joint::weld(a, b, self.anchor),
            TB_JOINT_SLIDER => Joint::slider(a, b, self.anchor, self.axis),
            TB_JOINT_WHEEL => Joint::wheel(a, b, self.anchor, self.axis),
            TB_JOINT_DISTANCE => Joint::distance(a, b, self.anchor, self.anchor_b),
            TB_JOINT_ROPE => Joint::rope(a, b, self.anchor, self.anchor_b),
            TB_JOINT_DRAG => Joint::drag(a, self.anchor),
            other => return Err(Fault::Enum("tbJointKind", other)),
        };
        Ok(joint
            .with(unless_zero(self.length), Joint::length)
            .with(unless_zero(self.max_force), Joint::max_force)
            .with(unless_zero(self.hertz), |joint, hertz| {
                joint.spring(hertz, self.damping_ratio)
            })
            .with(unless_zero(self.motor_strength), |joint, strength| {
                joint.motor(self.motor_speed, strength)
            })
            .when(self.enable_limits, |joint| {
                joint.limits(self.lower, self.upper)
            })
            .when(self.collide, Joint::collide))
    }
}

/// Joins two bodies, of which at least one is dynamic. `joint` gets its id, or zero, and may be
/// NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbCreateJoint(
    world: Option<&tbWorld>,
    def: Option<&tbJointDef>,
    joint: Option<&mut MaybeUninit<tbJointId>>,
) -> tbResult {
    create(world, joint, |world| {
        Ok(world.add_joint(given(def, "def")?.to_joint()?)?.into())
    })
}

/// Destroys a joint, and wakes its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn tbDestroyJoint(world: Option<&tbWorld>, joint: tbJointId) -> tbResult {
    with_world(world, |world| Ok(world.remove_joint(joint.into())?))
}

/// All about a joint, as it is now. For an angle, read radians for metres and N m for newtons.
#[repr(C)]
pub struct tbJointInfo {
    /// What it does.
    pub kind: tbJointKind,
    /// Bodies A and B. A drag has the same one twice.
    pub bodies: [tbBodyId; 2],
    /// Where it holds each, in the world. The first point of a drag is its target.
    pub anchors: [tbVec2; 2],
    /// How far B has turned against A since they were joined, in radians. Whole turns count.
    pub angle: f32,
    /// The travel of a slider or a wheel, or how far apart the anchors of any other are, in metres.
    pub translation: f32,
    /// The length that a distance joint or a rope was given, in metres.
    pub length: f32,
    /// The mean force on body B in the last tick, in newtons. Compare it with a limit to break it.
    pub reaction_force: tbVec2,
    /// Likewise the torque, in N m.
    pub reaction_torque: f32,
    /// The unit track of a slider or a wheel as it lies now, in the world. Zero for any other.
    pub axis: tbVec2,
    /// Its lower limit, with hasLimits; otherwise zero.
    pub lower: f32,
    /// Its upper limit, likewise.
    pub upper: f32,
    /// The speed of its motor. Zero if that is off.
    pub motor_speed: f32,
    /// The most force that its motor has. Zero if that is off.
    pub motor_strength: f32,
    /// That of its spring in N/m, even if it was given in hertz. Zero without one.
    pub stiffness: f32,
    /// That of its spring, in N s/m. Zero without one.
    pub damping: f32,
    /// The hardest that a drag pulls, in newtons. Zero for any other.
    pub max_force: f32,
    /// Whether it has limits. A rigid rod's are both its length, and a rigid wheel's both zero.
    pub has_limits: bool,
    /// Whether its bodies collide with each other.
    pub collide: bool,
    /// Whether it does its work, as it does unless a body is disabled or neither is dynamic.
    pub is_active: bool,
    /// Room for later fields.
    pub reserved: [u32; 8],
}

/// Reads all about a joint.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_GetInfo(
    world: Option<&tbWorld>,
    joint: tbJointId,
    info: Option<&mut MaybeUninit<tbJointInfo>>,
) -> tbResult {
    answer(world, (info, "info"), |world| {
        let joint = world.joint(joint.into())?;
        let (lower, upper) = joint.limits().unwrap_or_default();
        let (motor_speed, motor_strength) = joint.motor().unwrap_or_default();
        Ok(tbJointInfo {
            kind: number_of(joint.kind(), &KINDS),
            bodies: joint.bodies().map(Into::into),
            anchors: joint.anchors().map(Into::into),
            angle: joint.angle(),
            translation: joint.translation(),
            length: joint.length(),
            reaction_force: joint.reaction_force().into(),
            reaction_torque: joint.reaction_torque(),
            axis: joint.axis().unwrap_or_default().into(),
            lower,
            upper,
            motor_speed,
            motor_strength,
            stiffness: joint.stiffness(),
            damping: joint.damping(),
            max_force: joint.max_force().unwrap_or_default(),
            has_limits: joint.limits().is_some(),
            collide: joint.collides(),
            is_active: joint.is_active(),
            reserved: [0; 8],
        })
    })
}

fn change(
    world: Option<&tbWorld>,
    joint: tbJointId,
    call: impl FnOnce(&mut JointMut) -> Result<(), Error>,
) -> tbResult {
    with_world(world, |world| {
        Ok(call(&mut world.joint_mut(joint.into())?)?)
    })
}

/// Sets a joint's motor. A `strength` of zero switches it off.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_SetMotor(
    world: Option<&tbWorld>,
    joint: tbJointId,
    speed: f32,
    strength: f32,
) -> tbResult {
    change(world, joint, |joint| joint.set_motor(speed, strength))
}

/// Sets a joint's limits. One that is beyond them is moved back.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_SetLimits(
    world: Option<&tbWorld>,
    joint: tbJointId,
    lower: f32,
    upper: f32,
) -> tbResult {
    change(world, joint, |joint| joint.set_limits(lower, upper))
}

/// Takes a joint's limits away.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_ClearLimits(world: Option<&tbWorld>, joint: tbJointId) -> tbResult {
    change(world, joint, |joint| joint.clear_limits())
}

/// Sets the length of a distance joint or a rope, as a winch would, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_SetLength(
    world: Option<&tbWorld>,
    joint: tbJointId,
    length: f32,
) -> tbResult {
    change(world, joint, |joint| joint.set_length(length))
}

/// Sets a joint's spring: `stiffness` in N/m, and `damping` in N s/m.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_SetStiffness(
    world: Option<&tbWorld>,
    joint: tbJointId,
    stiffness: f32,
    damping: f32,
) -> tbResult {
    change(world, joint, |joint| {
        joint.set_stiffness(stiffness, damping)
    })
}

/// Moves the target of a drag to a point of the world.
#[unsafe(no_mangle)]
pub extern "C" fn tbJoint_SetTarget(
    world: Option<&tbWorld>,
    joint: tbJointId,
    target: tbVec2,
) -> tbResult {
    change(world, joint, |joint| joint.set_target(target))
}

/// Lists all joints, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_GetJoints(
    world: Option<&tbWorld>,
    joints: *mut tbJointId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(joints, capacity, count) }?;
        list.fill(world.joints().map(|joint| joint.id().into()))
    })
}
