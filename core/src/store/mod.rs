//! The world's records, and the bookkeeping that both a step and an edit need.

#[cfg(feature = "forces")]
mod actuator;
mod body;
mod cache;
#[cfg(feature = "joints")]
mod joint;
mod mass;
mod shape;
#[cfg(feature = "events")]
mod tracked;

#[cfg(feature = "forces")]
pub(crate) use actuator::Actuator;
pub(crate) use body::{BodyFlags, BodyRecord, Given, Scratch};
pub(crate) use cache::{Cache, CachedContact, Duty, NO_CONTACT, Pair};
#[cfg(feature = "joints")]
pub(crate) use joint::{JointKey, joint_frames};
pub(crate) use shape::{NO_SHAPE, ShapeFlags, ShapeRecord, pieces_from, shape_list};
#[cfg(feature = "events")]
pub(crate) use tracked::{Relation, Tracked};

use crate::arena::{Arena, Splitter};
use crate::broad_phase::{BroadPhase, Order};
use crate::math::{Pose, Vec2};
use crate::rolled::Rolled;
use crate::settings::Settings;
use crate::solver::Motion;

/// All of a world that is not a record.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub settings: Settings,
    pub gravity: Vec2,
    /// The length of the last sub-step, in seconds, which cached impulses are for.
    pub substep: f32,
    /// The longest sub-step that those impulses may be scaled up for, in seconds.
    pub longest_substep: f32,
    /// Seconds for which they may still be used without a sweep.
    pub grace: f32,
    /// Ticks since the broad phase was rebalanced.
    pub ticks_unbalanced: u8,
    /// Records were added or removed since the last step.
    pub restructured: bool,
    /// Something was changed from outside since the last step.
    pub disturbed: bool,
    /// Some body was awake when the last step ended.
    pub stirring: bool,
    /// Some body is [`BodyFlags::UNCACHED`].
    pub overflowing: bool,
    /// The last tick showed a calm pile acting like a spring: it sank in, or is overdue for sleep.
    pub is_springy: bool,
    /// Some contact may have lapsed since the cache was compacted.
    pub has_lapsed: bool,
    /// How many bodies were held at the edge of the world when the last step ended.
    pub escaped: u32,
}

impl State {
    pub const fn new(settings: Settings, gravity: Vec2) -> Self {
        Self {
            settings,
            gravity,
            substep: settings.max_substep,
            longest_substep: 0.0,
            grace: 0.0,
            ticks_unbalanced: 0,
            restructured: false,
            disturbed: false,
            stirring: false,
            overflowing: false,
            // The first contacts start from no impulse.
            is_springy: true,
            has_lapsed: false,
            escaped: 0,
        }
    }
}

/// Every region of a world at once.
pub(crate) struct Store<'t> {
    pub motions: &'t mut [Motion],
    pub bodies: &'t mut [BodyRecord],
    pub scratch: &'t mut [Scratch],
    pub shapes: &'t [ShapeRecord],
    pub broad_phase: BroadPhase<'t>,
    pub points: &'t [Vec2],
    #[cfg(feature = "joints")]
    pub joints: &'t mut [crate::joint::JointRecord],
    #[cfg(feature = "joints")]
    pub joint_keys: &'t mut [JointKey],
    #[cfg(feature = "forces")]
    pub actuators: &'t [Actuator],
    pub cache: Cache<'t>,
    pub state: &'t mut State,
}

impl<'t> Store<'t> {
    #[inline(never)]
    pub fn new(arena: &'t mut Arena<'_>, order: &'t mut Order, state: &'t mut State) -> Self {
        let Splitter {
            mut regions,
            shared,
        } = arena.split();
        Self {
            motions: regions.take(),
            bodies: regions.take(),
            scratch: regions.take(),
            shapes: regions.take(),
            broad_phase: BroadPhase {
                proxies: regions.take(),
                ranks: regions.take(),
                order,
            },
            points: regions.take(),
            #[cfg(feature = "joints")]
            joints: regions.take(),
            #[cfg(feature = "joints")]
            joint_keys: regions.take(),
            #[cfg(feature = "forces")]
            actuators: regions.take(),
            cache: Cache { room: shared },
            state,
        }
    }

