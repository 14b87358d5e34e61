//! Filling convex shapes row by row.

use embedded_graphics::prelude::{DrawTarget, Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::Vec2;
use crate::math::max;

/// Fills a convex polygon, with at most one [`fill_solid`](DrawTarget::fill_solid) for each row.
///
/// `vertices` go round it either way, in fractions of pixels: pixel (0, 0) reaches from (0, 0) to
/// (1, 1). A pixel is filled when its centre is inside, or on a left or top edge, so polygons that
/// share an edge leave no gap and share no pixel. Nothing is drawn outside the target, nor at all
/// if a vertex is not finite.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use tumblebox::{Vec2, draw::fill_polygon};
///
/// let mut display = MockDisplay::new();
/// let triangle = [(3.5, 0.0), (7.0, 4.0), (0.0, 4.0)].map(Vec2::from);
/// fill_polygon(&mut display, &triangle, BinaryColor::On)?;
/// display.assert_pattern(&[
///     "   #   ",
///     "  ###  ",
///     " ##### ",
///     "#######",
/// ]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
pub fn fill_polygon<D: DrawTarget>(
    target: &mut D,
    vertices: &[Vec2],
    color: D::Color,
) -> Result<(), D::Error> {
    let area = target.bounding_box();
    Canvas::new(target, area).polygon(vertices, color)
}

/// A run of pixel columns or rows.
#[derive(Clone, Copy)]
struct Extent {
    end: i32,
    length: u32,
    /// The centre of the pixel at `end`.
    end_center: f32,
}

impl Extent {
    /// Pixels beyond this are never drawn, so that an f32 still resolves a fraction of one.
    const LIMIT: i64 = 1 << 15;

    /// What two runs, each given by its start and length, have in common.
    fn common(runs: [(i32, u32); 2]) -> Self {
        let [a, b] =
            runs.map(|(start, length)| (start.into(), i64::from(start) + i64::from(length)));
        let end = a.1.min(b.1).clamp(-Self::LIMIT, Self::LIMIT);
        let start = i64::max(a.0, b.0).clamp(-Self::LIMIT, end);
        Self {
            end: end as i32,
            length: (end - start) as u32,
            end_center: end as f32 + 0.5,
        }
    }

    /// The first pixel whose centre is at or past `coordinate`, held within the run or at its end.
    ///
    /// Counting back from the end lets the saturating cast do the rounding and half the clipping.
    #[inline]
    fn first_from(self, coordinate: f32) -> i32 {
        self.end - ((self.end_center - coordinate) as u32).min(self.length) as i32
    }
}

/// The vertices of a convex polygon, which need not be stored anywhere.
pub(super) trait Vertices {
    fn count(&self) -> usize;
    fn at(&self, index: usize) -> Vec2;
}

impl Vertices for [Vec2] {
    fn count(&self) -> usize {
        self.len()
    }

    fn at(&self, index: usize) -> Vec2 {
        self[index]
    }
}

/// A target and the part of it that may be drawn on. Coordinates are in fractions of pixels.
pub(super) struct Canvas<'t, D> {
    target: &'t mut D,
    columns: Extent,
    rows: Extent,
}

impl<'t, D: DrawTarget> Canvas<'t, D> {
    pub fn new(target: &'t mut D, area: Rectangle) -> Self {
        let areas = [area, target.bounding_box()];
        Self {
            target,
            columns: Extent::common(areas.map(|area| (area.top_left.x, area.size.width))),
            rows: Extent::common(areas.map(|area| (area.top_left.y, area.size.height))),
        }
    }

