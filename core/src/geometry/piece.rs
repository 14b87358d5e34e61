//! One convex part of a shape, packed into 24 bytes.

use core::ops::Range;

use bytemuck::{Pod, Zeroable, cast};

use super::ALL_SHAPES;
use super::Tile;
use crate::{Aabb, Pose, Rotation, Vec2};

/// The form of a shape, in its body's frame. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A rectangle.
    Rectangle {
        /// Where its middle is, and how it is turned.
        pose: Pose,
        /// Its full width and height.
        size: Vec2,
    },
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// All that is within `radius` of a line segment.
    Capsule {
        /// The centre of one cap.
        start: Vec2,
        /// The centre of the other.
        end: Vec2,
        /// Half its thickness.
        radius: f32,
    },
    /// A convex polygon.
    Polygon {
        /// Its corners, counter-clockwise.
        vertices: &'a [Vec2],
        /// How far the surface lies outside the vertices; zero for sharp corners.
        rounding: f32,
    },
    /// A line segment, on its own or as part of a chain.
    Segment {
        /// One end.
        start: Vec2,
        /// The other end.
        end: Vec2,
    },
    /// A whole tile map. Its [`ShapeRef`](crate::ShapeRef) has its cells.
    #[non_exhaustive]
    TileMap {
        /// What its cells take up.
        bounds: Aabb,
        /// How many cells it has from left to right.
        columns: u16,
        /// How many from bottom to top.
        rows: u16,
        /// The side of each.
        cell_size: f32,
    },
    /// One cell of a tile map.
    #[non_exhaustive]
    Tile {
        /// What the whole cell takes up.
        bounds: Aabb,
        /// What it holds.
        tile: Tile,
    },
}

/// A rectangle about the origin of `pose`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub pose: Pose,
    pub half: Vec2,
}

impl Rectangle {
    /// The corners in the rectangle's own frame, counter-clockwise from the lower left.
    pub fn corners(self) -> [Vec2; 4] {
        let lower_right = Vec2::new(self.half.x, -self.half.y);
        [-self.half, lower_right, self.half, -lower_right]
    }
}

/// A piece, unpacked.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form<'a> {
    Rectangle(Rectangle),
    Circle {
        center: Vec2,
        radius: f32,
    },
    /// A segment is a capsule without radius.
    Capsule {
        ends: [Vec2; 2],
        radius: f32,
    },
    /// Normal `i` belongs to the face from vertex `i` to the next.
    Polygon {
        vertices: &'a [Vec2],
        normals: &'a [Vec2],
        radius: f32,
    },
    /// A segment of a chain. Each end has a ghost: the chain's next point beyond it, or the end
    /// itself where the chain stops.
    Link {
        ends: [Vec2; 2],
        ghosts: [Vec2; 2],
    },
}

/// One convex thing in a body's frame.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Piece {
    /// One of the constants below. A rectangle that is offset or turned needs all six words, so it
    /// keeps its half width here, whose bits are never such a small integer.
    kind: u32,
    words: [u32; 5],
}

const CENTRED_RECTANGLE: u32 = 0;
const CIRCLE: u32 = 1;
const CAPSULE: u32 = 2;
const POLYGON: u32 = 3;
const LINK: u32 = 4;

impl Piece {
    fn of_floats(kind: u32, floats: [f32; 5]) -> Self {
        let words = cast(floats);
        Self { kind, words }
    }

    fn pooled(kind: u32, points: Range<usize>, detail: u32) -> Self {
        let words = [points.start as u32, points.end as u32, detail, 0, 0];
        Self { kind, words }
    }

