//! Removing bodies and shapes. The records after them close up, so all indices are mended here.

use core::ops::Range;

use super::World;
use crate::broad_phase::{Proxy, Rank};
use crate::math::Vec2;
use crate::solver::Motion;
use crate::store::{BodyRecord, CachedContact, NO_SHAPE, Scratch, ShapeRecord, pieces_from};
use crate::{BodyId, Error, ShapeId};

impl World<'_> {
    /// Removes a body with its shapes, joints, thrusters and springs, and wakes what it held up.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        let index = self.find::<BodyRecord>(body.0)?;
        self.store().disturb_around(index);
        let is_its = |shape: &ShapeRecord| usize::from(shape.body) == index;
        while let Some(first) = self.arena.all().iter().position(is_its) {
            self.remove_pieces(first);
        }

        let gone = index..index + 1;
        self.arena.remove::<Motion>(gone.clone());
        self.arena.remove::<BodyRecord>(gone.clone());
        self.arena.remove::<Scratch>(gone.clone());
        let survives = |body: &mut u16| renumber(body, &gone);
        self.arena
            .retain(|shape: &mut ShapeRecord| survives(&mut shape.body));
        self.arena
            .retain(|proxy: &mut Proxy| survives(&mut proxy.body));
        self.arena
            .retain(|cached: &mut CachedContact| cached.pair.bodies.iter_mut().all(survives));
        #[cfg(feature = "forces")]
        self.arena
            .retain(|actuator: &mut crate::store::Actuator| survives(&mut actuator.body));
        #[cfg(feature = "joints")]
        self.retain_joints(|joint| joint.bodies.iter_mut().all(survives));
        // An island is numbered after one of its bodies, and this one's has woken.
        for body in self.arena.all_mut::<BodyRecord>() {
            survives(&mut body.island);
        }
        self.relink();
        Ok(())
    }

    /// Removes a shape from its body, whose mass and centre of mass change to match.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        let first = self.find::<ShapeRecord>(shape.0)?;
        let body = self.arena.all::<ShapeRecord>()[first].body.into();
        self.store().disturb_around(body);
        self.remove_pieces(first);
        self.relink();
        self.store().weigh(body);
        Ok(())
    }

    #[cfg(feature = "joints")]
    pub(super) fn retain_joints(
        &mut self,
        keep: impl FnMut(&mut crate::joint::JointRecord) -> bool,
    ) {
        use crate::store::JointKey;

        self.arena.retain(keep);
        let joints = self.arena.all::<crate::joint::JointRecord>().len();
        self.arena
            .remove::<JointKey>(joints..self.arena.all::<JointKey>().len());
        self.state.restructured = true;
    }

    /// Removes the records of one shape, and leaves the lists to [`Self::relink`].
    fn remove_pieces(&mut self, first: usize) {
        let shapes = self.arena.all::<ShapeRecord>();
        let (gone, points) = (pieces_from(shapes, first), shapes[first].piece.pool_range());
        self.arena.remove::<ShapeRecord>(gone.clone());
        self.arena.remove::<Rank>(gone.clone());
        self.arena.remove::<Vec2>(points.clone());
        for later in &mut self.arena.all_mut::<ShapeRecord>()[first..] {
            later.piece.shift_points_down(points.len());
        }

        let survives = |shape: &mut u16| renumber(shape, &gone);
        let mut rank = 0;
        self.arena.retain(|proxy: &mut Proxy| {
            let stays = survives(&mut proxy.shape);
            if stays {
                rank += 1;
            } else {
                self.order.forget(rank);
            }
            stays
        });
        self.arena
            .retain(|cached: &mut CachedContact| cached.pair.shapes.iter_mut().all(survives));
    }

    /// Rebuilds the bodies' lists of shapes and of contacts, and the shapes' ranks.
    fn relink(&mut self) {
        for body in self.arena.all_mut::<BodyRecord>() {
            body.first_shape = NO_SHAPE;
        }
        for index in (0..self.arena.all::<ShapeRecord>().len()).rev() {
            let body = usize::from(self.arena.all::<ShapeRecord>()[index].body);
            let head = &mut self.arena.all_mut::<BodyRecord>()[body].first_shape;
            let next = core::mem::replace(head, index as u16);
            self.arena.all_mut::<ShapeRecord>()[index].next = next;
        }
        let mut store = self.store();
        store.cache.compact(store.bodies, false);
        store.broad_phase.renumber();
        store.state.restructured = true;
    }
}

/// Mends an index after the records in `gone` were removed. Returns whether its own is left.
fn renumber(index: &mut u16, gone: &Range<usize>) -> bool {
    if usize::from(*index) >= gone.end {
        *index -= gone.len() as u16;
        return true;
    }
    usize::from(*index) < gone.start
}
