//! The narrow phase, as the step sees it: which shapes make a pair, and how a pair lies.

use crate::geometry::{ALL_SHAPES, Manifold, Placed, Tiles, collide};
use crate::math::{Aabb, Pose, Vec2, max, min};
use crate::settings::Settings;
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};
use crate::store::{Pair, PairFlags, PairKey, ShapeFlags, Shapes};

/// Metres. Points no further apart than this touch.
pub(crate) const TOUCHING: f32 = 0.001;
/// Metres by which a graze is deeper than the slop, for a corner that cannot give way.
const GRAZE: f32 = 0.0015;
/// The same between dynamic bodies, which can come to rest overlapping by a graze.
const MUTUAL_GRAZE: f32 = 0.0002;
/// The deepest graze in tolerances, which matters for tiny bodies.
const GRAZE_TOLERANCES: f32 = 3.0;
/// A one-way platform is solid for normals within 60° of its up.
const UPWARD: f32 = 0.5;
/// Metres. A shape that is first seen deeper than this in a one-way platform did not land on it.
const MAX_LANDING_DEPTH: f32 = 0.03;

#[derive(Clone, Copy)]
pub(crate) struct Collider<'t> {
    pub shapes: Shapes<'t>,
    /// The longest, in seconds.
    pub substep: f32,
    /// The bodies that joints keep from colliding, sorted.
    #[cfg(feature = "joints")]
    joined: &'t [crate::store::JointKey],
    /// Those of both shapes together, in metres.
    skins: f32,
    slop: f32,
}

/// A pair's geometry at one instant. Positions count from b's base, where f32 is finest.
pub(crate) struct Snapshot {
    /// With the skins taken off its gaps.
    pub manifold: Manifold,
    pub centers: [Vec2; 2],
    pub offsets: [Twist; 2],
}

impl Snapshot {
    /// The contact for one that has a point.
    #[inline(never)]
    pub fn contact(&self, [a, b]: [&BodyRecord; 2], friction: f32) -> Contact {
        Contact::new(
            &self.manifold,
            self.centers,
            self.offsets,
            [&a.motion, &b.motion],
            friction,
        )
    }
}

impl<'t> Collider<'t> {
    pub fn new(shapes: Shapes<'t>, settings: &Settings) -> Self {
        Self {
            shapes,
            substep: settings.max_substep,
            #[cfg(feature = "joints")]
            joined: &[],
            skins: 2.0 * settings.skin,
            slop: settings.slop,
        }
    }

    #[cfg(feature = "joints")]
    pub fn parting(self, joined: &'t [crate::store::JointKey]) -> Self {
        Self { joined, ..self }
    }

    /// The pair of two shapes, if they collide or one senses the other. Either may be a cell, if it is the
    /// first of its run.
    #[inline(never)]
    pub fn pair_of(&self, bodies: &[BodyRecord], one: usize, other: usize) -> Option<Pair> {
        let mut indices = [one.min(other), one.max(other)];
        let (is_cell, mut is_ledge) = (self.shapes.is_cell(indices[1]), false);
        let mut records = indices;
        if is_cell {
            let (map, is_one_way) = self.head_of_run(indices[1])?;
            (indices, records, is_ledge) =
                ([indices[1], indices[0]], [map, indices[0]], is_one_way);
        }
        let mut shapes = records.map(|shape| &self.shapes[shape]);
        if shapes[0].body == shapes[1].body || !shapes[0].accepts(shapes[1]) {
            return None;
        }
        let [mut a, mut b] = shapes.map(|shape| &bodies[usize::from(shape.body)]);
        if !b.is_dynamic() && (a.is_dynamic() || b.is_fixed()) && !is_cell {
            (indices, shapes, a, b) = ([indices[1], indices[0]], [shapes[1], shapes[0]], b, a);
        }
        let either_is = |flags| shapes[0].is(flags) || shapes[1].is(flags);
        if a.is_disabled() || (!b.is_dynamic() && (b.is_fixed() || !either_is(ShapeFlags::SENSOR)))
        {
            return None;
        }
        let key = PairKey {
            shapes: indices.map(|shape| shape as u16),
            bodies: shapes.map(|shape| shape.body),
        };
        #[cfg(feature = "joints")]
        if b.is_jointed() {
            let joined = crate::store::JointKey::new(key.bodies);
            self.joined.binary_search(&joined).err()?;
        }
        let mut flags = PairFlags::empty();
        flags.set(PairFlags::AGAINST_KINEMATIC, a.is(BodyFlags::KINEMATIC));
        flags.set(PairFlags::AGAINST_FIXED, a.is_fixed());
        flags.set(
            PairFlags::WATCHED,
            is_ledge || either_is(ShapeFlags::WATCHED),
        );
        Some(Pair::new(key, flags))
    }

