//! The world's records, and the bookkeeping that both a step and an edit need.

#[cfg(feature = "forces")]
mod actuator;
mod bodies;
#[cfg(feature = "joints")]
mod joint;
mod maps;
mod mass;
mod pair;
mod pairs;
mod recast;
mod repack;
mod restore;
mod shape;
mod shapes;
#[cfg(feature = "events")]
mod tracked;
mod waking;

use bytemuck::{Pod, Zeroable};

#[cfg(feature = "forces")]
pub(crate) use actuator::Actuator;
pub(crate) use bodies::{Bodies, Census, ListRoom};
#[cfg(feature = "joints")]
pub(crate) use joint::{JointKey, JointOrder, Joints};
pub(crate) use maps::{Map, Maps};
#[cfg(feature = "tiles")]
pub(crate) use maps::{MapHeader, MapWord};
pub(crate) use pair::{Axis, Detail, NO_PAIR, Pair, PairFlags, PairKey, PairLink};
pub(crate) use pairs::{Ledger, Pairs, contact_at, entry_at, pair_at, stored_impulse};
pub(crate) use shape::{Extras, NO_SHAPE, ShapeFlags, ShapeRecord, pieces_from, shape_ring};
pub(crate) use shapes::{Mixture, Shapes};
#[cfg(feature = "events")]
pub(crate) use tracked::{Relation, Tracked};
pub(crate) use waking::wake;

use crate::arena::{Arena, Record, Region, Splitter};
use crate::broad_phase::{BroadPhase, Levels};
use crate::math::Vec2;
use crate::settings::Settings;

/// What each body and each shape adds to the room for a sub-step's impacts.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ImpactRoom(u32);

impl Record for ImpactRoom {
    const REGION: Region = Region::Impacts;
}

/// What the parts of a world keep about themselves outside the arena.
#[derive(Clone, Copy)]
pub(crate) struct Books {
    pub census: Census,
    pub levels: Levels,
    pub ledger: Ledger,
}

impl Books {
    pub fn new() -> Self {
        Self {
            census: Census::default(),
            levels: Levels::default(),
            ledger: Ledger::EMPTY,
        }
    }
}

/// What holds for the world as a whole.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub settings: Settings,
    pub gravity: Vec2,
    /// What gravity was when it last woke every body.
    pub felt_gravity: Vec2,
    /// The length of the last tick, in seconds.
    pub tick: f32,
    /// Some [`Extras`] may be those of what was removed.
    pub has_departed: bool,
    /// The length of the last sub-step, in seconds, which awake bodies' impulses are for.
    pub substep: f32,
    /// The longest sub-step that those impulses may be scaled up for, in seconds.
    pub longest_substep: f32,
    /// Seconds for which they may still be used without a sweep.
    pub grace: f32,
    /// Joints were added or removed, or their bodies renumbered, since the last step.
    #[cfg_attr(
        not(feature = "joints"),
        allow(dead_code, reason = "there are no joints")
    )]
    pub are_joints_rearranged: bool,
    /// Some body has, or once had, damping, a thruster or a spring.
    pub has_driven: bool,
    /// Some body is [`DISTURBED`](crate::solver::BodyFlags::DISTURBED).
    pub has_disturbed: bool,
    /// The last sub-step left the slow bodies' pairs to be counted down later.
    pub has_backlog: bool,
    /// Some awake body may be [`SETTLING`](crate::solver::BodyFlags::SETTLING).
    pub has_settling: bool,
    /// By how much the last tick overdrew its budget for impacts: zero or less.
    pub debt: i32,
    /// Some body has moved or was moved since overlap was last found to be gone.
    pub may_overlap: bool,
    /// Counts the ticks, round and round.
    pub ticks: u8,
    /// How many bodies have fallen asleep at the edge of the world.
    pub escaped_sleepers: u32,
}

impl State {
    pub const fn new(settings: Settings, gravity: Vec2) -> Self {
        Self {
            settings,
            gravity,
            felt_gravity: gravity,
            tick: 0.0,
            has_departed: false,
            substep: settings.max_substep,
            longest_substep: 0.0,
            grace: 0.0,
            are_joints_rearranged: false,
            has_driven: false,
            has_disturbed: false,
            has_backlog: false,
            has_settling: false,
            debt: 0,
            may_overlap: false,
            ticks: 0,
            escaped_sleepers: 0,
        }
    }
}

/// Every region of a world at once.
pub(crate) struct Store<'t> {
    pub bodies: Bodies<'t>,
    pub impacts: &'t mut [ImpactRoom],
    pub shapes: Shapes<'t>,
    pub broad_phase: BroadPhase<'t>,
    #[cfg(feature = "joints")]
    pub joints: Joints<'t>,
    #[cfg(feature = "forces")]
    pub actuators: &'t [Actuator],
    pub pairs: Pairs<'t>,
    pub state: &'t mut State,
}

impl<'t> Store<'t> {
    #[inline(never)]
    pub fn new(arena: &'t mut Arena<'_>, books: &'t mut Books, state: &'t mut State) -> Self {
        let Splitter {
            mut regions,
            shared,
        } = arena.split();
        let bodies = Bodies::new(regions.take(), regions.take(), &mut books.census);
        let (impacts, records, proxies) = (regions.take(), regions.take(), regions.take());
        Self {
            bodies,
            impacts,
            broad_phase: BroadPhase {
                proxies,
                levels: &mut books.levels,
            },
            shapes: Shapes {
                records,
                points: regions.take(),
                extras: regions.take(),
                #[cfg(feature = "tiles")]
                maps: Maps(regions.take()),
                #[cfg(not(feature = "tiles"))]
                maps: Maps(&[]),
            },
            #[cfg(feature = "joints")]
            joints: Joints {
                records: regions.take(),
                keys: regions.take(),
                order: regions.take(),
            },
            #[cfg(feature = "forces")]
            actuators: regions.take(),
            pairs: Pairs {
                room: shared,
                ledger: &mut books.ledger,
            },
            state,
        }
    }
}
