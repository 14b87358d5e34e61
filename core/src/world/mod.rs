//! The world: the only part of the engine that knows all the others.

#[cfg(feature = "forces")]
mod actuators;
mod adding;
mod body_mut;
mod body_ref;
#[cfg(feature = "joints")]
mod joints;
mod query;
mod readouts;
mod removing;
mod shape_ref;

pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
#[cfg(feature = "joints")]
pub use joints::{Joint, JointMut, JointRef};
pub use query::{CastHit, QueryFilter};
pub use shape_ref::{ShapeMut, ShapeRef};

use crate::arena::{Arena, WORD};
use crate::error::{Error, in_range, vector_within};
use crate::handle::{Handle, Named};
use crate::limits::{MAX_GRAVITY, MAX_STEP, MIN_STEP};
use crate::math::Vec2;
use crate::report::{Memory, StepReport};
use crate::rolled::Rolled;
use crate::settings::Settings;
use crate::solver::BodyRecord;
use crate::step::{self, Sink};
use crate::store::{Books, Detail, ShapeRecord, State, Store};

const EARTH_GRAVITY: Vec2 = Vec2::new(0.0, -9.81);

/// Bodies, their shapes and their joints, all kept in one buffer that you supply.
///
/// ```
/// use tumblebox::{Body, Shape, World};
///
/// let mut buffer = [0; 1024];
/// let mut world = World::new(&mut buffer);
/// world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
/// let falling = world.add_body(Body::dynamic().at((0.0, 2.0)), &[Shape::square(0.5)])?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!(world.body(falling)?.is_asleep());
/// # Ok::<(), tumblebox::Error>(())
/// ```
pub struct World<'a> {
    arena: Arena<'a>,
    books: Books,
    state: State,
    next_serial: u32,
}

