//! Reading a saved world's records. The same code runs twice: first it only checks them and sums the room
//! that they need, and then it builds the world.

use bytemuck::Zeroable;

use super::PREAMBLE_BYTES;
use super::pages::Reader;
use super::records::{self, Header};
use crate::arena::Record;
use crate::limits::MAX_COUNT;
use crate::solver::BodyRecord;
use crate::store::{Extras, State};
use crate::wire::Wire;
use crate::world::adding::BODY_WORDS;
use crate::{BodyKind, Error, World};

pub(super) struct Loader<'l, 'a, 'r> {
    pub world: &'l mut World<'a>,
    pub reader: &'l mut Reader<'r>,
    pub header: Header,
    is_building: bool,
    /// Where the bodies begin.
    #[cfg_attr(
        not(feature = "tiles"),
        allow(dead_code, reason = "only a map asks for its body")
    )]
    first_body: usize,
    /// The words that the records so far take, and the indices of their shapes and cells.
    words: usize,
    indices: usize,
}

pub(super) fn require_feature(name: &'static str, is_used: bool, is_on: bool) -> Result<(), Error> {
    if is_used && !is_on {
        return Err(Error::MissingFeature { name });
    }
    Ok(())
}

impl World<'_> {
    /// Reads a saved world whose checksum is right.
    pub(super) fn read(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let words = Loader::run(self, reader, false)?;
        self.arena.room_after(words)?;
        self.build(reader).inspect_err(|_| self.clear())
    }

    fn build(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        Loader::run(self, reader, true)?;
        if !self.read_solver_state(reader) {
            // Some of it may have been taken over before it proved unfit.
            Loader::run(self, reader, true)?;
            self.start_afresh();
        }
        Ok(())
    }

    /// Works out all that the solver needs from what the world is.
    fn start_afresh(&mut self) {
        let mut store = self.store();
        for body in 0..store.bodies.records.len() {
            if store.bodies[body].kind() != BodyKind::Fixed {
                store.weigh(body);
            }
            store.disturb(body);
        }
        store.pairs.ledger.has_orphans = true;
    }
}

impl<'l, 'a, 'r> Loader<'l, 'a, 'r> {
    /// Returns the words that the records take.
    #[inline(never)]
    fn run(
        world: &'l mut World<'a>,
        reader: &'l mut Reader<'r>,
        is_building: bool,
    ) -> Result<usize, Error> {
        (reader.position, reader.is_sound) = (PREAMBLE_BYTES, true);
        let mut header = Header::default();
        header.transfer(reader);
        (reader as &dyn Wire).check("settings")?;
        if is_building {
            world.state = State::new(header.settings, header.gravity);
            world.clear();
            // Ids that were given out since stay stale.
            world.next_serial = world.next_serial.max(header.next_serial);
        }
        let mut loader = Self {
            first_body: reader.position,
            world,
            reader,
            header,
            is_building,
            words: 0,
            indices: 0,
        };
        loader.read_records()?;
        Ok(loader.words)
    }

    fn read_records(&mut self) -> Result<(), Error> {
        let header = self.header;
        require_feature("joints", header.joints > 0, cfg!(feature = "joints"))?;
        require_feature("forces", header.actuators > 0, cfg!(feature = "forces"))?;
        self.read_each("body", header.bodies, Self::read_body)?;
        self.read_each("shape", header.shapes, Self::read_shape)?;
        #[cfg(feature = "joints")]
        self.read_each("joint", header.joints, Self::read_joint)?;
        #[cfg(feature = "forces")]
        self.read_each("thruster or spring", header.actuators, Self::read_actuator)?;
        require_feature("events", header.tracked > 0, cfg!(feature = "events"))?;
        #[cfg(feature = "events")]
        self.read_tracked()?;
        self.read_each("tag", header.departed, Self::read_departed)
    }

    pub fn wire(&mut self) -> &mut dyn Wire {
        self.reader
    }

