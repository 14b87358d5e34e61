//! Writing a world to bytes, and loading it again. `docs/saved-worlds.md` has the format.
//!
//! What the world *is* comes first, field by field, in a form that every later release reads. What the
//! solver knows of it follows, and only the release that wrote it reads that.

mod loading;
mod pages;
mod records;
mod shapes;
mod solver_state;

use core::convert::Infallible;
use core::fmt;

use super::World;
use crate::Error;
use crate::solver::BodyRecord;
use crate::wire::Wire;
use pages::{CHECKSUM, Counter, Reader, Writer};
use records::Header;

const MAGIC: [u8; 8] = *b"TBXWORLD";
const FORMAT: u32 = 1;
/// The magic, the format and the length. These and the checksum at the end are the same in every format.
const PREAMBLE_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 4;
/// The page for bytes that are all at hand.
const SMALL_PAGE: usize = 64;

/// Why a world could not be saved or loaded in pages.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StorageError<E> {
    /// The engine refused.
    World(Error),
    /// The function that writes or reads a page failed.
    Storage(E),
}

impl<E: fmt::Display> fmt::Display for StorageError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Storage(error) => error.fmt(f),
        }
    }
}

impl<E: core::error::Error> core::error::Error for StorageError<E> {}

impl World<'_> {
    /// How many bytes [`save`](Self::save) would write now.
    pub fn saved_size(&self) -> usize {
        let mut counter = Counter(CHECKSUM_BYTES);
        self.write(&mut counter, 0);
        counter.0
    }

    /// Writes the whole world to the start of `bytes`, and returns how many that took. Every later release
    /// can [`load`](Self::load) them.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let (mut buffer, mut other) = ([0; 1024], [0; 1024]);
    /// # let mut world = World::new(&mut buffer);
    /// let stone = world.add_body(Body::dynamic().tag(7), &[Shape::square(0.5)])?;
    /// let mut bytes = [0; 1024];
    /// let length = world.save(&mut bytes)?;
    ///
    /// let mut later = World::new(&mut other);
    /// later.load(&bytes[..length])?;
    /// assert_eq!(later.body(stone)?.tag(), 7);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, Error> {
        let size = self.saved_size();
        if size > bytes.len() {
            return Err(Error::OutOfMemory {
                missing: size - bytes.len(),
            });
        }
        let write = &mut |offset, page: &[u8]| bytes[offset..][..page.len()].copy_from_slice(page);
        Ok(self.write_pages(size, &mut [0; SMALL_PAGE], write))
    }

    /// Like [`save`](Self::save), through a `page` of any size. Each time that is full, `write` gets it and
    /// the offset where it belongs. The last may be shorter.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, StorageError, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// # world.add_body(Body::dynamic(), &[Shape::square(0.5)]).unwrap();
    /// let mut flash = [0xFF; 4096];
    /// let mut page = [0; 256];
    /// world.save_pages(&mut page, |offset, bytes| {
    ///     let room = flash.get_mut(offset..offset + bytes.len()).ok_or("the flash is full")?;
    ///     Ok(room.copy_from_slice(bytes))
    /// })?;
    /// world.load_pages(&mut page, |offset, page| {
    ///     page.copy_from_slice(flash.get(offset..offset + page.len()).ok_or("no such page")?);
    ///     Ok(page.len())
    /// })?;
    /// # Ok::<(), StorageError<&str>>(())
    /// ```
    pub fn save_pages<E>(
        &self,
        page: &mut [u8],
        mut write: impl FnMut(usize, &[u8]) -> Result<(), E>,
    ) -> Result<usize, StorageError<E>> {
        check_page(page).map_err(StorageError::World)?;
        let mut outcome = Ok(());
        let size = self.write_pages(self.saved_size(), page, &mut |offset, bytes| {
            if outcome.is_ok() {
                outcome = write(offset, bytes);
            }
        });
        outcome.map(|()| size).map_err(StorageError::Storage)
    }

    /// Makes this the world that was saved at the start of `bytes`. Whatever follows that is ignored.
    ///
    /// The ids of the saved world work here. On the release that saved it, it plays on bit for bit, on any
    /// target, for as long as the contacts of both fit. On a later one, every body starts awake.
    ///
    /// If the bytes are cut short, damaged or something else, or need a feature that is off or a larger
    /// buffer, the error says so and the world stays as it was.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let outcome = self.load_pages(&mut [0; SMALL_PAGE], |offset, page| {
            let rest = bytes.get(offset..).unwrap_or_default();
            let count = rest.len().min(page.len());
            page[..count].copy_from_slice(&rest[..count]);
            Ok::<_, Infallible>(count)
        });
        outcome.map_err(|StorageError::World(error)| error)
    }

    /// Like [`load`](Self::load), through a `page` of any size. `read` fills that with the bytes from an
    /// offset on, and returns how many: fewer only where the storage ends.
    ///
    /// All is read and checked before anything changes, and then read again. Storage that fails or changes
    /// only in that last pass leaves the world empty.
    pub fn load_pages<E>(
        &mut self,
        page: &mut [u8],
        mut read: impl FnMut(usize, &mut [u8]) -> Result<usize, E>,
    ) -> Result<(), StorageError<E>> {
        check_page(page).map_err(StorageError::World)?;
        let mut failure = None;
        let outcome = self.read_pages(page, &mut |offset, page| match failure
            .is_none()
            .then(|| read(offset, page))
        {
            Some(Ok(count)) => count,
            Some(Err(error)) => {
                failure = Some(error);
                0
            }
            None => 0,
        });
        match failure {
            Some(error) => Err(StorageError::Storage(error)),
            None => outcome.map_err(StorageError::World),
        }
    }

    #[inline(never)]
    fn write_pages(
        &self,
        size: usize,
        page: &mut [u8],
        write: &mut dyn FnMut(usize, &[u8]),
    ) -> usize {
        let mut writer = Writer::new(page, write);
        self.write(&mut writer, size);
        writer.finish()
    }

    /// All but the checksum of a saved world that is `size` bytes long.
    #[inline(never)]
    fn write(&self, wire: &mut dyn Wire, size: usize) {
        let [first, second] = bytemuck::cast::<_, [u32; 2]>(MAGIC).map(u32::from_le);
        for word in [first, second, FORMAT, size as u32] {
            wire.number(word);
        }
        let mut header = Header::of(self);
        header.transfer(wire);
        for mut body in self.arena.all::<BodyRecord>().iter().copied() {
            wire.number(body.serial);
            records::transfer_body(&mut body, wire);
        }
        for first in self.first_pieces() {
            self.write_shape(first, wire);
        }
        #[cfg(feature = "joints")]
        for mut joint in self
            .arena
            .all::<crate::joint::JointRecord>()
            .iter()
            .copied()
        {
            wire.number(joint.serial);
            joint.transfer(wire, header.bodies);
        }
        #[cfg(feature = "forces")]
        for mut actuator in self.arena.all::<crate::store::Actuator>().iter().copied() {
            wire.number(actuator.serial);
            records::transfer_actuator(&mut actuator, wire, header.bodies);
        }
        #[cfg(feature = "events")]
        for mut tracked in self.tracked().iter().copied() {
            records::transfer_tracked(&mut tracked, wire);
        }
        for departed in self.departed() {
            wire.number(departed.serial);
            wire.number(departed.tag);
        }
        self.write_solver_state(wire);
    }

    #[inline(never)]
    fn read_pages(
        &mut self,
        page: &mut [u8],
        read: &mut dyn FnMut(usize, &mut [u8]) -> usize,
    ) -> Result<(), Error> {
        let reader = &mut Reader::new(page, read);
        verify(reader)?;
        self.read(reader)
    }
}

