//! The convex hull of a set of points, by gift wrapping, which needs no memory.

use crate::Vec2;
use crate::math::max;

/// A corner that stands out by less than this share of the largest coordinate is rounding noise.
const NOISE: f32 = 1e-6;

/// The corners of the hull, counter-clockwise. Under three means that it has no area.
pub(super) fn corners(points: &[Vec2]) -> impl Iterator<Item = Vec2> + Clone {
    let extent = points.iter().fold(0.0, |far, p| max(far, p.length_bound()));
    let mut boundary = boundary(points).peekable();
    let first = boundary.next();
    let mut previous = first.unwrap_or_default();
    let rest = core::iter::from_fn(move || {
        loop {
            let corner = boundary.next()?;
            let chord = *boundary.peek()? - previous;
            if (corner - previous).cross(chord) > NOISE * extent * chord.length_bound() {
                previous = corner;
                return Some(corner);
            }
        }
    });
    first.into_iter().chain(rest)
}

/// Each face of the hull, as its first corner and its outward unit normal.
pub(super) fn faces(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let corners = corners(points);
    let following = corners.clone().cycle().skip(1);
    corners
        .zip(following)
        .map(|(start, end)| (start, outward_normal(start, end)))
}

/// The unit normal to the right of the way from `start` to `end`.
pub(super) fn outward_normal(start: Vec2, end: Vec2) -> Vec2 {
    (start - end).perp().normalized().unwrap_or(Vec2::Y)
}

/// The walk from the leftmost point along the bottom to the rightmost, and along the top back to
/// where it began. Each half only ever advances, so it ends whatever rounding does to the turns.
fn boundary(points: &[Vec2]) -> impl Iterator<Item = Vec2> + Clone {
    let precedes = |a: Vec2, b: Vec2| (a.x, a.y) < (b.x, b.y);
    let all = points.iter().copied();
    let leftmost = all
        .clone()
        .reduce(|a, b| if precedes(b, a) { b } else { a });
    let step = move |from: Vec2, heading: f32| {
        all.clone()
            .filter(|&point| precedes(from * heading, point * heading))
            .reduce(|best, point| {
                let turn = (best - from).cross(point - from);
                let further = turn == 0.0 && precedes(best * heading, point * heading);
                if turn < 0.0 || further { point } else { best }
            })
            .map(|point| (point, heading))
    };
    let walk = core::iter::successors(leftmost.map(|p| (p, 1.0)), move |&(from, heading)| {
        step(from, heading).or_else(|| step(from, -1.0))
    });
    walk.map(|(point, _)| point)
}
