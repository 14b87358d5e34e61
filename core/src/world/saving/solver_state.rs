//! What the solver knows of a saved world: its pairs, its impulses, and who sleeps. With that, the world
//! plays on bit for bit. Its form is this release's own, and any other starts afresh instead.

use super::pages::CHECKSUM;
use super::records::FAR;
use crate::World;
use crate::broad_phase::{Bounds, Proxy};
use crate::limits::{MAX_GRAVITY, MAX_STEP};
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::State;
use crate::wire::Wire;

/// Flags that follow from what a body is, or that are clear between ticks.
const NOT_SAVED: BodyFlags = BodyFlags::CHOSEN
    .difference(BodyFlags::DRIVEN)
    .union(BodyFlags::DYNAMIC)
    .union(BodyFlags::KINEMATIC)
    .union(BodyFlags::QUEUED)
    .union(BodyFlags::PASSED_ON)
    .union(BodyFlags::GUARDED)
    .union(BodyFlags::STIFFENED);
/// Those that a fixed body can have beside them, and those of a kinematic one.
const OF_FIXED: BodyFlags = BodyFlags::DRIVEN
    .union(BodyFlags::UNLISTED)
    .union(BodyFlags::BESIDE_SLEEPER)
    .union(BodyFlags::WATCHED)
    .union(BodyFlags::BRACED)
    .union(BodyFlags::STALE);
const OF_KINEMATIC: BodyFlags = OF_FIXED
    .union(BodyFlags::AWAKE)
    .union(BodyFlags::DISTURBED)
    .union(BodyFlags::ROUND)
    .union(BodyFlags::ESCAPED);

/// Tells this release's solver state from any other's.
fn stamp() -> u32 {
    CHECKSUM.checksum(crate::VERSION.as_bytes())
}

fn transfer_state(state: &mut State, wire: &mut dyn Wire) {
    wire.floats(&mut state.felt_gravity, MAX_GRAVITY);
    wire.float(&mut state.tick, 0.0, MAX_STEP);
    wire.float(&mut state.substep, 1e-7, MAX_STEP);
    wire.float(&mut state.longest_substep, 0.0, f32::MAX);
    wire.floats(&mut state.grace, f32::MAX);
    for flag in [
        &mut state.are_joints_rearranged,
        &mut state.has_driven,
        &mut state.has_disturbed,
        &mut state.has_backlog,
        &mut state.has_settling,
        &mut state.may_overlap,
    ] {
        wire.flag(flag);
    }
    state.debt = wire.number(state.debt as u32) as i32;
    wire.require(state.debt <= 0);
    state.ticks = wire.below(state.ticks.into(), 256) as u8;
}

/// In a world of so many bodies. Its joints have been arranged, unless that `is_pending`.
fn transfer_body(body: &mut BodyRecord, wire: &mut dyn Wire, bodies: usize, is_pending: bool) {
    let mut saved = match body.kind() {
        _ if body.is_fixed() => OF_FIXED,
        crate::BodyKind::Kinematic => OF_KINEMATIC,
        _ => NOT_SAVED.complement(),
    };
    saved.set(
        BodyFlags::JOINTED,
        body.is_dynamic() && is_pending && cfg!(feature = "joints"),
    );
    let flags = BodyFlags::from_bits_retain(wire.number((body.flags & saved).bits()));
    body.flags = (body.flags - saved) | (flags & saved);
    body.island = wire.below(
        if body.is_asleep() {
            body.island.into()
        } else {
            0
        },
        bodies,
    ) as u16;
    body.impacts = wire.below(body.impacts.into(), 256) as u8;
    body.tolerance_units = wire.below(body.tolerance_units.into(), 256) as u8;
    wire.require(body.is_fixed() || body.tolerance_units > 0);
    wire.float(&mut body.lever, 0.0, 4.0 * FAR);
    wire.float(&mut body.swing, 0.0, f32::MAX);
    wire.floats(&mut body.room, f32::INFINITY);
    wire.floats(&mut body.rest_time, f32::MAX);
    if body.is_dynamic() {
        wire.floats(&mut body.scratch, f32::INFINITY);
    }
}

impl World<'_> {
    pub(super) fn write_solver_state(&self, wire: &mut dyn Wire) {
        wire.number(stamp());
        transfer_state(&mut { self.state }, wire);
        for body in self.arena.all::<BodyRecord>() {
            transfer_body(
                &mut { *body },
                wire,
                self.body_count(),
                self.state.are_joints_rearranged,
            );
        }
        for proxy in self.arena.all::<Proxy>() {
            for word in bytemuck::cast::<_, [u32; 4]>(proxy.bounds) {
                wire.number(word);
            }
        }
        #[cfg(feature = "joints")]
        for joint in self.arena.all::<crate::joint::JointRecord>() {
            { *joint }.transfer_solver_state(wire);
        }
        self.books.ledger.save(self.arena.cache(), wire);
    }

    /// Returns whether it was this release's, and sound.
    pub(super) fn read_solver_state(&mut self, wire: &mut dyn Wire) -> bool {
        if wire.number(0) != stamp() {
            return false;
        }
        self.arena.pack();
        let mut store = self.store();
        #[cfg(feature = "joints")]
        store.joints.arrange(store.bodies.records);
        transfer_state(store.state, wire);
        let count = store.bodies.records.len();
        for body in store.bodies.records.iter_mut() {
            transfer_body(body, wire, count, store.state.are_joints_rearranged);
            store.state.escaped_sleepers +=
                u32::from(body.is_asleep() && body.is(BodyFlags::ESCAPED));
            store.bodies.census.has_kinematic |= body.is(BodyFlags::KINEMATIC);
        }
        store.bodies.relist();
        for proxy in store.broad_phase.proxies.iter_mut() {
            proxy.bounds = bytemuck::cast::<_, Bounds>([0; 4].map(|word| wire.number(word)));
            wire.require(proxy.bounds.is_valid());
        }
        #[cfg(feature = "joints")]
        for joint in store.joints.records.iter_mut() {
            joint.transfer_solver_state(wire);
        }
        if wire.is_sound() {
            store.broad_phase.rebuild();
            store.pairs.load(store.bodies.records, &store.shapes, wire);
        }
        wire.is_sound()
    }
}