    pub fn rectangle(half: Vec2, pose: Pose) -> Self {
        if pose == Pose::IDENTITY {
            return Self::of_floats(CENTRED_RECTANGLE, [half.x, half.y, 0.0, 0.0, 0.0]);
        }
        let (Vec2 { x, y }, Rotation { cos, sin }) = (pose.position, pose.rotation);
        Self::of_floats(half.x.to_bits(), [half.y, x, y, cos, sin])
    }

    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::of_floats(CIRCLE, [center.x, center.y, radius, 0.0, 0.0])
    }

    pub fn capsule([start, end]: [Vec2; 2], radius: f32) -> Self {
        Self::of_floats(CAPSULE, [start.x, start.y, end.x, end.y, radius])
    }

    /// `points` holds the vertices, then as many normals.
    pub fn polygon(points: Range<usize>, radius: f32) -> Self {
        Self::pooled(POLYGON, points, radius.to_bits())
    }

    /// `points` holds the whole chain between its two ghosts.
    pub fn link(points: Range<usize>, index: usize) -> Self {
        Self::pooled(LINK, points, index as u32)
    }

    /// Piece number `index` of the same chain.
    pub(super) fn sibling(&self, index: usize) -> Self {
        match self.kind {
            LINK => Self::link(self.pool_range(), index),
            _ => *self,
        }
    }

    /// How far its surface lies outside its core, in metres.
    #[inline]
    pub fn rounding(&self) -> f32 {
        match self.kind {
            CIRCLE | POLYGON if ALL_SHAPES => self.float(2),
            CAPSULE if ALL_SHAPES => self.float(4),
            _ => 0.0,
        }
    }

    /// Whether it is more than a segment.
    #[inline]
    pub fn has_area(&self) -> bool {
        !ALL_SHAPES || !matches!(self.kind, CAPSULE | LINK) || self.rounding() > 0.0
    }

    pub fn is_link(&self) -> bool {
        ALL_SHAPES && self.kind == LINK
    }

    fn is_pooled(&self) -> bool {
        ALL_SHAPES && matches!(self.kind, POLYGON | LINK)
    }

    /// Its points in the pool. A chain's links share theirs.
    pub fn pool_range(&self) -> Range<usize> {
        if self.is_pooled() {
            self.words[0] as usize..self.words[1] as usize
        } else {
            0..0
        }
    }

    /// Follows its points, which have moved `count` places towards the start of the pool.
    pub fn shift_points_down(&mut self, count: usize) {
        if self.is_pooled() {
            self.words[0] -= count as u32;
            self.words[1] -= count as u32;
        }
    }

    #[inline(always)]
    fn float(&self, index: usize) -> f32 {
        f32::from_bits(self.words[index])
    }

    #[inline(always)]
    fn vector(&self, index: usize) -> Vec2 {
        Vec2::new(self.float(index), self.float(index + 1))
    }

    #[inline(always)]
    pub(super) fn form<'a>(&self, pool: &'a [Vec2]) -> Form<'a> {
        match self.kind {
            CENTRED_RECTANGLE => Form::Rectangle(Rectangle {
                pose: Pose::IDENTITY,
                half: self.vector(0),
            }),
            CIRCLE if ALL_SHAPES => Form::Circle {
                center: self.vector(0),
                radius: self.float(2),
            },
            CAPSULE if ALL_SHAPES => Form::Capsule {
                ends: [self.vector(0), self.vector(2)],
                radius: self.float(4),
            },
            POLYGON if ALL_SHAPES => {
                let points = &pool[self.pool_range()];
                let (vertices, normals) = points.split_at(points.len() / 2);
                Form::Polygon {
                    vertices,
                    normals,
                    radius: self.float(2),
                }
            }
            LINK if ALL_SHAPES => {
                let points = &pool[(self.words[0] + self.words[2]) as usize..][..4];
                Form::Link {
                    ends: [points[1], points[2]],
                    ghosts: [points[0], points[3]],
                }
            }
            _ => Form::Rectangle(self.displaced_rectangle()),
        }
    }

    #[inline(always)]
    fn displaced_rectangle(&self) -> Rectangle {
        let (cos, sin) = (self.float(3), self.float(4));
        Rectangle {
            pose: Pose {
                position: self.vector(1),
                rotation: Rotation { cos, sin },
            },
            half: Vec2::new(f32::from_bits(self.kind), self.float(0)),
        }
    }

    /// The piece as the user sees it.
    #[inline]
    pub fn geometry<'a>(&self, pool: &'a [Vec2]) -> Geometry<'a> {
        match self.form(pool) {
            Form::Rectangle(Rectangle { pose, half }) => Geometry::Rectangle {
                pose,
                size: half * 2.0,
            },
            Form::Circle { center, radius } => Geometry::Circle { center, radius },
            Form::Capsule {
                ends: [start, end],
                radius,
            } if radius > 0.0 => Geometry::Capsule { start, end, radius },
            Form::Capsule { ends, .. } | Form::Link { ends, .. } => Geometry::Segment {
                start: ends[0],
                end: ends[1],
            },
            Form::Polygon {
                vertices, radius, ..
            } => Geometry::Polygon {
                vertices,
                rounding: radius,
            },
        }
    }
}

/// A piece somewhere in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub piece: &'a Piece,
    pub pool: &'a [Vec2],
    /// The pose of the body's frame.
    pub pose: Pose,
}

impl<'a> Placed<'a> {
    /// The piece in its body's frame.
    #[inline(always)]
    pub(super) fn form(&self) -> Form<'a> {
        self.piece.form(self.pool)
    }

    /// The piece in the world's frame, if it is a rectangle.
    #[inline(always)]
    pub(super) fn rectangle(&self) -> Option<Rectangle> {
        match self.piece.kind {
            CENTRED_RECTANGLE => Some(Rectangle {
                pose: self.pose,
                half: self.piece.vector(0),
            }),
            CIRCLE..=LINK if ALL_SHAPES => None,
            _ => {
                let Rectangle { pose, half } = self.piece.displaced_rectangle();
                let pose = self.pose.carrying(pose);
                Some(Rectangle { pose, half })
            }
        }
    }

    /// The centre in the world's frame and the radius, if the piece is a circle.
    #[inline(always)]
    pub(super) fn circle(&self) -> Option<(Vec2, f32)> {
        let piece = self.piece;
        (piece.kind == CIRCLE).then(|| (self.pose.to_world(piece.vector(0)), piece.float(2)))
    }
}
