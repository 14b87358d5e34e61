//! Turned squares, by the hundred.
//!
//! A square is where two strips cross. On each row a strip is a run of fixed width whose middle
//! moves by a fixed step, so there are no edges to walk, and the outline comes in the same pass.
//! That takes under half the time of two general polygons.

use tumblebox::Vec2;

use super::canvas::fill_run;
use super::{Canvas, Color, Rect};

/// A strip is tilted from level by at least this, which keeps its runs finite.
const LEAST_TILT: f32 = 1e-4;
/// Pixels from the centre to a side, under which a mark would fill the square.
const ROOM_FOR_A_MARK: f32 = 2.5;

/// A square with an outline, and a mark towards one corner that shows how it is turned.
pub struct Square {
    pub center: Vec2,
    /// A unit vector along one side.
    pub axis: Vec2,
    /// Half the side, and the width of the outline, in pixels.
    pub half: f32,
    pub outline_width: f32,
    pub fill: Color,
    pub outline: Color,
    pub mark: Color,
}

/// A strip, where it crosses one row.
struct Strip {
    middle: f32,
    step: f32,
    /// Half the width of its run, with and without the outline.
    reach: [f32; 2],
}

impl Strip {
    /// The strip of `square` that lies across the unit vector `normal`, on the row through `start`.
    /// Its columns count from that of `start`.
    #[inline(always)]
    fn new(square: &Square, normal: Vec2, start: Vec2) -> Self {
        let widening = 1.0 / larger(normal.x.abs(), LEAST_TILT);
        let step = -normal.y * widening.copysign(normal.x);
        let from_center = start - square.center;
        Self {
            middle: from_center.y * step - from_center.x,
            step,
            reach: [square.half, square.half - square.outline_width].map(|half| half * widening),
        }
    }
}

impl Canvas<'_> {
    pub fn square(&mut self, square: &Square) {
        let (center, axis, half) = (square.center, square.axis, square.half);
        let area = self.area();
        let reach = half * (axis.x.abs() + axis.y.abs());
        let top = ((center.y - reach + 0.5) as i32).max(area.top);
        let bottom = ((center.y + reach + 0.5) as i32).min(area.bottom);
        // Starting half a pixel to the left makes truncation round to the nearest column.
        let start = Vec2::new(area.left as f32 - 0.5, top as f32 + 0.5);
        let [mut one, mut other] =
            [axis, axis.perp()].map(|normal| Strip::new(square, normal, start));
        for row in self.rows(top, bottom) {
            let mut paint = |layer: usize, color: Color| {
                let left = larger(
                    one.middle - one.reach[layer],
                    other.middle - other.reach[layer],
                );
                let right = smaller(
                    one.middle + one.reach[layer],
                    other.middle + other.reach[layer],
                );
                let end = (right as usize).min(row.len());
                if let Some(run) = row.get_mut(left as usize..end) {
                    fill_run(run, color);
                }
            };
            paint(0, square.outline);
            paint(1, square.fill);
            one.middle += one.step;
            other.middle += other.step;
        }

        if half >= ROOM_FOR_A_MARK {
            // Whole pixels wide, or it would change shape as it moves.
            let side = (0.4 * half) as i32;
            let middle = center + (axis - axis.perp()) * (0.4 * half);
            let corner = middle - Vec2::new(0.5, 0.5) * (side - 1) as f32;
            self.fill(
                Rect::new(corner.x as i32, corner.y as i32, side, side),
                square.mark,
            );
        }
    }
}

#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
