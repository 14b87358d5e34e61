//! The map between metres and pixels.

use embedded_graphics::prelude::Point;
use embedded_graphics::primitives::Rectangle;

use crate::math::min;
use crate::{Aabb, Vec2};

/// Shows a part of the world, where y is up, on a part of the screen, where y is down.
///
/// ```
/// use embedded_graphics::{prelude::*, primitives::Rectangle};
/// use tumblebox::{Aabb, draw::Camera};
///
/// let screen = Rectangle::new(Point::zero(), Size::new(128, 64));
/// let camera = Camera::fit(Aabb::new((0.0, 0.0), (8.0, 4.0)), screen);
/// assert_eq!(camera.scale(), 16.0);
/// assert_eq!(camera.to_pixel((1.0, 1.0)), Point::new(16, 48));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    center: Vec2,
    scale: f32,
    screen: Rectangle,
    /// The middle of `screen`.
    middle: Vec2,
}

impl Camera {
    /// Puts the world point `center` in the middle of `screen`, at `scale` pixels to the metre.
    ///
    /// A camera whose numbers are not finite, or whose scale is not positive, draws nothing.
    pub fn new(center: impl Into<Vec2>, scale: f32, screen: Rectangle) -> Self {
        let corner = Vec2::new(screen.top_left.x as f32, screen.top_left.y as f32);
        Self {
            center: center.into(),
            scale,
            screen,
            middle: corner + size_of(screen) * 0.5,
        }
    }

    /// Shows all of `view`, as large as fits, in the middle of `screen`.
    pub fn fit(view: Aabb, screen: Rectangle) -> Self {
        let (pixels, metres) = (size_of(screen), view.size());
        let scale = min(pixels.x / metres.x, pixels.y / metres.y);
        Self::new(view.center(), scale, screen)
    }

    /// Pixels to the metre.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The part of the screen that is drawn on.
    pub fn screen(&self) -> Rectangle {
        self.screen
    }

    /// The part of the world that is seen.
    pub fn view(&self) -> Aabb {
        let half = size_of(self.screen) * (0.5 / self.scale);
        Aabb::new(self.center - half, self.center + half)
    }

    /// Where a world point falls, in fractions of pixels, as [`fill_polygon`](super::fill_polygon)
    /// takes them.
    #[inline]
    pub fn to_screen(&self, world: impl Into<Vec2>) -> Vec2 {
        self.middle + mirrored(world.into() - self.center) * self.scale
    }

    /// The pixel that a world point falls in, which may be off the screen.
    pub fn to_pixel(&self, world: impl Into<Vec2>) -> Point {
        let Vec2 { x, y } = self.to_screen(world);
        Point::new(libm::floorf(x) as i32, libm::floorf(y) as i32)
    }

    /// The world point at the centre of a pixel.
    pub fn to_world(&self, pixel: Point) -> Vec2 {
        let on_screen = Vec2::new(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5);
        self.center + mirrored(on_screen - self.middle) / self.scale
    }
}

/// A world direction as the screen has it, or the reverse.
#[inline]
pub(super) fn mirrored(vector: Vec2) -> Vec2 {
    Vec2::new(vector.x, -vector.y)
}

fn size_of(screen: Rectangle) -> Vec2 {
    Vec2::new(screen.size.width as f32, screen.size.height as f32)
}
