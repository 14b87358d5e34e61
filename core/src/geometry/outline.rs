//! A shape as the user describes it, and how that is checked and stored.

use super::{ALL_SHAPES, Piece, wrap};
use crate::error::{in_range, vector_within, within};
use crate::limits::{MAX_ANGLE, MAX_DISTANCE, MAX_SIZE, MIN_SIZE};
use crate::math::{max, min};
use crate::{Error, Pose, Vec2};

/// The form of a shape and its place on the body, not yet checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline<'p> {
    kind: Kind<'p>,
    pub offset: Vec2,
    pub angle: f32,
}

/// Hands each convex part of a concave outline to a visitor, as the number of its faces and each one's
/// first corner and normal. It is a pointer so that only programs with such an outline link its code.
type Cutter = fn(&[Vec2], &mut dyn FnMut(usize, Faces<'_>)) -> Result<(), Error>;
type Faces<'f> = &'f mut dyn Iterator<Item = (Vec2, Vec2)>;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "shapes"), allow(dead_code))]
enum Kind<'p> {
    Rectangle { size: Vec2 },
    Circle { radius: f32 },
    Capsule { ends: [Vec2; 2], radius: f32 },
    Segment { ends: [Vec2; 2] },
    Polygon { points: &'p [Vec2], rounding: f32 },
    Chain { points: &'p [Vec2], looped: bool },
    Concave { points: &'p [Vec2], cut: Cutter },
}

/// What an outline takes to store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub pieces: usize,
    /// Entries of the pool.
    pub points: usize,
}

#[cfg(feature = "shapes")]
impl<'p> Outline<'p> {
    pub const fn circle(radius: f32) -> Self {
        Self::new(Kind::Circle { radius })
    }

    pub const fn capsule(start: Vec2, end: Vec2, radius: f32) -> Self {
        let ends = [start, end];
        Self::new(Kind::Capsule { ends, radius })
    }

    pub const fn segment(start: Vec2, end: Vec2) -> Self {
        Self::new(Kind::Segment { ends: [start, end] })
    }

    /// The convex hull of `points`, grown by `rounding`.
    pub const fn polygon(points: &'p [Vec2], rounding: f32) -> Self {
        Self::new(Kind::Polygon { points, rounding })
    }

    pub const fn concave(points: &'p [Vec2]) -> Self {
        let cut: Cutter = |points, visit| {
            super::concave::cut(points, &mut |part| visit(part.len(), &mut part.faces()))
        };
        Self::new(Kind::Concave { points, cut })
    }

    /// A loop may repeat its first point at the end, or not.
    pub const fn chain(points: &'p [Vec2], looped: bool) -> Self {
        let points = match points {
            [first, .., last] if looped && first.x == last.x && first.y == last.y => {
                points.split_at(points.len() - 1).0
            }
            _ => points,
        };
        Self::new(Kind::Chain { points, looped })
    }
}

impl<'p> Outline<'p> {
    const fn new(kind: Kind<'p>) -> Self {
        Self {
            kind,
            offset: Vec2::ZERO,
            angle: 0.0,
        }
    }

    pub const fn rectangle(width: f32, height: f32) -> Self {
        let size = Vec2::new(width, height);
        Self::new(Kind::Rectangle { size })
    }

    /// Puts the outline's own origin at `offset` in the body's frame.
    pub const fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Turns the outline about its own origin.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Checks the outline. The other methods may be called only on one that passed.
    pub fn footprint(&self) -> Result<Footprint, Error> {
        vector_within("shape offset", self.offset, MAX_DISTANCE)?;
        within("shape angle", self.angle, MAX_ANGLE)?;
        let (mut pieces, mut pooled) = (1, 0);
        match self.kind {
            Kind::Rectangle { size } => {
                check_size("width", size.x)?;
                check_size("height", size.y)?;
            }
            _ if !ALL_SHAPES => {}
            Kind::Circle { radius } => check_size("radius", radius)?,
            Kind::Capsule { ends, radius } => {
                check_size("radius", radius)?;
                check_segment("capsule length", ends)?;
            }
            Kind::Segment { ends } => check_segment("segment length", ends)?,
            Kind::Polygon { points, rounding } => pooled = 2 * check_polygon(points, rounding)?,
            Kind::Chain { points, looped } => {
                pieces = check_chain(points, looped)?;
                pooled = pieces + 3;
            }
            Kind::Concave { points, cut } => {
                check_points(points)?;
                pieces = 0;
                cut(points, &mut |faces, _| {
                    (pieces, pooled) = (pieces + 1, pooled + 2 * faces)
                })?;
                let size = super::measure::bounds_of(points.iter().copied()).size();
                check_size("width", size.x)?;
                check_size("height", size.y)?;
            }
        }
        Ok(Footprint {
            pieces,
            points: pooled,
        })
    }

    /// Fills the outline's entries of the pool.
    pub fn write_points(&self, out: &mut [Vec2]) {
        match self.kind {
            Kind::Polygon { points, .. } if ALL_SHAPES => {
                self.write_faces(&mut wrap::faces(points), out);
            }
            Kind::Concave { points, cut } if ALL_SHAPES => {
                let mut start = 0;
                _ = cut(points, &mut |count, faces| {
                    self.write_faces(faces, &mut out[start..][..2 * count]);
                    start += 2 * count;
                });
            }
            Kind::Chain { points, looped } if ALL_SHAPES => {
                let (pose, count) = (self.pose(), points.len());
                for (slot, point) in out.iter_mut().enumerate() {
                    let index = if looped {
                        (slot + count - 1) % count
                    } else {
                        slot.clamp(1, count) - 1
                    };
                    *point = pose.to_world(points[index]);
                }
            }
            _ => {}
        }
    }

    fn write_faces(&self, faces: Faces<'_>, out: &mut [Vec2]) {
        let pose = self.pose();
        let (vertices, normals) = out.split_at_mut(out.len() / 2);
        for (index, (vertex, normal)) in faces.enumerate() {
            vertices[index] = pose.to_world(vertex);
            normals[index] = pose.rotation.rotate(normal);
        }
    }

    pub fn is_concave(&self) -> bool {
        ALL_SHAPES && matches!(self.kind, Kind::Concave { .. })
    }

    /// Hands each of its `count` pieces to `visit`, given where in the pool its entries begin.
    pub fn for_each_piece(
        &self,
        count: usize,
        mut first_point: usize,
        visit: &mut dyn FnMut(Piece),
    ) {
        match self.kind {
            Kind::Concave { points, cut } if ALL_SHAPES => {
                _ = cut(points, &mut |faces, _| {
                    visit(Piece::polygon(first_point..first_point + 2 * faces, 0.0));
                    first_point += 2 * faces;
                });
            }
            _ => (0..count).for_each(|index| visit(self.piece(index, first_point))),
        }
    }

    /// Piece number `index` of an outline that is not concave.
    pub fn piece(&self, index: usize, first_point: usize) -> Piece {
        let pooled = |count| first_point..first_point + count;
        let capsule = |ends: [Vec2; 2], radius| {
            let pose = self.pose();
            Piece::capsule(ends.map(|end| pose.to_world(end)), radius)
        };
        match self.kind {
            Kind::Rectangle { size } => Piece::rectangle(size * 0.5, self.pose()),
            _ if !ALL_SHAPES => Piece::point(),
            Kind::Concave { .. } => Piece::point(),
            Kind::Circle { radius } => Piece::circle(self.offset, radius),
            Kind::Capsule { ends, radius } => capsule(ends, radius),
            Kind::Segment { ends } => capsule(ends, 0.0),
            Kind::Polygon { points, rounding } => {
                Piece::polygon(pooled(2 * wrap::corners(points).count()), rounding)
            }
            Kind::Chain { points, looped } => {
                Piece::link(pooled(link_count(points, looped) + 3), index)
            }
        }
    }

    fn pose(&self) -> Pose {
        Pose::new(self.offset, self.angle)
    }
}

fn check_size(name: &'static str, size: f32) -> Result<(), Error> {
    in_range(name, size, MIN_SIZE, MAX_SIZE).map(drop)
}

fn check_points(points: &[Vec2]) -> Result<(), Error> {
    points
        .iter()
        .try_for_each(|&point| vector_within("shape point", point, MAX_DISTANCE).map(drop))
}

fn check_segment(name: &'static str, ends: [Vec2; 2]) -> Result<(), Error> {
    check_points(&ends)?;
    check_size(name, (ends[1] - ends[0]).length())
}

/// Returns the number of corners.
fn check_polygon(points: &[Vec2], rounding: f32) -> Result<usize, Error> {
    in_range("rounding", rounding, 0.0, MAX_SIZE)?;
    check_points(points)?;
    let (mut corners, mut narrowest) = (0, f32::MAX);
    for (vertex, normal) in wrap::faces(points) {
        let depths = points.iter().map(|&point| normal.dot(vertex - point));
        narrowest = min(narrowest, depths.fold(0.0, max));
        corners += 1;
    }
    if corners < 3 {
        return Err(Error::DegeneratePolygon);
    }
    check_size("polygon thickness", narrowest + 2.0 * rounding)?;
    let size = super::measure::bounds_of(points.iter().copied()).size();
    in_range("polygon size", max(size.x, size.y), 0.0, MAX_SIZE)?;
    Ok(corners)
}

/// Returns the number of segments.
fn check_chain(points: &[Vec2], looped: bool) -> Result<usize, Error> {
    if points.len() < 2 + usize::from(looped) {
        return Err(Error::ChainTooShort);
    }
    let links = link_count(points, looped);
    for index in 0..links {
        let ends = [points[index], points[(index + 1) % points.len()]];
        check_segment("chain segment length", ends)?;
    }
    Ok(links)
}

fn link_count(points: &[Vec2], looped: bool) -> usize {
    points.len() - usize::from(!looped)
}
