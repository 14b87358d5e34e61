//! Keeping the [`Extras`] of shapes, and the tags of what has been removed.

use super::World;
use crate::Error;
use crate::arena::Record;
use crate::handle::Handle;
use crate::store::{Extras, ShapeFlags, ShapeRecord, pieces_from};

impl World<'_> {
    /// Changes the extras of the shape whose first record is at `first`, if there is room.
    pub(super) fn change_extras(
        &mut self,
        first: usize,
        change: impl FnOnce(&mut Extras),
    ) -> Result<(), Error> {
        let shapes = self.stored_shapes();
        let mut extras = shapes.extras_of(shapes[first].serial);
        let had_any = extras.is_needed();
        change(&mut extras);
        if extras.is_needed() && !had_any {
            self.make_room(Extras::WORDS, 0)?;
        }
        self.keep_extras(extras);
        let shapes = self.arena.all_mut::<ShapeRecord>();
        let pieces = pieces_from(shapes, first);
        for piece in &mut shapes[pieces] {
            piece.flags.set(ShapeFlags::EXTRAS, extras.is_needed());
        }
        Ok(())
    }

    /// Adds, replaces or removes the extras of a serial. Room has been made for them.
    #[inline(never)]
    pub(super) fn keep_extras(&mut self, extras: Extras) {
        if let Some(index) = Handle::new(extras.serial, 0).find(self.arena.all::<Extras>()) {
            self.arena.remove::<Extras>(index..index + 1);
        }
        if extras.is_needed() {
            self.arena.push(extras);
            let all = self.arena.all_mut::<Extras>();
            for index in (1..all.len()).rev() {
                if all[index - 1].serial < extras.serial {
                    break;
                }
                crate::sort::swap(all, index - 1, index);
            }
        }
    }

    /// Takes note that a body or a shape has been removed. Its tag stays if an end event is owed.
    pub(super) fn retire(&mut self, serial: u32, tag: u32) {
        #[cfg(feature = "events")]
        let is_owed = tag != 0 && self.tracked().iter().any(|it| it.owes_end_to(serial));
        #[cfg(not(feature = "events"))]
        let is_owed = false;
        self.state.has_departed |= is_owed;
        self.keep_extras(Extras {
            serial,
            tag: if is_owed { tag } else { 0 },
            ..Extras::default()
        });
    }

    #[cfg(feature = "events")]
    pub(super) fn tracked(&self) -> &[crate::store::Tracked] {
        crate::arena::view(self.arena.top())
    }

    /// The extras that are those of no shape.
    pub(super) fn departed(&self) -> impl Iterator<Item = &Extras> {
        let (shapes, all) = (self.arena.all::<ShapeRecord>(), self.arena.all::<Extras>());
        all.iter()
            .filter(|it| Handle::new(it.serial, 0).find(shapes).is_none())
    }

    pub(super) fn departed_words(&self) -> usize {
        self.departed().count() * Extras::WORDS
    }

    #[cold]
    pub(super) fn forget_departed(&mut self) {
        self.state.has_departed = false;
        for index in (0..self.arena.all::<Extras>().len()).rev() {
            let serial = self.arena.all::<Extras>()[index].serial;
            if Handle::new(serial, 0)
                .find(self.arena.all::<ShapeRecord>())
                .is_none()
            {
                self.arena.remove::<Extras>(index..index + 1);
            }
        }
    }
}
