//! Cutting a concave outline into convex parts, without memory.
//!
//! This is ear clipping, with ears of as many corners as stay convex. The largest goes first, which
//! leaves few parts and few slivers.

use super::wrap::outward_normal;
use crate::error::in_range;
use crate::limits::MAX_CONCAVE_POINTS;
use crate::{Error, Vec2};

/// The sine of the angle under which a corner is none.
const STRAIGHT: f32 = 1e-5;

/// Some of an outline's points, in counter-clockwise order.
#[derive(Clone, Copy)]
pub(super) struct Ring<'p> {
    points: &'p [Vec2],
    /// A bit for each that is in it.
    members: u128,
    is_reversed: bool,
}

/// Hands each convex part of an outline to `visit`, as its corners.
pub(super) fn cut(points: &[Vec2], visit: &mut dyn FnMut(Ring<'_>)) -> Result<(), Error> {
    if points.len() < 3 {
        return Err(Error::DegeneratePolygon);
    }
    in_range(
        "number of points",
        points.len() as f32,
        3.0,
        MAX_CONCAVE_POINTS as f32,
    )?;
    let mut rest = Ring {
        points,
        members: u128::MAX >> (u128::BITS as usize - points.len()),
        is_reversed: false,
    };
    for index in 0..points.len() {
        if points[index] == points[(index + 1) % points.len()] {
            rest.members &= !(1 << index);
        }
    }
    if rest.straightened().len() < 3 {
        return Err(Error::DegeneratePolygon);
    }
    if let Some(sides) = rest.crossing() {
        return Err(Error::SelfCrossing { sides });
    }
    rest.is_reversed = rest.twice_area() < 0.0;
    rest = rest.straightened();
    while rest.len() >= 3 {
        let ears = rest.indices().filter_map(|first| rest.ear_from(first));
        let larger = |a: (Ring, u128), b: (Ring, u128)| a.0.twice_area() >= b.0.twice_area();
        let (ear, tips) = ears
            .reduce(|a, b| if larger(a, b) { a } else { b })
            .ok_or(Error::DegeneratePolygon)?;
        visit(ear);
        rest.members &= !tips;
        rest = rest.straightened();
    }
    Ok(())
}

impl<'p> Ring<'p> {
    pub fn len(self) -> usize {
        self.members.count_ones() as usize
    }

    /// Each side, as its first corner and its outward unit normal.
    pub fn faces(self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.indices().map(move |index| {
            let (start, end) = (self.points[index], self.points[self.after(index)]);
            (start, outward_normal(start, end))
        })
    }

    fn indices(self) -> impl Iterator<Item = usize> + Clone {
        let first = self.members.trailing_zeros() as usize;
        core::iter::successors(Some(first), move |&index| Some(self.after(index))).take(self.len())
    }

    fn after(self, index: usize) -> usize {
        self.beside(index, self.is_reversed)
    }

    fn before(self, index: usize) -> usize {
        self.beside(index, !self.is_reversed)
    }

    #[inline(never)]
    fn beside(self, index: usize, is_downward: bool) -> usize {
        let (index, bits) = (index as u32, u128::BITS);
        let beside = if is_downward {
            index + bits - 1 - self.members.rotate_right(index).leading_zeros()
        } else {
            index + 1 + self.members.rotate_right(index + 1).trailing_zeros()
        };
        (beside % bits) as usize
    }

    fn twice_area(self) -> f32 {
        let from_first = |index: usize| self.points[index] - self.points[0];
        let fans = self
            .indices()
            .map(|it| from_first(it).cross(from_first(self.after(it))));
        fans.sum()
    }

    /// 1 if the way through three points turns left, -1 if right, and 0 if it does not turn.
    #[inline(never)]
    fn turn(self, indices: [usize; 3]) -> i32 {
        let [a, b, c] = indices.map(|index| self.points[index]);
        let (turn, least) = (
            (b - a).cross(c - b),
            STRAIGHT * (b - a).length_bound() * (c - b).length_bound(),
        );
        i32::from(turn > least) - i32::from(turn < -least)
    }

    fn turn_at(self, index: usize) -> i32 {
        self.turn([self.before(index), index, self.after(index)])
    }

    /// Without the points at which it does not turn.
    fn straightened(mut self) -> Self {
        while let Some(index) = self.indices().find(|&index| self.turn_at(index) == 0) {
            self.members &= !(1 << index);
        }
        self
    }

    /// Two sides that cross or touch, other than end to end.
    fn crossing(self) -> Option<[usize; 2]> {
        let is_on = |[start, end]: [usize; 2], point: usize| {
            let [from, to] = [start, end].map(|it| self.points[it] - self.points[point]);
            point != start
                && point != end
                && self.turn([start, end, point]) == 0
                && from.dot(to) <= 0.0
        };
        let straddles = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
            self.turn([a, b, c]) * self.turn([a, b, d]) < 0
        };
        let sides = self.indices().map(|start| [start, self.after(start)]);
        sides.clone().find_map(|one| {
            let meets = |&other: &[usize; 2]| {
                is_on(one, other[0]) || (straddles(one, other) && straddles(other, one))
            };
            let [other, _] = sides.clone().find(meets)?;
            Some([one[0].min(other), one[0].max(other)])
        })
    }

    /// The largest convex part that can be cut off from `first` on, and the points that go with it.
    fn ear_from(self, first: usize) -> Option<(Self, u128)> {
        let (second, mut tips) = (self.after(first), 0);
        let mut last = second;
        loop {
            let next = self.after(last);
            let is_within = |index: usize| {
                let sides = [[first, last], [last, next], [next, first]];
                ![first, last, next].contains(&index)
                    && sides
                        .iter()
                        .all(|&[start, end]| self.turn([start, end, index]) >= 0)
            };
            let grows = next != first
                && self.turn_at(last) > 0
                && self.turn([last, next, first]) > 0
                && self.turn([next, first, second]) > 0
                && !self.indices().any(is_within);
            if !grows {
                let members = tips | 1 << first | 1 << last;
                return (tips != 0).then_some((Self { members, ..self }, tips));
            }
            (tips, last) = (tips | 1 << last, next);
        }
    }
}
