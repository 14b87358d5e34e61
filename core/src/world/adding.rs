//! Adding bodies and shapes: all is checked and all room is made before anything changes.

use bytemuck::Zeroable;

use super::World;
use crate::arena::Record;
use crate::broad_phase::Proxy;
use crate::handle::Handle;
use crate::limits::MAX_COUNT;
use crate::math::{Pose, Rotation, Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Extras, ImpactRoom, ListRoom, NO_PAIR, NO_SHAPE, ShapeFlags, ShapeRecord};
use crate::{Body, BodyId, BodyKind, Error, Shape, ShapeId};

pub(super) const BODY_WORDS: usize = BodyRecord::WORDS + ListRoom::WORDS + ImpactRoom::WORDS;
pub(super) const PIECE_WORDS: usize = ShapeRecord::WORDS + Proxy::WORDS + ImpactRoom::WORDS;

impl World<'_> {
    /// Adds a body with its shapes, of which it may have any number: all of it, or nothing.
    /// [`BodyRef::shape_ids`](crate::BodyRef::shape_ids) has their ids.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let handle = Shape::rectangle(0.1, 1.0);
    /// let head = Shape::rectangle(0.4, 0.2).offset((0.0, 0.6)).density(8.0);
    /// let hammer = world.add_body(Body::dynamic(), &[handle, head])?;
    /// assert!(world.body(hammer)?.center_of_mass().y > 0.5);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    #[inline(never)]
    pub fn add_body(&mut self, body: Body, shapes: &[Shape<'_>]) -> Result<BodyId, Error> {
        body.check()?;
        let index = self.body_count();
        let words = self
            .words_for(shapes, body.kind)?
            .saturating_add(BODY_WORDS);
        if index >= MAX_COUNT {
            return Err(Error::TooMany);
        }
        self.make_room(words, 1 + shapes.len())?;

        let serial = self.new_serial();
        self.push_body(record_for(&body, serial));
        self.attach(index, shapes);
        // Only now is it known where the centre of mass is, whose velocity this is.
        self.arena.all_mut::<BodyRecord>()[index].motion.velocity =
            Twist::new(body.velocity, body.spin);
        Ok(BodyId(Handle::new(serial, index)))
    }

    /// Adds one more shape to a body, whose mass and centre of mass change to match.
    pub fn add_shape(&mut self, body: BodyId, shape: Shape<'_>) -> Result<ShapeId, Error> {
        let body = self.find::<BodyRecord>(body.0)?;
        let kind = self.arena.all::<BodyRecord>()[body].kind();
        self.make_room(self.words_for(&[shape], kind)?, 1)?;
        let id = Handle::new(self.next_serial, self.arena.all::<ShapeRecord>().len());
        self.attach(body, &[shape]);
        Ok(ShapeId(id))
    }

    /// Checks the shapes for a body of some kind, and sums the room that they need.
    fn words_for(&self, shapes: &[Shape<'_>], kind: BodyKind) -> Result<usize, Error> {
        let (mut indices, mut words) = (0_usize, 0_usize);
        for shape in shapes {
            let footprint = shape.check()?;
            let extras = usize::from(extras_for(shape, 0).is_needed());
            indices = indices.saturating_add(footprint.pieces);
            words = words
                .saturating_add(footprint.points.saturating_mul(Vec2::WORDS))
                .saturating_add(footprint.pieces.saturating_mul(PIECE_WORDS))
                .saturating_add(extras * Extras::WORDS);
            #[cfg(feature = "tiles")]
            if let Some(header) = super::tiles::header_for(shape) {
                super::check_can_have_map(kind)?;
                indices = indices.saturating_add(header.cells());
                words = words.saturating_add(header.words());
            }
        }
        #[cfg(not(feature = "tiles"))]
        let _ = kind;
        let stored = self.stored_shapes();
        if indices > MAX_COUNT - stored.records.len() - stored.maps.cells() {
            return Err(Error::TooMany);
        }
        Ok(words)
    }

    /// Gives a body shapes that have been checked, and for which room has been made.
    fn attach(&mut self, body: usize, shapes: &[Shape<'_>]) {
        let is_new = self.arena.all::<BodyRecord>()[body].last_shape == NO_SHAPE;
        for shape in shapes {
            let Ok(footprint) = shape.outline.footprint() else {
                continue;
            };
            let (serial, first_point) = (self.new_serial(), self.arena.all::<Vec2>().len());
            let (mut record, extras) = (
                shape_record_for(shape, body, serial),
                extras_for(shape, serial),
            );
            if extras.is_needed() {
                record.flags |= ShapeFlags::EXTRAS;
                self.arena.push(extras);
            }
            #[cfg(feature = "tiles")]
            if self.push_map_of(shape, record) {
                continue;
            }
            shape
                .outline
                .write_points(self.arena.extend(footprint.points));
            shape
                .outline
                .for_each_piece(footprint.pieces, first_point, &mut |piece| {
                    self.push_piece(ShapeRecord { piece, ..record });
                });
        }
        let mut store = self.store();
        // A kinematic body has no mass, so a level on one is not weighed again for each tile.
        let kind = store.bodies[body].kind();
        if kind == BodyKind::Dynamic || (is_new && kind != BodyKind::Fixed) {
            store.weigh(body);
        }
        store.disturb(body);
    }

    /// Appends a body that has no shapes yet, and for which room has been made.
    pub(super) fn push_body(&mut self, mut record: BodyRecord) {
        let index = self.body_count();
        (record.last_shape, record.first_pair) = (NO_SHAPE, NO_PAIR);
        if record.linear_damping > 0.0 || record.angular_damping > 0.0 {
            record.flags |= BodyFlags::DRIVEN;
            self.state.has_driven = true;
        }
        self.arena.push(record);
        self.arena.push(ListRoom::zeroed());
        self.arena.push(ImpactRoom::zeroed());
        if record.is_dynamic() {
            self.store().bodies.enlist(index);
        }
    }

    /// Puts a shape at the end of its body's ring.
    #[inline(never)]
    pub(super) fn link_shape(&mut self, shape: usize) {
        let body = usize::from(self.arena.all::<ShapeRecord>()[shape].body);
        let last = &mut self.arena.all_mut::<BodyRecord>()[body].last_shape;
        let last = usize::from(core::mem::replace(last, shape as u16));
        let shapes = self.arena.all_mut::<ShapeRecord>();
        shapes[shape].next = match shapes.get_mut(last) {
            Some(last) => core::mem::replace(&mut last.next, shape as u16),
            None => shape as u16,
        };
    }

    #[inline(never)]
    pub(super) fn push_piece(&mut self, record: ShapeRecord) {
        let (index, body) = (
            self.arena.all::<ShapeRecord>().len(),
            usize::from(record.body),
        );
        self.arena.push(record);
        self.arena.push(Proxy::zeroed());
        self.arena.push(ImpactRoom::zeroed());
        self.link_shape(index);

        let mut store = self.store();
        let bounds = store.bounds_in_place(index);
        store.broad_phase.admit_newest(bounds);
        let body = &mut store.bodies[body];
        if !body.is_fixed() {
            // It finds its own pairs, and wakes what it meets.
            body.lever = max(
                body.lever,
                record.piece.lever(store.shapes.points, body.local_center),
            );
        } else {
            store.disturb_near(index);
        }
    }
}

fn record_for(body: &Body, serial: u32) -> BodyRecord {
    let mut flags = BodyFlags::of_kind(body.kind, true);
    flags.set(BodyFlags::GIVEN_MASS, body.mass.is_some());
    flags.set(BodyFlags::GIVEN_INERTIA, body.inertia.is_some());
    flags.set(BodyFlags::GIVEN_CENTER, body.center_of_mass.is_some());
    flags.set(BodyFlags::LOCKED_ROTATION, body.locks_rotation);

    let mut record = BodyRecord::zeroed();
    record.flags = flags;
    record.local_center = body.center_of_mass.unwrap_or_default();
    record.base = Pose::new(body.position, body.angle);
    record.base.position = record.base.to_world(record.local_center);
    record.gravity_scale = body.gravity_scale;
    (record.linear_damping, record.angular_damping) = (body.linear_damping, body.angular_damping);
    record.mass = body.mass.unwrap_or(0.0);
    record.inertia = body.inertia.unwrap_or(0.0);
    (record.serial, record.tag) = (serial, body.tag);
    record
}

/// All of a shape's record but its piece.
fn shape_record_for(shape: &Shape<'_>, body: usize, serial: u32) -> ShapeRecord {
    let mut record = ShapeRecord::zeroed();
    (record.body, record.serial, record.flags) = (body as u16, serial, shape.flags);
    (record.layers, record.mask) = (shape.layers, shape.mask);
    (record.friction, record.restitution) = (shape.material.friction, shape.material.restitution);
    if !record.is(ShapeFlags::SENSOR) {
        record.density = shape.density;
    }
    if record.is(ShapeFlags::ONE_WAY) {
        let up = Rotation::from_angle(shape.outline.angle).y_axis();
        record.up = [up.x, up.y].map(|it| (it * 127.0 + 0.5_f32.copysign(it)) as i8);
    }
    record
}

fn extras_for(shape: &Shape<'_>, serial: u32) -> Extras {
    Extras {
        serial,
        tag: shape.tag,
        surface_speed: shape.material.surface_speed,
        rolling_resistance: shape.material.rolling_resistance,
    }
}