    /// Reads records that each begin with their serial, and lie in the order of that.
    fn read_each(
        &mut self,
        part: &'static str,
        count: usize,
        read: fn(&mut Self, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut least = 0;
        for _ in 0..count {
            let (limit, wire) = (self.header.next_serial, self.wire());
            let serial = wire.number(0);
            wire.require((least..limit).contains(&serial));
            wire.check(part)?;
            read(self, serial).map_err(|error| match error {
                Error::Damaged { part: "" } => Error::Damaged { part },
                _ => error,
            })?;
            least = serial + 1;
        }
        Ok(())
    }

    /// Accounts for a record that has been read, unless that was damaged. Returns whether to add it.
    pub fn reserve(&mut self, words: usize, indices: usize) -> Result<bool, Error> {
        (self.words, self.indices) = (self.words.saturating_add(words), self.indices + indices);
        let has_indices = self.indices <= MAX_COUNT;
        self.wire().require(has_indices);
        self.wire().check("")?;
        if self.is_building {
            self.world.arena.room_beside(words)?;
        }
        Ok(self.is_building)
    }

    /// The same, and adds it.
    pub fn add(
        &mut self,
        words: usize,
        indices: usize,
        push: impl FnOnce(&mut World<'_>),
    ) -> Result<(), Error> {
        if self.reserve(words, indices)? {
            push(self.world);
        }
        Ok(())
    }

    /// Looks back at a body that has been read.
    #[cfg(feature = "tiles")]
    pub fn kind_of(&mut self, body: usize) -> BodyKind {
        let place = self.first_body + body * records::BODY_BYTES + records::BYTES_BEFORE_KIND;
        let position = core::mem::replace(&mut self.reader.position, place);
        let kind = records::KINDS[self.wire().below(0, records::KINDS.len())];
        self.reader.position = position;
        kind
    }

    fn read_body(&mut self, serial: u32) -> Result<(), Error> {
        let mut body = BodyRecord::zeroed();
        body.serial = serial;
        records::transfer_body(&mut body, self.wire());
        let is_damped = self.reader.is_sound && body.linear_damping + body.angular_damping > 0.0;
        require_feature("forces", is_damped, cfg!(feature = "forces"))?;
        self.add(BODY_WORDS, 0, |world| world.push_body(body))
    }

    #[cfg(feature = "joints")]
    fn read_joint(&mut self, serial: u32) -> Result<(), Error> {
        let (mut joint, bodies) = (crate::joint::JointRecord::zeroed(), self.header.bodies);
        joint.serial = serial;
        joint.transfer(self.wire(), bodies);
        self.add(crate::world::joints::JOINT_WORDS, 0, |world| {
            _ = world.push_joint(joint)
        })
    }

    #[cfg(feature = "forces")]
    fn read_actuator(&mut self, serial: u32) -> Result<(), Error> {
        use crate::store::Actuator;

        let (mut actuator, bodies) = (Actuator::zeroed(), self.header.bodies);
        actuator.serial = serial;
        records::transfer_actuator(&mut actuator, self.wire(), bodies);
        self.add(Actuator::WORDS, 0, |world| world.push_actuator(actuator))
    }

    #[cfg(feature = "events")]
    fn read_tracked(&mut self) -> Result<(), Error> {
        use crate::store::Tracked;

        let mut last = None;
        for index in 0..self.header.tracked {
            let (mut tracked, wire) = (Tracked::zeroed(), self.wire());
            records::transfer_tracked(&mut tracked, wire);
            wire.require(last.replace(tracked.rank()) < Some(tracked.rank()));
            wire.check("touch")?;
            self.add(size_of::<Tracked>() / crate::arena::WORD, 0, |world| {
                world.arena.pack();
                let mut store = world.store();
                store.pairs.track(store.bodies.records, tracked, index);
            })?;
        }
        Ok(())
    }

    fn read_departed(&mut self, serial: u32) -> Result<(), Error> {
        let tag = self.wire().number(0);
        self.add(Extras::WORDS, 0, |world| {
            if world.shape(crate::ShapeId::from_bits(serial)).is_err() {
                world.keep_extras(Extras {
                    serial,
                    tag,
                    ..Extras::default()
                });
                world.state.has_departed = true;
            }
        })
    }
}