    /// If a cell is the first of a run: the index of its map's shape, and whether it is one-way.
    #[inline(never)]
    fn head_of_run(&self, cell: usize) -> Option<(usize, bool)> {
        let (map, run) = self.shapes.run(cell)?;
        let is_one_way = run.tile.form() == crate::Tile::ONE_WAY;
        (map.index_of(&run) == cell && !run.tile.is_empty()).then_some((map.shape(), is_one_way))
    }

    /// Whether either shape has any of `flags`.
    #[cfg(feature = "events")]
    #[inline(never)]
    pub fn either_is(&self, key: PairKey, flags: ShapeFlags) -> bool {
        let [a, b] = key.shape_indices();
        self.shapes.is(a, flags) || self.shapes[b].is(flags)
    }

    #[inline(never)]
    pub fn bounds(&self, shape: usize, pose: Pose) -> Aabb {
        self.shapes[shape].placed(self.shapes.points, pose).bounds()
    }

    /// Collides a pair with its bodies at `offsets`. Points further apart than `reach` are left out.
    #[inline(never)]
    pub fn collide(
        &self,
        key: PairKey,
        [a, b]: [&BodyRecord; 2],
        offsets: &[Twist; 2],
        reach: f32,
    ) -> Snapshot {
        let ([shape_a, shape_b], points) = (key.shape_indices(), self.shapes.points);
        let centers = [
            (a.base.position - b.base.position) + offsets[0].linear,
            offsets[1].linear,
        ];
        let frame_a = frame(a, centers[0], offsets[0].angular);
        let placed_b =
            self.shapes[shape_b].placed(points, frame(b, centers[1], offsets[1].angular));
        let (reach, graze) = (reach + self.skins, self.graze(a, b) - self.skins);
        let mut manifold = if self.shapes.is_cell(shape_a) {
            self.collide_cell(shape_a, frame_a, placed_b, [reach, graze, b.tolerance()])
        } else {
            collide(
                &self.shapes[shape_a].placed(points, frame_a),
                &placed_b,
                reach,
                graze,
            )
        };
        manifold.gap -= self.skins;
        manifold.points[0].separation -= self.skins;
        manifold.points[1].separation -= self.skins;
        Snapshot {
            manifold,
            centers,
            offsets: *offsets,
        }
    }

    #[inline(never)]
    fn collide_cell(
        &self,
        cell: usize,
        pose: Pose,
        other: Placed,
        [reach, graze, overhang]: [f32; 3],
    ) -> Manifold {
        let Some((map, run)) = self.shapes.run(cell) else {
            return Manifold::without_points(Vec2::Y, f32::MAX);
        };
        let (grid, run) = (&map.grid, &run);
        let tiles = Tiles {
            grid,
            run,
            reach,
            graze,
            overhang,
        };
        tiles.collide(&grid.placed(run, pose, &mut None), &other)
    }

    /// How far a corner may stand in a shape's way and be slid past, in metres. It is more than a
    /// resting shape sinks, so that the seams between flush tiles catch nothing.
    #[inline]
    fn graze(&self, a: &BodyRecord, b: &BodyRecord) -> f32 {
        let depth = if a.is_dynamic() { MUTUAL_GRAZE } else { GRAZE };
        min(self.slop + depth, GRAZE_TOLERANCES * b.tolerance())
    }

    /// Whether a round shape, going straight on, would only graze the corner that it approaches.
    #[inline]
    pub fn is_seam(&self, [a, b]: [&BodyRecord; 2], manifold: &Manifold) -> bool {
        let radius = manifold.corner_radius;
        if !ALL_SHAPES || radius == 0.0 || a.is_dynamic() {
            return false;
        }
        let velocity = b.motion.velocity.linear - a.motion.velocity.linear;
        let miss = (radius + manifold.gap) * velocity.cross(manifold.normal);
        let clearance = max(radius + self.skins - self.graze(a, b), 0.9 * radius);
        velocity.dot(manifold.normal) < 0.0
            && miss * miss > clearance * clearance * velocity.length_squared()
    }
}

/// Whether what is first seen `depth` metres inside a one-way platform, where that has this `normal`, has
/// come down on it.
pub(crate) fn is_landing(normal: Vec2, up: Vec2, depth: f32) -> bool {
    normal.dot(up) >= UPWARD && depth <= MAX_LANDING_DEPTH
}

/// The length that is small for a pair: that of its smaller dynamic body, in metres.
#[inline]
pub(super) fn tolerance([a, b]: [&BodyRecord; 2]) -> f32 {
    if a.is_dynamic() {
        min(a.tolerance(), b.tolerance())
    } else {
        b.tolerance()
    }
}

/// A body's frame when its centre of mass is at `center` and it has turned from its base.
#[inline(always)]
fn frame(body: &BodyRecord, center: Vec2, turn: f32) -> Pose {
    let mut rotation = body.base.rotation;
    // A body without a lever is fixed, or a disc that looks the same however it turns.
    if body.lever > 0.0 {
        rotation = rotation.turned(turn);
    }
    body.frame_about(Pose {
        position: center,
        rotation,
    })
}
