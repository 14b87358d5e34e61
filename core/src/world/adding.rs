//! Adding bodies and shapes: all is checked and all room is made before anything changes.

use bytemuck::Zeroable;

use super::World;
use crate::arena::Record;
use crate::broad_phase::Proxy;
use crate::handle::Handle;
use crate::limits::MAX_COUNT;
use crate::math::{Pose, Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{AgendaRoom, ListRoom, NO_PAIR, NO_SHAPE, ShapeFlags, ShapeRecord};
use crate::{Body, BodyId, BodyKind, Error, Shape, ShapeId};

const BODY_WORDS: usize = BodyRecord::WORDS + ListRoom::WORDS + AgendaRoom::WORDS;
const PIECE_WORDS: usize = ShapeRecord::WORDS + Proxy::WORDS + AgendaRoom::WORDS;

impl World<'_> {
    /// Adds a body with its shapes, of which it may have any number: all of it, or nothing.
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
        let words = self.words_for(shapes)?.saturating_add(BODY_WORDS);
        if index >= MAX_COUNT {
            return Err(Error::TooMany);
        }
        self.make_room(words, 1 + shapes.len())?;

        let serial = self.new_serial();
        let record = record_for(&body, serial);
        self.state.has_driven |= record.is(BodyFlags::DRIVEN);
        self.arena.push(record);
        self.arena.push(ListRoom::zeroed());
        self.arena.push(AgendaRoom::zeroed());
        if body.kind == BodyKind::Dynamic {
            self.store().bodies.enlist(index);
        }
        self.attach(index, shapes);
        // Only now is it known where the centre of mass is, whose velocity this is.
        self.arena.all_mut::<BodyRecord>()[index].motion.velocity =
            Twist::new(body.velocity, body.spin);
        Ok(BodyId(Handle::new(serial, index)))
    }

    /// Adds one more shape to a body, whose mass and centre of mass change to match.
    pub fn add_shape(&mut self, body: BodyId, shape: Shape<'_>) -> Result<ShapeId, Error> {
        let body = self.find::<BodyRecord>(body.0)?;
        self.make_room(self.words_for(&[shape])?, 1)?;
        let id = Handle::new(self.next_serial, self.arena.all::<ShapeRecord>().len());
        self.attach(body, &[shape]);
        Ok(ShapeId(id))
    }

    /// Checks the shapes, and sums the room that they need.
    fn words_for(&self, shapes: &[Shape<'_>]) -> Result<usize, Error> {
        let (mut pieces, mut points) = (0_usize, 0_usize);
        for shape in shapes {
            let footprint = shape.check()?;
            pieces = pieces.saturating_add(footprint.pieces);
            points = points.saturating_add(footprint.points);
        }
        if pieces > MAX_COUNT - self.arena.all::<ShapeRecord>().len() {
            return Err(Error::TooMany);
        }
        Ok(points
            .saturating_mul(Vec2::WORDS)
            .saturating_add(pieces * PIECE_WORDS))
    }

    /// Gives a body shapes that have been checked, and for which room has been made.
    fn attach(&mut self, body: usize, shapes: &[Shape<'_>]) {
        let is_new = self.arena.all::<BodyRecord>()[body].last_shape == NO_SHAPE;
        for shape in shapes {
            if let Ok(footprint) = shape.outline.footprint() {
                let (serial, first_point) = (self.new_serial(), self.arena.all::<Vec2>().len());
                shape
                    .outline
                    .write_points(self.arena.extend(footprint.points));
                for piece in 0..footprint.pieces {
                    self.push_piece(ShapeRecord {
                        piece: shape.outline.piece(piece, first_point),
                        body: body as u16,
                        next: NO_SHAPE,
                        flags: shape.flags,
                        layers: shape.layers,
                        mask: shape.mask,
                        friction: shape.friction,
                        restitution: shape.restitution,
                        density: if shape.flags.contains(ShapeFlags::SENSOR) {
                            0.0
                        } else {
                            shape.density
                        },
                        serial,
                    });
                }
            }
        }
        let mut store = self.store();
        // A kinematic body has no mass, so a level on one is not weighed again for each tile.
        if store.bodies[body].is_dynamic() || (is_new && !store.bodies[body].is_fixed()) {
            store.weigh(body);
        }
        store.disturb(body);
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
    fn push_piece(&mut self, record: ShapeRecord) {
        let (index, body) = (
            self.arena.all::<ShapeRecord>().len(),
            usize::from(record.body),
        );
        self.arena.push(record);
        self.arena.push(Proxy::zeroed());
        self.arena.push(AgendaRoom::zeroed());
        self.link_shape(index);

        let mut store = self.store();
        let bounds = store.bounds_in_place(index);
        store.broad_phase.admit_newest(bounds);
        let body = &mut store.bodies[body];
        if !body.is_fixed() {
            // It finds its own pairs, and wakes what it meets.
            body.lever = max(
                body.lever,
                record.piece.lever(store.points, body.local_center),
            );
        } else {
            store.disturb_near(index);
        }
    }
}

fn record_for(body: &Body, serial: u32) -> BodyRecord {
    let is_dynamic = body.kind == BodyKind::Dynamic;
    let mut flags = match body.kind {
        BodyKind::Fixed => BodyFlags::empty(),
        BodyKind::Kinematic => BodyFlags::KINEMATIC,
        BodyKind::Dynamic => BodyFlags::DYNAMIC | BodyFlags::FLYING,
    };
    flags.set(
        BodyFlags::DRIVEN,
        body.linear_damping > 0.0 || body.angular_damping > 0.0,
    );
    flags.set(BodyFlags::GIVEN_MASS, body.mass.is_some());
    flags.set(BodyFlags::GIVEN_INERTIA, body.inertia.is_some());
    flags.set(BodyFlags::GIVEN_CENTER, body.center_of_mass.is_some());
    flags.set(BodyFlags::LOCKED_ROTATION, body.locks_rotation);

    let mut record = BodyRecord::zeroed();
    record.flags = flags;
    (record.last_shape, record.first_pair) = (NO_SHAPE, NO_PAIR);
    record.local_center = body.center_of_mass.unwrap_or_default();
    record.base = Pose::new(body.position, body.angle);
    record.base.position = record.base.to_world(record.local_center);
    record.gravity_scale = body.gravity_scale;
    (record.linear_damping, record.angular_damping) = (body.linear_damping, body.angular_damping);
    record.mass = body.mass.filter(|_| is_dynamic).unwrap_or(0.0);
    record.inertia = body.inertia.filter(|_| is_dynamic).unwrap_or(0.0);
    (record.serial, record.tag) = (serial, body.tag);
    record
}
