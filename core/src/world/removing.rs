//! Removing bodies and shapes. The records after them close up, so all indices are mended here.

use core::ops::Range;

use super::World;
use crate::broad_phase::Proxy;
use crate::math::Vec2;
use crate::solver::BodyRecord;
use crate::store::{ImpactRoom, ListRoom, NO_SHAPE, ShapeRecord, pieces_from};
use crate::{BodyId, BodyKind, Error, ShapeId};

impl World<'_> {
    /// Removes a body with its shapes, joints, thrusters and springs, and wakes what it held up.
    pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
        let index = self.find::<BodyRecord>(body.0)?;
        self.store().disturb_around(index);
        let is_its = |shape: &ShapeRecord| usize::from(shape.body) == index;
        while let Some(first) = self.arena.all().iter().position(is_its) {
            self.remove_pieces(first);
        }

        let (gone, record) = (index..index + 1, self.arena.all::<BodyRecord>()[index]);
        self.store()
            .pairs
            .retain(&mut |key| key.bodies.iter_mut().all(|body| renumber(body, &gone)));
        self.arena.remove::<BodyRecord>(gone.clone());
        self.arena.remove::<ListRoom>(0..1);
        self.arena.remove::<ImpactRoom>(0..1);
        self.retire(record.serial, record.tag);
        let survives = |body: &mut u16| renumber(body, &gone);
        self.arena
            .retain(|shape: &mut ShapeRecord| survives(&mut shape.body));
        #[cfg(feature = "forces")]
        self.arena
            .retain(|actuator: &mut crate::store::Actuator| survives(&mut actuator.body));
        #[cfg(feature = "joints")]
        self.retain_joints(|joint| joint.bodies.iter_mut().all(survives));
        // No ring of sleepers leads to this body, since it has woken.
        for body in self.arena.all_mut::<BodyRecord>() {
            survives(&mut body.island);
        }
        self.store().bodies.relist();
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
        let mut store = self.store();
        if store.bodies[body].kind() != BodyKind::Fixed {
            store.weigh(body);
        }
        Ok(())
    }

    #[cfg(feature = "joints")]
    pub(super) fn retain_joints(
        &mut self,
        keep: impl FnMut(&mut crate::joint::JointRecord) -> bool,
    ) {
        use crate::store::{JointKey, JointOrder};

        self.arena.retain(keep);
        let gone =
            self.arena.all::<crate::joint::JointRecord>().len()..self.arena.all::<JointKey>().len();
        self.arena.remove::<JointKey>(gone.clone());
        self.arena.remove::<JointOrder>(gone);
        self.state.are_joints_rearranged = true;
    }

    /// Removes the records of one shape, and leaves the lists to [`Self::relink`].
    fn remove_pieces(&mut self, first: usize) {
        let shapes = self.stored_shapes();
        let (gone, count) = (pieces_from(shapes.records, first), shapes.records.len());
        let points =
            shapes[first].piece.pool_range().start..shapes[gone.end - 1].piece.pool_range().end;
        let (serial, tag) = (shapes[first].serial, shapes.tag(first));
        #[cfg(feature = "tiles")]
        let cells = self.remove_map_among(&gone);
        #[cfg(not(feature = "tiles"))]
        let cells = 0..0;
        self.arena.remove::<ShapeRecord>(gone.clone());
        self.arena.remove::<Proxy>(gone.clone());
        self.arena.remove::<ImpactRoom>(0..gone.len());
        self.arena.remove::<Vec2>(points.clone());
        for later in &mut self.arena.all_mut::<ShapeRecord>()[first..] {
            later.piece.shift_points_down(points.len());
        }

        self.retire(serial, tag);

        let survives = |shape: &mut u16| {
            let index = usize::from(*shape);
            if index < count {
                return renumber(shape, &gone);
            }
            // Cells are counted from the top.
            *shape += if index < cells.start {
                cells.len() as u16
            } else {
                0
            };
            !cells.contains(&index)
        };
        self.store()
            .pairs
            .retain(&mut |key| key.shapes.iter_mut().all(survives));
    }

    /// Rebuilds the bodies' rings of shapes and lists of pairs, and the broad phase.
    fn relink(&mut self) {
        for body in self.arena.all_mut::<BodyRecord>() {
            body.last_shape = NO_SHAPE;
        }
        for shape in 0..self.arena.all::<ShapeRecord>().len() {
            self.link_shape(shape);
        }
        let mut store = self.store();
        store.pairs.relink(store.bodies.records);
        store.broad_phase.rebuild();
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
