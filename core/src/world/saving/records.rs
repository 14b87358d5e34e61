//! The saved form of each record of fixed length. Writing and reading share each list of fields.

use crate::limits::*;
use crate::solver::{BodyFlags, BodyRecord};
use crate::wire::Wire;
use crate::{BodyKind, Settings, Vec2, World};

/// Metres. A body at the edge of the world can have its shapes, and so its centre, much further out.
pub(super) const FAR: f32 = 8.0 * MAX_DISTANCE;
/// The bytes of a body, and those before its kind.
#[cfg(feature = "tiles")]
pub(super) const BODY_BYTES: usize = 96;
#[cfg(feature = "tiles")]
pub(super) const BYTES_BEFORE_KIND: usize = 8;
pub(super) const KINDS: [BodyKind; 3] = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];

/// What holds for the whole world, and how many records of each kind follow.
#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub next_serial: u32,
    pub gravity: Vec2,
    pub settings: Settings,
    pub bodies: usize,
    pub shapes: usize,
    pub joints: usize,
    pub actuators: usize,
    pub tracked: usize,
    pub departed: usize,
}

impl Header {
    pub fn of(world: &World<'_>) -> Self {
        Self {
            next_serial: world.next_serial,
            gravity: world.gravity(),
            settings: world.settings(),
            bodies: world.body_count(),
            shapes: world.first_pieces().count(),
            #[cfg(feature = "joints")]
            joints: world.joints().len(),
            #[cfg(not(feature = "joints"))]
            joints: 0,
            #[cfg(feature = "forces")]
            actuators: world.arena.all::<crate::store::Actuator>().len(),
            #[cfg(not(feature = "forces"))]
            actuators: 0,
            #[cfg(feature = "events")]
            tracked: world.tracked().len(),
            #[cfg(not(feature = "events"))]
            tracked: 0,
            departed: world.departed().count(),
        }
    }

    pub fn transfer(&mut self, wire: &mut dyn Wire) {
        wire.word(&mut self.next_serial);
        wire.floats(&mut self.gravity, MAX_GRAVITY);
        let settings = &mut self.settings;
        for count in [
            &mut settings.velocity_sweeps,
            &mut settings.position_sweeps,
            &mut settings.max_impacts,
        ] {
            *count = wire.below((*count).into(), 256) as u8;
        }
        [settings.reuse_contacts, settings.sleep] =
            wire.bits([settings.reuse_contacts, settings.sleep]);
        for value in [
            &mut settings.max_substep,
            &mut settings.bounce_threshold,
            &mut settings.slop,
            &mut settings.skin,
            &mut settings.sleep_speed,
            &mut settings.sleep_spin,
            &mut settings.sleep_delay,
        ] {
            wire.floats(value, f32::MAX);
        }
        wire.require(settings.check().is_ok());
        [self.bodies, self.shapes] =
            [self.bodies, self.shapes].map(|count| wire.below(count, MAX_COUNT + 1));
        for count in [
            &mut self.joints,
            &mut self.actuators,
            &mut self.tracked,
            &mut self.departed,
        ] {
            *count = wire.number(*count as u32) as usize;
        }
    }
}

/// All but its serial.
pub(super) fn transfer_body(body: &mut BodyRecord, wire: &mut dyn Wire) {
    wire.word(&mut body.tag);
    let kind = KINDS
        .iter()
        .position(|&kind| kind == body.kind())
        .unwrap_or_default();
    let kind = KINDS[wire.below(kind, KINDS.len())];
    let chosen = [
        BodyFlags::GIVEN_MASS,
        BodyFlags::GIVEN_INERTIA,
        BodyFlags::GIVEN_CENTER,
        BodyFlags::LOCKED_ROTATION,
    ];
    let [mass, inertia, center, locked] = chosen.map(|flag| body.is(flag));
    let [is_disabled, is_set @ ..] = wire.bits([body.is_disabled(), mass, inertia, center, locked]);
    body.flags = BodyFlags::of_kind(kind, !is_disabled);
    for (flag, is_set) in chosen.into_iter().zip(is_set) {
        body.flags.set(flag, is_set);
    }

    wire.floats(&mut body.base.position, FAR);
    wire.unit(&mut body.base.rotation);
    wire.floats(&mut body.motion.offset, FAR);
    // A step's last corrections can leave it a little over the limit, until the next.
    wire.floats(
        &mut body.motion.velocity,
        if kind == BodyKind::Fixed {
            0.0
        } else {
            MAX_SPEED * MAX_SPIN
        },
    );
    wire.floats(&mut body.local_center, FAR);
    wire.floats(&mut body.load, f32::MAX);
    wire.floats(&mut body.gravity_scale, MAX_GRAVITY_SCALE);
    wire.float(&mut body.linear_damping, 0.0, MAX_DAMPING);
    wire.float(&mut body.angular_damping, 0.0, MAX_DAMPING);
    let has_mass = kind == BodyKind::Dynamic || body.is(BodyFlags::GIVEN_MASS);
    wire.float(
        &mut body.mass,
        if has_mass { MIN_MASS } else { 0.0 },
        f32::MAX,
    );
    wire.float(&mut body.inertia, 0.0, f32::MAX);
    body.invert_mass();
    body.flags
        .set(BodyFlags::LOADED, body.is_dynamic() && !body.load.is_zero());
}

/// All but its serial, in a world of so many bodies.
#[cfg(feature = "forces")]
pub(super) fn transfer_actuator(
    actuator: &mut crate::store::Actuator,
    wire: &mut dyn Wire,
    bodies: usize,
) {
    actuator.kind = wire.below(actuator.kind.into(), 2) as u16;
    actuator.body = wire.below(actuator.body.into(), bodies) as u16;
    let is_spring = actuator.kind == crate::store::Actuator::SPRING;
    let [vector, strength] = if is_spring {
        [MAX_DISTANCE, MAX_FORCE]
    } else {
        [MAX_FORCE, 1.0]
    };
    wire.floats(&mut actuator.point, MAX_SIZE);
    wire.floats(&mut actuator.vector, vector);
    wire.float(&mut actuator.strength, 0.0, strength);
}

#[cfg(feature = "events")]
pub(super) fn transfer_tracked(tracked: &mut crate::store::Tracked, wire: &mut dyn Wire) {
    use crate::store::Relation;

    tracked.shapes = tracked.shapes.map(|serial| wire.number(serial));
    tracked.relation = Relation(wire.below(tracked.relation.0.into(), 3) as u16);
    tracked.part = wire.below(tracked.part.into(), MAX_COUNT) as u16;
    if tracked.relation == Relation::JUDGED {
        let [friction, restitution] = bytemuck::cast_mut::<_, [f32; 2]>(&mut tracked.detail);
        wire.float(friction, -1.0, MAX_FRICTION);
        wire.float(
            restitution,
            if *friction < 0.0 { -1.0 } else { 0.0 },
            MAX_RESTITUTION,
        );
    } else {
        tracked.detail = tracked.detail.map(|serial| wire.number(serial));
    }
}