    /// Each body's record with its motion.
    #[inline(always)]
    pub fn bodies_and_motions(&mut self) -> impl Iterator<Item = (&mut BodyRecord, &mut Motion)> {
        self.bodies.iter_mut().zip(self.motions.iter_mut()).rolled()
    }

    /// Bounds a body's shapes for a move from `pose` by `travel`, with `margin` to spare.
    pub fn bound(&mut self, body: usize, pose: Pose, travel: Vec2, margin: f32) {
        let margin = margin + self.state.settings.skin;
        for shape in shape_list(self.shapes, self.bodies[body].first_shape) {
            let bounds = self.shapes[shape].placed(self.points, pose).bounds();
            self.broad_phase
                .place(shape, bounds.swept(travel).grown(margin));
        }
    }

    /// Bounds a body's shapes where it is now.
    #[inline(never)]
    pub fn bound_in_place(&mut self, index: usize) {
        let body = &self.bodies[index];
        let (pose, margin) = (body.pose(&self.motions[index]), body.tolerance);
        self.bound(index, pose, Vec2::ZERO, margin);
    }

    /// Takes note that a pair has a contact that the cache does not hold.
    pub fn leave_uncached(&mut self, pair: Pair) {
        self.bodies[usize::from(pair.bodies[1])].flags |=
            BodyFlags::UNCACHED | BodyFlags::DISTURBED;
        self.state.overflowing = true;
    }

    /// Has a body's contacts and joints start from no impulse.
    #[inline(never)]
    pub fn forget_impulses(&mut self, body: usize) {
        let mut link = self.bodies[body].first_contact;
        while let Some(cached) = self.cache.follow(link) {
            cached.contact.scale_impulses(0.0);
            link = cached.next_of(body);
        }
        #[cfg(feature = "joints")]
        for joint in self.joints.iter_mut() {
            if joint.bodies.contains(&(body as u16)) {
                joint.forget_impulses();
            }
        }
    }

    /// Wakes a body, and all that fell asleep with it.
    #[inline(never)]
    pub fn wake(&mut self, index: usize) {
        self.bodies[index].rest_time = 0.0;
        if self.bodies[index].is_asleep() {
            let island = self.bodies[index].island;
            for body in self.bodies.iter_mut().rolled() {
                if body.island == island && body.is_asleep() {
                    body.flags |= BodyFlags::AWAKE | BodyFlags::MOVED | BodyFlags::DISTURBED;
                    body.rest_time = 0.0;
                }
            }
        }
    }

    /// Takes note that a body was changed from outside: it wakes, and finds its contacts afresh.
    #[inline(never)]
    pub fn disturb(&mut self, index: usize) {
        self.state.disturbed = true;
        self.wake(index);
        let body = &mut self.bodies[index];
        if !body.is_fixed() {
            body.flags |= BodyFlags::AWAKE | BodyFlags::DISTURBED;
        }
    }

    /// Disturbs every body.
    #[inline(never)]
    pub fn disturb_all(&mut self) {
        self.state.disturbed = true;
        for body in self
            .bodies
            .iter_mut()
            .filter(|body| !body.is_fixed())
            .rolled()
        {
            body.flags |= BodyFlags::AWAKE | BodyFlags::DISTURBED;
            body.rest_time = 0.0;
        }
    }

    /// Disturbs a body, and all that it touches or is jointed to.
    #[inline(never)]
    pub fn disturb_around(&mut self, index: usize) {
        self.disturb(index);
        for shape in shape_list(self.shapes, self.bodies[index].first_shape) {
            let mut search = self.broad_phase.search_around(shape);
            while let Some(proxy) = search.next(self.broad_phase.proxies) {
                self.disturb(proxy.body.into());
            }
        }
        #[cfg(feature = "joints")]
        for joint in 0..self.joints.len() {
            let ends = self.joints[joint].bodies.map(usize::from);
            if ends.contains(&index) {
                ends.into_iter().for_each(|end| self.disturb(end));
            }
        }
    }
}
