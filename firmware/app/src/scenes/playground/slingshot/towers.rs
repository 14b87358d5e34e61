//! What there is to shoot at.

use tumblebox::{Body, Error, Shape, Vec2, World};

/// What a body is, as its tag.
pub const POST: u32 = 1;
pub const LINTEL: u32 = 2;
pub const GEM: u32 = 3;

/// Each level's towers: where one stands in metres, and its storeys.
const LEVELS: [&[(f32, u8)]; 3] = [
    &[(5.4, 3)],
    &[(4.3, 2), (5.8, 3)],
    &[(3.6, 1), (4.8, 3), (6.0, 2)],
];
/// In metres.
const THICKNESS: f32 = 0.16;
const POST_HEIGHT: f32 = 0.62;
const WIDTH: f32 = 0.96;
/// A cut stone, standing on its flat foot.
pub const GEM_OUTLINE: [Vec2; 6] = [
    Vec2::new(-0.09, 0.0),
    Vec2::new(0.09, 0.0),
    Vec2::new(0.18, 0.2),
    Vec2::new(0.1, 0.32),
    Vec2::new(-0.1, 0.32),
    Vec2::new(-0.18, 0.2),
];
/// In kg/m².
const DENSITY: f32 = 7.0;

/// Adds the ground and the towers. Each has a gem on its roof, and a tall one another inside.
pub fn build(world: &mut World, level: u32) -> Result<(), Error> {
    world.add_body(
        Body::fixed().at((0.0, -1.0)),
        &[Shape::rectangle(200.0, 2.0)],
    )?;
    let mut add = |tag, x: f32, y: f32, shape: Shape| {
        let body = Body::dynamic().at((x, y)).tag(tag);
        world.add_body(body, &[shape.density(DENSITY).events()])
    };
    for &(x, storeys) in LEVELS[level as usize % LEVELS.len()] {
        let floor = |storey: u8| f32::from(storey) * (POST_HEIGHT + THICKNESS);
        for storey in 0..storeys {
            for side in [-1.0, 1.0] {
                let (x, y) = (x + side * (0.5 * WIDTH - THICKNESS * 0.75), floor(storey));
                add(
                    POST,
                    x,
                    y + 0.5 * POST_HEIGHT,
                    Shape::rectangle(THICKNESS, POST_HEIGHT),
                )?;
            }
            let y = floor(storey + 1) - 0.5 * THICKNESS;
            add(LINTEL, x, y, Shape::rectangle(WIDTH, THICKNESS))?;
        }
        add(GEM, x, floor(storeys), Shape::polygon(&GEM_OUTLINE))?;
        if storeys > 2 {
            add(GEM, x, floor(1), Shape::polygon(&GEM_OUTLINE))?;
        }
    }
    Ok(())
}

pub fn gems_left(world: &World) -> usize {
    world.bodies().filter(|body| body.tag() == GEM).count()
}
