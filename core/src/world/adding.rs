//! Adding bodies and shapes: all is checked and all room is made before anything changes.

use bytemuck::Zeroable;

use super::World;
use crate::arena::Record;
use crate::broad_phase::{Proxy, Rank};
use crate::handle::Handle;
use crate::limits::MAX_COUNT;
use crate::math::{Pose, Vec2};
use crate::solver::{Motion, Twist};
use crate::store::{
    BodyFlags, BodyRecord, Given, NO_CONTACT, NO_SHAPE, Scratch, ShapeFlags, ShapeRecord,
    shape_list,
};
use crate::{Body, BodyId, BodyKind, Error, Shape, ShapeId};

const BODY_WORDS: usize = Motion::WORDS + BodyRecord::WORDS + Scratch::WORDS;
const PIECE_WORDS: usize = ShapeRecord::WORDS + Proxy::WORDS + Rank::WORDS;
/// A body that brings more than this, as long terrain does, has them sorted at once. Searching
/// around each while they lie unsorted would take quadratic time.
const MANY_PIECES: usize = 64;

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
        self.arena.push(Motion::default());
        self.arena.push(record_for(&body, serial));
        self.arena.push(Scratch::zeroed());
        self.attach(index, shapes);
        // Only now is it known where the centre of mass is, whose velocity this is.
        self.arena.all_mut::<Motion>()[index].velocity = Twist::new(body.velocity, body.spin);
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
        let old_pieces = self.arena.all::<ShapeRecord>().len();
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
                        next: (self.arena.all::<ShapeRecord>().len() + 1) as u16,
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
        self.link_shapes(body, old_pieces);
        let mut store = self.store();
        store.weigh(body);
        store.bound_in_place(body);
        if store.shapes.len() - old_pieces > MANY_PIECES {
            store.broad_phase.rebalance();
        }
        // A body that can move wakes what it meets by itself.
        if store.bodies[body].is_fixed() {
            store.disturb_around(body);
        } else {
            store.disturb(body);
        }
    }

    #[inline(never)]
    fn push_piece(&mut self, record: ShapeRecord) {
        let index = self.arena.all::<ShapeRecord>().len();
        self.arena.push(record);
        self.arena.push(Proxy::new(index as u16, record.body));
        self.arena.push(Rank(index as u32));
    }

    /// Hangs the shapes from `first` on, which all belong to `body`, at the end of its list.
    fn link_shapes(&mut self, body: usize, first: usize) {
        let head = self.arena.all::<BodyRecord>()[body].first_shape;
        let shapes = self.arena.all_mut::<ShapeRecord>();
        let Some(newest) = shapes[first..].last_mut() else {
            return;
        };
        newest.next = NO_SHAPE;
        match shape_list(shapes, head).last() {
            Some(last) => shapes[last].next = first as u16,
            None => self.arena.all_mut::<BodyRecord>()[body].first_shape = first as u16,
        }
    }
}

fn record_for(body: &Body, serial: u32) -> BodyRecord {
    let is_dynamic = body.kind == BodyKind::Dynamic;
    let mut flags = match body.kind {
        BodyKind::Fixed => BodyFlags::empty(),
        BodyKind::Kinematic => BodyFlags::KINEMATIC | BodyFlags::AWAKE,
        BodyKind::Dynamic => BodyFlags::DYNAMIC | BodyFlags::AWAKE | BodyFlags::FREE,
    };
    flags.set(
        BodyFlags::DRIVEN,
        body.linear_damping > 0.0 || body.angular_damping > 0.0,
    );

    let mut given = Given::empty();
    given.set(Given::MASS, body.mass.is_some());
    given.set(Given::INERTIA, body.inertia.is_some());
    given.set(Given::CENTER, body.center_of_mass.is_some());
    given.set(Given::LOCKED_ROTATION, body.locks_rotation);

    let local_center = body.center_of_mass.unwrap_or_default();
    let mut anchor = Pose::new(body.position, body.angle);
    anchor.position = anchor.to_world(local_center);
    BodyRecord {
        flags,
        given,
        first_shape: NO_SHAPE,
        first_contact: NO_CONTACT,
        anchor,
        local_center,
        gravity_scale: body.gravity_scale,
        linear_damping: body.linear_damping,
        angular_damping: body.angular_damping,
        mass: body.mass.filter(|_| is_dynamic).unwrap_or(0.0),
        inertia: body.inertia.filter(|_| is_dynamic).unwrap_or(0.0),
        serial,
        tag: body.tag,
        ..BodyRecord::zeroed()
    }
}
