//! A whole world in pixels, for any library to draw.

use core::mem::MaybeUninit;

use tumblebox::limits::MAX_DISTANCE;
use tumblebox::{Geometry, ShapeRef, Vec2};

use crate::error::{Fault, tbResult};
use crate::pointers::{List, given};
use crate::values::{tbReserved, tbVec2};
use crate::world::{tbWorld, with_world};

/// Maps the world onto a screen, whose y runs down from its top left corner. Begin with tbMakeCamera.
#[repr(C)]
pub struct tbCamera {
    /// The point of the world in the middle of the screen. The default is the origin.
    pub center: tbVec2,
    /// Pixels for each metre.
    pub scale: f32,
    /// The screen's width, in pixels.
    pub width: u16,
    /// The screen's height, in pixels.
    pub height: u16,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// A camera for a screen of some size, with `scale` pixels for each metre.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeCamera(width: u16, height: u16, scale: f32) -> tbCamera {
    tbCamera {
        center: tbVec2::default(),
        scale,
        width,
        height,
        reserved: tbReserved::DEFAULT,
    }
}

/// Rounds to the nearest, and holds what is far off the screen at the ends of the range.
fn whole(value: f32) -> i16 {
    (value + 0.5_f32.copysign(value)) as i16
}

/// Writes a world as a camera sees it.
struct Painter<'a> {
    camera: &'a tbCamera,
    /// The middle of the screen, in pixels.
    middle: Vec2,
    values: List<'a, i16>,
}

impl<'a> Painter<'a> {
    fn new(camera: Option<&'a tbCamera>, values: List<'a, i16>) -> Result<Self, Fault> {
        let camera = given(camera, "camera")?;
        camera.reserved.check("tbMakeCamera")?;
        if !(1e-3..=1e6).contains(&camera.scale) {
            return Err(Fault::Range(
                "a camera's scale must be from 0.001 to 1000000",
            ));
        }
        if !(camera.center.x.abs() <= MAX_DISTANCE && camera.center.y.abs() <= MAX_DISTANCE) {
            return Err(Fault::Range(
                "a camera's center must be from -10000 to 10000",
            ));
        }
        let middle = Vec2::new(camera.width.into(), camera.height.into()) * 0.5;
        Ok(Self {
            camera,
            middle,
            values,
        })
    }

    #[cfg(feature = "tiles")]
    fn view(&self) -> tumblebox::Aabb {
        let (center, reach) = (
            Vec2::from(self.camera.center),
            self.middle / self.camera.scale,
        );
        tumblebox::Aabb::new(center - reach, center + reach)
    }

    #[inline(never)]
    fn point(&mut self, point: Vec2) {
        let offset = (point - self.camera.center.into()) * self.camera.scale;
        self.values.push(whole(self.middle.x + offset.x));
        self.values.push(whole(self.middle.y - offset.y));
    }

    #[inline(never)]
    fn outline(&mut self, shape: ShapeRef, corners: &[Vec2], radius: f32) {
        let (body, corners) = (
            shape.body(),
            &corners[..corners.len().min(i16::MAX as usize)],
        );
        self.values.push(corners.len() as i16);
        self.values.push(whole(radius * self.camera.scale));
        self.values.push(body.tag() as i16);
        let pose = body.pose();
        corners
            .iter()
            .for_each(|&corner| self.point(pose.to_world(corner)));
    }

    fn shape(&mut self, shape: ShapeRef) {
        match shape.geometry() {
            Geometry::Rectangle { pose, size } => {
                let Vec2 { x, y } = size * 0.5;
                let corners = [(-x, -y), (x, -y), (x, y), (-x, y)];
                self.outline(shape, &corners.map(|corner| pose.to_world(corner)), 0.0);
            }
            Geometry::Circle { center, radius } => self.outline(shape, &[center], radius),
            Geometry::Capsule { start, end, radius } => self.outline(shape, &[start, end], radius),
            Geometry::Segment { start, end } => self.outline(shape, &[start, end], 0.0),
            Geometry::Polygon { vertices, rounding } => self.outline(shape, vertices, rounding),
            #[cfg(feature = "tiles")]
            Geometry::TileMap { .. } => shape
                .cells_in(self.view())
                .for_each(|cell| self.shape(cell)),
            Geometry::Tile { bounds, tile, .. } => {
                let mut corners = [Vec2::ZERO; 4];
                for (place, corner) in corners.iter_mut().zip(tile.corners()) {
                    *place = bounds.min + corner * bounds.size().x;
                }
                self.outline(shape, &corners[..tile.corners().len()], 0.0);
            }
            _ => {}
        }
    }
}

/// Lists the corners of every enabled shape in pixels, and of the tiles that are in view. Each
/// convex piece is a run of values: its number of corners, its radius, the low 16 bits of its body's
/// tag, and then x and y for each corner. One corner makes a circle, and two a capsule or a segment.
/// `capacity` and `count` are in values, of which a box takes 11.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_GetCorners(
    world: Option<&tbWorld>,
    camera: Option<&tbCamera>,
    values: *mut i16,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let mut painter = Painter::new(camera, unsafe { List::new(values, capacity, count) }?)?;
        let shapes = world.shapes().filter(|shape| shape.body().is_enabled());
        shapes.for_each(|shape| painter.shape(shape));
        Ok(())
    })
}

/// Lists four values for every enabled body, oldest first, for sprites: x and y in pixels, its angle
/// in counter-clockwise degrees, and the low 16 bits of its tag. `capacity` and `count` are in values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_GetPoses(
    world: Option<&tbWorld>,
    camera: Option<&tbCamera>,
    values: *mut i16,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let mut painter = Painter::new(camera, unsafe { List::new(values, capacity, count) }?)?;
        for body in world.bodies().filter(|body| body.is_enabled()) {
            painter.point(body.position());
            painter.values.push(whole(body.angle().to_degrees()));
            painter.values.push(body.tag() as i16);
        }
        Ok(())
    })
}
