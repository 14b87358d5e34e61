//! Keeps things from catching on the seams of a tile map.
//!
//! On its own, a run of tiles pushes back whatever meets its side. Where a neighbour covers that
//! side, such a contact cannot be real, as a look at the map just in front of it shows. It is then
//! redone against the best of the run's faces that lie open.

use super::hulls;
use crate::geometry::hull::{Face, Hull, Scratch};
use crate::geometry::wrap::outward_normal;
use crate::geometry::{ContactPoint, Grid, Manifold, Placed, Run, Tile};
use crate::math::{Pose, Vec2, clamp, max, min};

/// The sine of the angle under which a normal is that of a face.
const SQUARE: f32 = 1e-3;
/// How far from a face the map is looked at, in cells.
const HAIR: f32 = 1.0 / 256.0;
/// How far from a face's ends that is done at least, so that a half slope there shows.
const INSET: f32 = 4.0 * HAIR;
/// How far from a corner it is looked at.
const BEYOND: f32 = 0.125;

/// A run of a grid, and the lengths that it is collided with, in metres.
pub(crate) struct Tiles<'a> {
    pub grid: &'a Grid<'a>,
    pub run: &'a Run,
    pub reach: f32,
    pub graze: f32,
    /// How far a face runs on into the next, so that what slides across is always held.
    pub overhang: f32,
}

impl Tiles<'_> {
    /// How the run, which is `placed`, lies against `other` as a part of its map.
    #[inline(never)]
    pub fn collide(&self, placed: &Placed, other: &Placed) -> Manifold {
        let mut manifold = super::collide_outlined(placed, other, self.reach, self.graze);
        let is_near = manifold.count > 0 || manifold.gap <= min(self.overhang, self.reach);
        if is_near && !self.is_plainly_real(placed.pose, &manifold) {
            self.mend(placed.pose, other, &mut manifold);
        }
        manifold
    }

    /// A cheap test that most contacts pass: a point on an open side of a box.
    #[inline(always)]
    fn is_plainly_real(&self, pose: Pose, manifold: &Manifold) -> bool {
        let normal = pose.rotation.unrotate(manifold.normal);
        let point = pose.to_local(manifold.points[0].position) * (1.0 / self.grid.size);
        let on_side = |at: f32, outward: f32, length: f32| {
            clamp(at + outward * 2.0 * length, INSET, length - INSET) + outward * (INSET + HAIR)
        };
        let front = Vec2::new(
            on_side(point.x, normal.x, self.run.length as f32),
            on_side(point.y, normal.y, 1.0),
        );
        manifold.count > 0
            && self.run.tile.is_box()
            && (normal.x * normal.y).abs() < SQUARE
            && self.grid.covering(self.run, front).is_none()
    }

    #[inline(never)]
    fn mend(&self, pose: Pose, other: &Placed, manifold: &mut Manifold) {
        let scratch = &mut Scratch::default();
        let mut other = Hull::new(other, pose.position, scratch);
        other.pose.position = pose.rotation.unrotate(other.pose.position);
        other.pose.rotation = other.pose.rotation.relative_to(pose.rotation);
        let (corners, count) = self.run.tile.outline(self.run.length as f32);
        let top = Vec2::Y * self.grid.size;
        let site = Site {
            tiles: self,
            corners: &corners.map(|corner| corner * self.grid.size)[..count],
            has_ledges: self.run.tile.form() == Tile::ONE_WAY
                || other.height_above(top, Vec2::Y) > -3.0 * self.overhang,
        };
        let points = manifold.points.map(|point| pose.to_local(point.position));
        if site.is_real(
            pose.rotation.unrotate(manifold.normal),
            &points[..manifold.count],
        ) {
            return;
        }
        manifold.count = 0;
        if let Some(mut redone) = site.against_best_face(&other, manifold.gap) {
            redone.normal = pose.rotation.rotate(redone.normal);
            for point in &mut redone.points {
                point.position = pose.to_world(point.position);
            }
            *manifold = redone;
        }
    }
}

/// A run and what lies around it, in metres from its corner.
struct Site<'a> {
    tiles: &'a Tiles<'a>,
    corners: &'a [Vec2],
    /// Whether one-way tiles are part of the surface, as they are for what is on top of them.
    has_ledges: bool,
}

