//! The world: the only part of the engine that knows all the others.

#[cfg(feature = "forces")]
mod actuators;
mod adding;
mod body_mut;
mod body_ref;
mod character;
mod contacts;
mod extras;
#[cfg(feature = "joints")]
mod joints;
mod origin;
mod query;
mod readouts;
mod removing;
mod saving;
mod shape_mut;
mod shape_ref;
#[cfg(feature = "tiles")]
mod tiles;

#[cfg(feature = "forces")]
pub use actuators::{Spring, Thruster};
pub use body_mut::BodyMut;
pub use body_ref::BodyRef;
pub use character::{Character, Movement, Surface};
pub use contacts::Contact;
#[cfg(feature = "joints")]
pub use joints::{Joint, JointMut, JointRef};
pub use query::{CastHit, QueryFilter};
pub use saving::StorageError;
pub use shape_mut::ShapeMut;
pub use shape_ref::ShapeRef;

use crate::arena::{Arena, WORD};
use crate::error::{Error, in_range, vector_within};
use crate::handle::{Handle, Named};
use crate::limits::{MAX_GRAVITY, MAX_STEP, MIN_STEP};
use crate::math::{Vec2, min};
use crate::report::{Memory, StepReport};
use crate::rolled::Rolled;
use crate::settings::Settings;
use crate::solver::BodyRecord;
use crate::step::{self, Listeners};
use crate::store::{Books, Detail, Maps, ShapeRecord, Shapes, State, Store};

const EARTH_GRAVITY: Vec2 = Vec2::new(0.0, -9.81);
/// In m/s². Gravity must change by more than this to wake anything, which a sensor's noise does not.
const GRAVITY_NOISE: f32 = 0.05;
/// The same for weak gravity, as a share of it.
const GRAVITY_NOISE_SHARE: f32 = 0.1;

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

    /// Sets the acceleration of gravity, in m/s².
    ///
    /// Every body wakes once it has changed by 0.05 m/s² in all, or by a tenth if that is less. So a
    /// pile sleeps through a sensor's jitter, and still feels the slowest tilt.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<(), Error> {
        let gravity = vector_within("gravity", gravity.into(), MAX_GRAVITY)?;
        let old = core::mem::replace(&mut self.state.gravity, gravity);
        let felt = self.state.felt_gravity;
        if (gravity - felt).length() > min(GRAVITY_NOISE, GRAVITY_NOISE_SHARE * felt.length()) {
            self.state.felt_gravity = gravity;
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
        let (sink, hook) = (&mut |_| {}, None);
        #[cfg(not(feature = "events"))]
        let sink = core::marker::PhantomData;
        let listeners = Listeners {
            sink,
            #[cfg(feature = "events")]
            hook,
        };
        self.tick(seconds, listeners)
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
        let (sink, hook) = (&mut sink, None);
        self.tick(seconds, Listeners { sink, hook })
    }

    /// Like [`step_with_events`](Self::step_with_events), and hands `hook` each pair with a
    /// [`hooked`](crate::Shape::hooked) shape that is about to touch. It can let the pair pass, or
    /// change its friction and restitution.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let glass = world.add_body(Body::fixed(), &[Shape::rectangle(0.02, 4.0).hooked()])?;
    /// let bird = Body::dynamic().at((-1.0, 0.0)).velocity((12.0, 0.0));
    /// let bird = world.add_body(bird, &[Shape::square(0.3)])?;
    /// for _ in 0..10 {
    ///     let mut is_broken = false;
    ///     let hook = |approach: &mut tumblebox::Approach| {
    ///         if approach.speed > 8.0 {
    ///             approach.let_pass();
    ///             is_broken = true;
    ///         }
    ///     };
    ///     world.step_with_hook(1.0 / 60.0, hook, |_| {})?;
    ///     if is_broken {
    ///         world.remove_body(glass)?;
    ///     }
    /// }
    /// assert_eq!(world.body(bird)?.velocity().x, 12.0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    #[cfg(feature = "events")]
    pub fn step_with_hook(
        &mut self,
        seconds: f32,
        mut hook: impl FnMut(&mut crate::Approach),
        mut sink: impl FnMut(crate::Event),
    ) -> Result<StepReport, Error> {
        let (sink, hook) = (&mut sink, Some(&mut hook as _));
        self.tick(seconds, Listeners { sink, hook })
    }

    #[inline(never)]
    fn tick(&mut self, seconds: f32, listeners: Listeners<'_>) -> Result<StepReport, Error> {
        in_range("time step", seconds, MIN_STEP, MAX_STEP)?;
        // Rounded up, but not for the rounding error of 1/60 over 1/240.
        let substeps = ((seconds / self.state.settings.max_substep + 0.999) as u32).max(1);
        self.state.tick = seconds;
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
        let report = step::run(self.store(), seconds, substeps, listeners);
        if self.state.has_departed {
            self.forget_departed();
        }
        Ok(report)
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

    #[inline(never)]
    fn stored_shapes(&self) -> Shapes<'_> {
        Shapes {
            records: self.arena.all(),
            points: self.arena.all(),
            extras: self.arena.all(),
            #[cfg(feature = "tiles")]
            maps: Maps(self.arena.all()),
            #[cfg(not(feature = "tiles"))]
            maps: Maps(&[]),
        }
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
        if self.state.has_departed && self.arena.room_beside(words).is_err() {
            // Their tags give way, since a buffer that held a world must hold it again.
            self.arena
                .room_after((self.arena.used() - self.departed_words()).saturating_add(words))?;
            self.forget_departed();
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

fn check_can_have_map(kind: crate::BodyKind) -> Result<(), Error> {
    if kind == crate::BodyKind::Dynamic {
        return Err(Error::NotApplicable {
            reason: "a tile map needs a fixed or kinematic body",
        });
    }
    Ok(())
}