fn check_page(page: &[u8]) -> Result<(), Error> {
    if page.is_empty() {
        return Err(Error::NotApplicable {
            reason: "a page needs room for at least one byte",
        });
    }
    Ok(())
}

/// Checks that the bytes are a whole saved world in a known format, and ends the reader at its checksum.
fn verify(reader: &mut Reader<'_>) -> Result<(), Error> {
    let truncated = |reader: &Reader, size: usize| Error::Truncated {
        missing: size - reader.position,
    };
    let (mut digest, mut preamble) = (CHECKSUM.digest(), [0; PREAMBLE_BYTES]);
    for (place, byte) in preamble.iter_mut().enumerate() {
        *byte = reader.byte().ok_or(truncated(reader, PREAMBLE_BYTES))?;
        if MAGIC.get(place).is_some_and(|magic| magic != byte) {
            return Err(Error::NotASavedWorld);
        }
    }
    digest.update(&preamble);
    let [_, _, version, size] = bytemuck::cast::<_, [u32; 4]>(preamble).map(u32::from_le);
    let (size, mut sum) = (size as usize, [0; CHECKSUM_BYTES]);
    if size < PREAMBLE_BYTES + CHECKSUM_BYTES {
        return Err(Error::Damaged { part: "length" });
    }
    let end = size - CHECKSUM_BYTES;
    for place in PREAMBLE_BYTES..size {
        let byte = reader.byte().ok_or(truncated(reader, size))?;
        match place.checked_sub(end) {
            Some(place) => sum[place] = byte,
            None => digest.update(&[byte]),
        }
    }
    reader.end = end;
    match version {
        _ if digest.finalize() != u32::from_le_bytes(sum) => {
            Err(Error::Damaged { part: "checksum" })
        }
        0 => Err(Error::Damaged { part: "format" }),
        FORMAT => Ok(()),
        _ => Err(Error::NewerFormat { version }),
    }
}
