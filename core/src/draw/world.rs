//! Drawing a world, a body or a shape.

use embedded_graphics::prelude::DrawTarget;

use super::shapes::Painter;
use super::{Camera, Paint, Style};
use crate::{BodyRef, Geometry, ShapeRef, World};

impl World<'_> {
    /// Draws all that the camera sees: shapes in the order in which they were added, then joints.
    ///
    /// ```
    /// use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
    /// use tumblebox::draw::{Camera, Style};
    /// use tumblebox::{Aabb, Body, Shape, World};
    ///
    /// let mut buffer = [0; 1024];
    /// let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
    /// world.add_body(Body::dynamic().at((0.0, 0.2)), &[Shape::square(0.4)])?;
    ///
    /// let mut display = MockDisplay::new();
    /// # display.set_allow_overdraw(true);
    /// let screen = Rectangle::new(Point::zero(), Size::new(8, 5));
    /// let camera = Camera::fit(Aabb::new((-0.4, -0.1), (0.4, 0.4)), screen);
    /// world.draw(&mut display, &camera, &Style::monochrome())?;
    /// display.assert_pattern(&[
    ///     "  ####  ",
    ///     "  #..#  ",
    ///     "  #..#  ",
    ///     "  ####  ",
    ///     "########",
    /// ]);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    pub fn draw<D: DrawTarget>(
        &self,
        target: &mut D,
        camera: &Camera,
        style: &Style<D::Color>,
    ) -> Result<(), D::Error> {
        let mut painter = Painter::new(target, camera);
        if let Some(paint) = style.sensors {
            for sensor in wholes(self.shapes()).filter(is_sensor) {
                painter.shape(&sensor, paint)?;
            }
        }
        for shape in wholes(self.shapes()).filter(|shape| !is_sensor(shape)) {
            painter.shape(&shape, style.paint_of(&shape.body()))?;
        }
        #[cfg(feature = "joints")]
        if let Some(color) = style.joints {
            self.joints()
                .filter(|joint| joint.is_active())
                .try_for_each(|joint| painter.joint(&joint, color))?;
        }
        Ok(())
    }
}

impl BodyRef<'_> {
    /// Draws its shapes, but for sensors, in colours of your choice.
    pub fn draw<D: DrawTarget>(
        &self,
        target: &mut D,
        camera: &Camera,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let mut painter = Painter::new(target, camera);
        let mut solid = wholes(self.shapes()).filter(|shape| !is_sensor(shape));
        solid.try_for_each(|shape| painter.shape(&shape, paint))
    }
}

impl ShapeRef<'_> {
    /// Draws it in colours of your choice. A part of a concave shape draws the whole.
    pub fn draw<D: DrawTarget>(
        &self,
        target: &mut D,
        camera: &Camera,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        Painter::new(target, camera).shape(self, paint)
    }
}

impl<D: DrawTarget> Painter<'_, D> {
    fn shape(&mut self, shape: &ShapeRef, paint: Paint<D::Color>) -> Result<(), D::Error> {
        // A pixel to spare, since what is thinner than one is drawn thicker than it is.
        let view = self.camera.view().grown(1.0 / self.camera.scale());
        if let Some((map, None)) = shape.map() {
            let pose = shape.body().pose();
            let mut window = map.grid.window(pose, view);
            let runs = core::iter::from_fn(move || window.next_run(&map.grid));
            let tiles = runs.map(|run| Geometry::Tile {
                bounds: map.grid.bounds(&run),
                tile: run.tile,
            });
            self.whole(tiles, pose, paint)?;
        } else if let Some(parts) = shape.convex_parts() {
            self.whole(parts, shape.body().pose(), paint)?;
        } else if shape.bounds().overlaps(view) {
            self.geometry(&shape.geometry(), shape.body().pose(), paint)?;
        }
        Ok(())
    }

    /// A line between the anchors, if they are apart, and a dot on each.
    #[cfg(feature = "joints")]
    fn joint(&mut self, joint: &crate::JointRef, color: D::Color) -> Result<(), D::Error> {
        let [start, end] = joint.anchors().map(|anchor| self.camera.to_screen(anchor));
        self.canvas.line(start, end, color)?;
        let side = if self.camera.screen().size.height < 200 {
            2.0
        } else {
            3.0
        };
        self.canvas.dot(start, side, color)?;
        self.canvas.dot(end, side, color)
    }
}

/// Those of enabled bodies, and of a concave shape only the first part, which is drawn for all.
fn wholes<'w>(shapes: impl Iterator<Item = ShapeRef<'w>>) -> impl Iterator<Item = ShapeRef<'w>> {
    let mut last = None;
    shapes.filter(move |shape| {
        let is_first = last.replace(shape.id()) != Some(shape.id());
        (is_first || matches!(shape.geometry(), Geometry::Segment { .. }))
            && shape.body().is_enabled()
    })
}

#[cfg(feature = "events")]
fn is_sensor(shape: &ShapeRef) -> bool {
    shape.is_sensor()
}

#[cfg(not(feature = "events"))]
fn is_sensor(_: &ShapeRef) -> bool {
    false
}