impl<'a> World<'a> {
    /// An empty world with the Earth's gravity and [`Settings::fast`].
    ///
    /// The buffer may have any size, alignment and contents.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            arena: Arena::new(buffer),
            books: Books::new(),
            state: State::new(Settings::fast(), EARTH_GRAVITY),
            next_serial: 0,
        }
    }

    /// Removes everything, and sends no events for it. Gravity and the settings stay.
    pub fn clear(&mut self) {
        self.arena.clear();
        self.books = Books::new();
        self.state = State::new(self.state.settings, self.state.gravity);
    }

    /// Removes everything, and goes back to the gravity and the settings of a new world.
    pub fn reset(&mut self) {
        self.state = State::new(Settings::fast(), EARTH_GRAVITY);
        self.clear();
    }

    /// The acceleration of gravity, in m/s².
    pub fn gravity(&self) -> Vec2 {
        self.state.gravity
    }

    /// Sets the acceleration of gravity, in m/s². A change wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        let gravity = vector_within("gravity", gravity.into(), MAX_GRAVITY)?;
        let old = core::mem::replace(&mut self.state.gravity, gravity);
        if gravity != old {
            let mut store = self.store();
            store.wake_all();
            // What bore the old weight would throw a pile that has lost most of it.
            if 2.0 * gravity.dot(old) < old.length_squared() {
                store.forget_all_impulses();
            }
        }
        Ok(())
    }

    /// The solver's settings.
    pub fn settings(&self) -> Settings {
        self.state.settings
    }

    /// Replaces the solver's settings. A change wakes every body.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        if settings != core::mem::replace(&mut self.state.settings, settings) {
            let mut store = self.store();
            for body in (0..store.bodies.records.len()).rolled() {
                // The skin is part of the bounds.
                store.bound_in_place(body);
                store.disturb(body);
            }
        }
        Ok(())
    }

    /// Advances the world by one tick of `seconds`, normally 1/60.
    ///
    /// Only a time outside [`MIN_STEP`] to [`MAX_STEP`] is an error. Short memory never is: the
    /// report tells of it.
    pub fn step(&mut self, seconds: f32) -> Result<StepReport, Error> {
        #[cfg(feature = "events")]
        let sink = &mut |_| {};
        #[cfg(not(feature = "events"))]
        let sink = core::marker::PhantomData;
        self.tick(seconds, sink)
    }

    /// Like [`step`](Self::step), and hands each event to `sink` as it happens. There is no queue
    /// to overflow.
    ///
    /// ```
    /// # use tumblebox::{Body, EventKind, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// # world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
    /// let vase = world.add_body(Body::dynamic().at((0.0, 2.0)), &[Shape::square(0.3).events()])?;
    /// let mut is_broken = false;
    /// while !is_broken {
    ///     world.step_with_events(1.0 / 60.0, |event| {
    ///         is_broken |= event.kind == EventKind::Hit && event.speed > 4.0;
    ///     })?;
    /// }
    /// world.remove_body(vase)?;
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    #[cfg(feature = "events")]
    pub fn step_with_events(
        &mut self,
        seconds: f32,
        mut sink: impl FnMut(crate::Event),
    ) -> Result<StepReport, Error> {
        self.tick(seconds, &mut sink)
    }

    #[inline(never)]
    fn tick(&mut self, seconds: f32, sink: Sink<'_>) -> Result<StepReport, Error> {
        in_range("time step", seconds, MIN_STEP, MAX_STEP)?;
        // Rounded up, but not for the rounding error of 1/60 over 1/240.
        let substeps = ((seconds / self.state.settings.max_substep + 0.999) as u32).max(1);
        let ledger = &self.books.ledger;
        if self.books.census.awake == 0 && !ledger.has_orphans {
            return Ok(StepReport {
                substeps,
                contacts: ledger.count(Detail::Contact),
                escaped: self.state.escaped_sleepers,
                ..StepReport::default()
            });
        }
        self.arena.pack();
        Ok(step::run(self.store(), seconds, substeps, sink))
    }

    /// How the buffer is spent.
    pub fn memory(&self) -> Memory {
        Memory {
            capacity: self.arena.capacity() * WORD,
            used: self.arena.used() * WORD,
            cache: self.books.ledger.words() * WORD,
        }
    }

    /// A copy of this world in another buffer, larger or smaller. Handles work in both.
    ///
    /// The copy continues bit for bit like the original for as long as the contacts of both fit.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// let (mut buffer, mut spare) = ([0; 1024], [0; 1024]);
    /// let mut world = World::new(&mut buffer);
    /// let stone = world.add_body(Body::dynamic(), &[Shape::square(0.5)])?;
    ///
    /// let checkpoint = world.copy_into(&mut spare)?;
    /// world.step(1.0 / 60.0)?;
    /// world.copy_from(&checkpoint)?;
    /// assert_eq!(world.body(stone)?.position().y, 0.0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn copy_into<'b>(&self, buffer: &'b mut [u8]) -> Result<World<'b>, Error> {
        let mut copy = World::new(buffer);
        copy.copy_from(self)?;
        Ok(copy)
    }

    /// Makes this world a copy of `source`, as for a rollback. The handles of `source` then work
    /// here; after a rollback, those given out since the checkpoint are stale.
    pub fn copy_from(&mut self, source: &World<'_>) -> Result<(), Error> {
        self.arena.copy_from(&source.arena)?;
        (self.books, self.state) = (source.books, source.state);
        self.next_serial = self.next_serial.max(source.next_serial);
        let room = self.arena.room_beside(0)?;
        let mut store = self.store();
        let cache = Some(source.arena.cache());
        store.pairs.repack(store.bodies.records, cache, room);
        Ok(())
    }

    fn store(&mut self) -> Store<'_> {
        Store::new(&mut self.arena, &mut self.books, &mut self.state)
    }

    /// The index of the first record that a handle names.
    fn find<T: Named>(&self, handle: Handle) -> Result<usize, Error> {
        handle
            .find(self.arena.all::<T>())
            .ok_or_else(|| self.why_missing(handle))
    }

    /// A serial that was never given out, or that names another kind of thing, is not from here.
    #[cold]
    fn why_missing(&self, handle: Handle) -> Error {
        let names_another = handle.find(self.arena.all::<BodyRecord>()).is_some()
            || handle.find(self.arena.all::<ShapeRecord>()).is_some();
        if handle.serial >= self.next_serial || names_another {
            Error::ForeignHandle
        } else {
            Error::StaleHandle
        }
    }

    /// Makes room for `words` of new records and `handles` new handles, or changes nothing.
    fn make_room(&mut self, words: usize, handles: usize) -> Result<(), Error> {
        if handles > (u32::MAX - self.next_serial) as usize {
            return Err(Error::TooMany);
        }
        let room = self.arena.room_beside(words)?;
        if self.arena.cache().len() > room {
            let mut store = self.store();
            store.pairs.repack(store.bodies.records, None, room);
        }
        Ok(())
    }

    fn new_serial(&mut self) -> u32 {
        self.next_serial += 1;
        self.next_serial - 1
    }
}

impl core::fmt::Debug for World<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("World")
            .field("bodies", &self.body_count())
            .field("memory", &self.memory())
            .finish_non_exhaustive()
    }
}