    pub fn polygon<V>(&mut self, vertices: &V, color: D::Color) -> Result<(), D::Error>
    where
        V: Vertices + ?Sized,
    {
        let count = vertices.count();
        let (mut top, mut top_y, mut bottom_y) = (0, f32::MAX, f32::MIN);
        for index in 0..count {
            let vertex = vertices.at(index);
            if !vertex.is_finite() {
                return Ok(());
            }
            if vertex.y < top_y {
                (top, top_y) = (index, vertex.y);
            }
            bottom_y = max(bottom_y, vertex.y);
        }
        if count < 3 {
            return Ok(());
        }

        let (mut row, end) = (self.rows.first_from(top_y), self.rows.first_from(bottom_y));
        let mut one = Edge::at_top(top, vertices.at(top), 1, row);
        let mut other = Edge::at_top(top, vertices.at(top), count - 1, row);
        while row < end {
            one.advance_to(row, vertices, self.rows);
            other.advance_to(row, vertices, self.rows);
            let stop = one.end_row.min(other.end_row);
            if one.slope == 0.0 && other.slope == 0.0 {
                self.span(one.top.x, other.top.x, row, stop - row, color)?;
            } else {
                let mut y = row as f32 + 0.5;
                for row in row..stop {
                    self.span(one.x_at(y), other.x_at(y), row, 1, color)?;
                    y += 1.0;
                }
            }
            row = stop;
        }
        Ok(())
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: D::Color) -> Result<(), D::Error> {
        if !(center.is_finite() && radius.is_finite()) {
            return Ok(());
        }
        for row in self.rows.first_from(center.y - radius)..self.rows.first_from(center.y + radius)
        {
            let rise = row as f32 + 0.5 - center.y;
            let half = libm::sqrtf(max(0.0, (radius - rise) * (radius + rise)));
            self.span(center.x - half, center.x + half, row, 1, color)?;
        }
        Ok(())
    }

    /// An upright square, `side` pixels each way.
    pub fn dot(&mut self, center: Vec2, side: f32, color: D::Color) -> Result<(), D::Error> {
        let corner = center - Vec2::new(side, side) * 0.5;
        let (row, end) = (
            self.rows.first_from(corner.y),
            self.rows.first_from(corner.y + side),
        );
        if row < end {
            self.span(corner.x, corner.x + side, row, end - row, color)?;
        }
        Ok(())
    }

    /// A line one pixel thick.
    pub fn line(&mut self, start: Vec2, end: Vec2, color: D::Color) -> Result<(), D::Error> {
        let run = end - start;
        let across = if run.x.abs() > run.y.abs() {
            Vec2::Y
        } else {
            Vec2::X
        };
        self.strip(start, end, across * 0.5, color)
    }

    /// The parallelogram that reaches `across` to either side of the line from `start` to `end`.
    pub fn strip(
        &mut self,
        start: Vec2,
        end: Vec2,
        across: Vec2,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let corners = [start - across, end - across, end + across, start + across];
        self.polygon(&corners[..], color)
    }

    #[inline(always)]
    fn span(
        &mut self,
        x: f32,
        other_x: f32,
        row: i32,
        rows: i32,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let (one, other) = (self.columns.first_from(x), self.columns.first_from(other_x));
        if one == other {
            return Ok(());
        }
        let size = Size::new(one.abs_diff(other), rows as u32);
        let area = Rectangle::new(Point::new(one.min(other), row), size);
        self.target.fill_solid(&area, color)
    }
}

/// The current edge on the way down one side of a polygon.
struct Edge {
    top: Vec2,
    bottom: Vec2,
    /// The index of `bottom`.
    index: usize,
    /// What to add to an index to go on round this way.
    stride: usize,
    /// Pixels to the right for each pixel down.
    slope: f32,
    /// The first row below this edge.
    end_row: i32,
}

impl Edge {
    fn at_top(index: usize, vertex: Vec2, stride: usize, row: i32) -> Self {
        Self {
            top: vertex,
            bottom: vertex,
            index,
            stride,
            slope: 0.0,
            end_row: row,
        }
    }

    /// Goes on to the edge that crosses `row`. There is one, since the lowest vertex is below it.
    #[inline(always)]
    fn advance_to<V: Vertices + ?Sized>(&mut self, row: i32, vertices: &V, rows: Extent) {
        while self.end_row <= row {
            self.index += self.stride;
            if self.index >= vertices.count() {
                self.index -= vertices.count();
            }
            (self.top, self.bottom) = (self.bottom, vertices.at(self.index));
            self.end_row = rows.first_from(self.bottom.y);
            self.slope = (self.bottom.x - self.top.x) / (self.bottom.y - self.top.y);
        }
    }

    /// Always measured from the top, so that two polygons agree on an edge that they share.
    #[inline(always)]
    fn x_at(&self, y: f32) -> f32 {
        self.top.x + (y - self.top.y) * self.slope
    }
}
