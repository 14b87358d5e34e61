//! A closed room: its walls in the world, and its picture.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, Body, Error, Shape, Vec2, World};

use crate::paint::{Canvas, Color, Rect, Style};

/// In metres.
const WALL_THICKNESS: f32 = 0.5;

/// The space between floor, walls and ceiling, in metres.
pub struct Room {
    pub min: Vec2,
    pub max: Vec2,
}

impl Room {
    /// Adds the floor, walls and ceiling as one fixed body.
    pub fn build(&self, world: &mut World) -> Result<(), Error> {
        let (center, size) = ((self.min + self.max) * 0.5, self.max - self.min);
        let reach = (size + Vec2::new(WALL_THICKNESS, WALL_THICKNESS)) * 0.5;
        let level = Shape::rectangle(size.x + 2.0 * WALL_THICKNESS, WALL_THICKNESS);
        let upright = Shape::rectangle(WALL_THICKNESS, size.y + 2.0 * WALL_THICKNESS);
        let walls = [
            level.offset(center - Vec2::Y * reach.y),
            level.offset(center + Vec2::Y * reach.y),
            upright.offset(center - Vec2::X * reach.x),
            upright.offset(center + Vec2::X * reach.x),
        ];
        world.add_body(Body::fixed(), &walls).map(drop)
    }

    /// Gives the walls and everything between them one material.
    pub fn set_material(world: &mut World, friction: f32, restitution: f32) -> Result<(), Error> {
        for index in 0.. {
            let Some(id) = world.shapes().nth(index).map(|shape| shape.id()) else {
                break;
            };
            let mut shape = world.shape_mut(id)?;
            shape.set_friction(friction)?;
            shape.set_restitution(restitution)?;
        }
        Ok(())
    }

    /// The corner that things fall to.
    pub fn lowest_corner(&self, gravity: Vec2) -> Vec2 {
        Vec2::new(
            if gravity.x > 0.0 {
                self.max.x
            } else {
                self.min.x
            },
            if gravity.y > 0.0 {
                self.max.y
            } else {
                self.min.y
            },
        )
    }

    /// A camera whose screen is the inside of the room, as large as fits in `area` with its walls.
    pub fn camera(&self, area: Rect, style: &Style) -> Camera {
        let (inside, wall) = (Aabb::new(self.min, self.max), Self::wall_pixels(style));
        let area = area.inset(wall, wall);
        let size = inside.size() * Camera::fit(inside, area.into()).scale();
        let screen = area.centered((size.x + 0.01) as i32, (size.y + 0.01) as i32);
        Camera::fit(inside, screen.into())
    }

    /// Paints all of `area`: the walls, and a grid of whole metres between them.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, camera: &Camera, style: &Style) {
        let (inside, wall) = (Rect::from(camera.screen()), Self::wall_pixels(style));
        let outside = inside.inset(-wall, -wall);
        canvas.fill_around(area, outside, Color::INK);
        canvas.fill_around(outside, inside, Color::WALL);
        canvas.fill(inside, Color::AIR);
        let mut canvas = canvas.clipped(inside.inset(1, 1));
        for x in self.min.x as i32..=self.max.x as i32 {
            let left = camera.to_pixel((x as f32, 0.0)).x;
            canvas.fill(Rect::new(left, inside.top, 1, inside.height()), Color::GRID);
        }
        for y in self.min.y as i32..=self.max.y as i32 {
            let row = camera.to_pixel((0.0, y as f32)).y;
            canvas.span(row, inside.left, inside.right, Color::GRID);
        }
    }

    fn wall_pixels(style: &Style) -> i32 {
        2 * style.unit
    }
}