impl Site<'_> {
    fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.corners.len()).map(|index| {
            let (start, end) = (
                self.corners[index],
                self.corners[(index + 1) % self.corners.len()],
            );
            let normal = outward_normal(start, end);
            Face { start, end, normal }
        })
    }

    /// Whether the map is solid so many cells `away` from a point.
    #[inline(never)]
    fn is_solid(&self, point: Vec2, away: Vec2) -> bool {
        let Tiles { grid, run, .. } = self.tiles;
        grid.covering(run, point / grid.size + away)
            .is_some_and(|tile| self.has_ledges || tile.form() != Tile::ONE_WAY)
    }

    /// Whether a face lies open beneath any of the points.
    fn is_open(&self, face: &Face, points: &[Vec2]) -> bool {
        let (along, inset) = (face.normal.perp(), INSET * self.tiles.grid.size);
        let length = along.dot(face.end - face.start);
        points.iter().any(|&point| {
            let way = clamp(along.dot(point - face.start), inset, length - inset);
            !self.is_solid(face.start + along * way, face.normal * HAIR)
        })
    }

    /// Whether the map as a whole has this normal at the points.
    fn is_real(&self, normal: Vec2, points: &[Vec2]) -> bool {
        let is_along =
            |face: &Face| face.normal.dot(normal) > 0.0 && face.normal.cross(normal).abs() < SQUARE;
        if let Some(face) = self.faces().find(is_along) {
            return self.is_open(&face, points);
        }
        let outermost = |a: Vec2, b: Vec2| if normal.dot(b - a) > 0.0 { b } else { a };
        let corner = self
            .corners
            .iter()
            .copied()
            .reduce(outermost)
            .unwrap_or_default();
        !points.is_empty()
            && [normal, normal.perp(), -normal.perp()]
                .iter()
                .all(|&way| !self.is_solid(corner, way * BEYOND))
    }

    /// The contact with the open face that `other` is least deep in. `true_gap` is that of the run alone.
    fn against_best_face(&self, other: &Hull, true_gap: f32) -> Option<Manifold> {
        let sum = other
            .vertices
            .iter()
            .fold(Vec2::ZERO, |sum, &vertex| sum + vertex);
        let center = other.pose.to_world(sum / other.vertices.len() as f32);
        let is_before = |face: &Face| face.normal.dot(center - face.start) > 0.0;
        let is_buried = !self.faces().any(|face| is_before(&face));
        let mut best = None::<(f32, Manifold)>;
        for face in self.faces().filter(|face| is_buried || is_before(face)) {
            let Some(points) = self.clip(&face, other) else {
                continue;
            };
            let height = other.height_above(face.start, face.normal);
            let rank = if self.is_open(&face, &points.map(|point| point.position)) {
                height
            } else if is_buried && face.normal.y > 0.0 {
                // What is walled in on all sides rises to the surface.
                f32::MIN
            } else {
                continue;
            };
            if best.is_none_or(|(best, _)| rank > best) {
                let nearest = min(points[0].separation, points[1].separation);
                let gap = max(height, min(true_gap, nearest));
                best = Some((
                    rank,
                    hulls::manifold_of(face.normal, gap, Some(points), self.tiles.reach),
                ));
            }
        }
        best.map(|(_, manifold)| manifold)
    }

    /// The ends of what lies over a face and its overhangs, unless that only grazes a true corner.
    fn clip(&self, face: &Face, other: &Hull) -> Option<[ContactPoint; 2]> {
        let along = face.normal.perp();
        let ends = [(face.start, -along), (face.end, along)];
        let [start, end] = ends.map(|(corner, outward)| {
            let runs_on = self.is_solid(corner, outward * BEYOND - face.normal * HAIR);
            corner + outward * if runs_on { self.tiles.overhang } else { 0.0 }
        });
        let stretched = Face {
            start,
            end,
            ..*face
        };
        let points = hulls::clip(
            &stretched,
            0.0,
            &other.face_against(face.normal),
            other.radius,
        )?;
        let grazes = |&(corner, outward): &(Vec2, Vec2)| {
            points
                .iter()
                .all(|point| outward.dot(corner - point.position) < self.tiles.graze)
                && !self.is_solid(corner, outward * HAIR - face.normal * BEYOND)
        };
        (!ends.iter().any(grazes)).then_some(points)
    }
}
