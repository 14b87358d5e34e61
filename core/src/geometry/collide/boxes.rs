//! Rectangle against rectangle, in closed form and without a root: the engine's hottest code.

use super::AXIS_BIAS;
use crate::Vec2;
use crate::geometry::piece::Rectangle;
use crate::geometry::{ContactPoint, Manifold};
use crate::math::{max, min};

#[inline(always)]
pub(super) fn collide(a: Rectangle, b: Rectangle, reach: f32, graze: f32) -> Manifold {
    let turn = b.pose.rotation.relative_to(a.pose.rotation);
    let tilt = Vec2::new(turn.cos.abs(), turn.sin.abs());
    let between = b.pose.position - a.pose.position;

    let side_a = Side::facing(a, b.half, between, tilt);
    if side_a.gap > reach {
        return Manifold::without_points(side_a.normal, side_a.gap);
    }
    let side_b = Side::facing(b, a.half, between, tilt);
    let (side, own, other, outward) = if side_b.gap > side_a.gap + AXIS_BIAS {
        (side_b, b, a, -1.0)
    } else {
        (side_a, a, b, 1.0)
    };
    if side.sideways_gap > -graze || side.gap > reach {
        return Manifold::without_points(side.normal, side.gap);
    }
    side.clip([own, other], outward, reach, graze)
}

/// The side of one rectangle that best keeps the other off.
struct Side {
    /// From `a` to `b`, whichever the side belongs to.
    normal: Vec2,
    gap: f32,
    /// The gap between the two rectangles along the side.
    sideways_gap: f32,
    /// From the rectangle's middle to the side.
    depth: f32,
    half_length: f32,
}

impl Side {
    /// `between` leads from `a` to `b`; `tilt` is |cos| and |sin| of the angle between them.
    #[inline(always)]
    fn facing(own: Rectangle, other_half: Vec2, between: Vec2, tilt: Vec2) -> Self {
        let (rotation, half) = (own.pose.rotation, own.half);
        let offset = rotation.unrotate(between);
        let gap_x = offset.x.abs() - half.x - (tilt.x * other_half.x + tilt.y * other_half.y);
        let gap_y = offset.y.abs() - half.y - (tilt.y * other_half.x + tilt.x * other_half.y);
        let towards = |axis: Vec2, offset: f32| if offset < 0.0 { -axis } else { axis };
        if gap_x > gap_y {
            Self {
                normal: towards(rotation.x_axis(), offset.x),
                gap: gap_x,
                sideways_gap: gap_y,
                depth: half.x,
                half_length: half.y,
            }
        } else {
            Self {
                normal: towards(rotation.y_axis(), offset.y),
                gap: gap_y,
                sideways_gap: gap_x,
                depth: half.y,
                half_length: half.x,
            }
        }
    }

    /// Cuts the nearest side of `other` to the length of this one.
    ///
    /// Works in the frame of the normal: x runs along it, and y along the side.
    /// `outward` is 1 if the normal points out of `own`, and -1 if into it.
    #[inline(always)]
    fn clip(self, [own, other]: [Rectangle; 2], outward: f32, reach: f32, graze: f32) -> Manifold {
        let Self { normal, gap, .. } = self;
        let outwards = |x: f32| outward * x;
        let in_frame = |vector: Vec2| Vec2::new(normal.dot(vector), normal.cross(vector));

        // Of the other's four axes, the one most along the normal.
        let axis = in_frame(other.pose.rotation.x_axis());
        let (axis, depth, half_length) = if axis.x.abs() > axis.y.abs() {
            (axis, other.half.x, other.half.y)
        } else {
            (axis.perp(), other.half.y, other.half.x)
        };
        let (slope, upright) = (axis.y / axis.x, axis.x.abs());
        let inset = outwards(upright * depth);
        let middle =
            in_frame(other.pose.position - own.pose.position) - Vec2::new(inset, inset * slope);

        let side = self.half_length - min(graze, 0.0);
        let low = max(middle.y - upright * half_length, -side);
        let high = min(middle.y + upright * half_length, side);
        if low > high {
            return Manifold::without_points(normal, gap);
        }
        let surface = outwards(self.depth);
        let point = |y: f32| {
            let x = middle.x - slope * (y - middle.y);
            ContactPoint {
                position: own.pose.position + normal * (0.5 * (x + surface)) + normal.perp() * y,
                separation: outwards(x - surface),
            }
        };
        Manifold::pair(normal, gap, [point(low), point(high)], reach)
    }
}
