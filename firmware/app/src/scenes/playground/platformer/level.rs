//! The level, and what stands in it.

use tumblebox::{Body, BodyId, Error, Joint, Material, Shape, Tile, TileMap, Vec2, World};

/// The side of a cell, in metres.
pub const CELL: f32 = 0.5;
/// In m/s². A jump feels slow under the Earth's.
pub const GRAVITY: f32 = 25.0;
/// In metres.
pub const SIZE: Vec2 = Vec2::new(PICTURE[0].len() as f32 * CELL, PICTURE.len() as f32 * CELL);
pub const CRATE_SIDE: f32 = 0.8;
pub const COIN_RADIUS: f32 = 0.17;
pub const LIFT_SIZE: Vec2 = Vec2::new(1.5, 0.16);
/// How far the lift goes up from where it starts, in metres.
const LIFT_TRAVEL: f32 = 3.3;

/// What a body or a shape is, as its tag. Each is the letter that stands for it in the picture.
pub const HERO: u32 = 'H' as u32;
pub const COIN: u32 = 'o' as u32;
pub const CRATE: u32 = 'C' as u32;
pub const SEESAW: u32 = 'S' as u32;
pub const LIFT: u32 = 'L' as u32;
pub const CHECKPOINT: u32 = 'F' as u32;
pub const GOAL: u32 = 'G' as u32;

/// The numbers of the tiles' materials.
pub const LAVA: u8 = 1;
pub const BELTS: [u8; 2] = [2, 3];
/// In m/s.
pub const BELT_SPEED: f32 = 2.5;
const MATERIALS: [Material; 3] = [
    Material::new(),
    Material::new().surface_speed(-BELT_SPEED),
    Material::new().surface_speed(BELT_SPEED),
];

const PICTURE: [&str; 13] = [
    r"#                                                                                      #",
    r"#                                                               o                      #",
    r"#                                                              ===                     #",
    r"#                                                                       C     o        #",
    r"#                                     o                                ###             #",
    r"#                  o                                                   ###   ==        #",
    r"#                                          F            o              ###             #",
    r"#                     ####===##<<<<<<~~~>>###\                         ###             #",
    r"#       oo            ####   #################\                        ###             #",
    r"#                     ####===##################\        S              ###             #",
    r"#  H  ab##cd    C     #### o ###################\               F   L  ###           G #",
    r"###################################################~~~~~~~~~~~############~~~~~~~~######",
    r"########################################################################################",
];

fn legend(letter: char) -> Tile {
    match letter {
        '#' => Tile::SOLID,
        '=' => Tile::ONE_WAY,
        '\\' => Tile::FALLING,
        'a' => Tile::RISING_LOW,
        'b' => Tile::RISING_HIGH,
        'c' => Tile::FALLING_HIGH,
        'd' => Tile::FALLING_LOW,
        '~' => Tile::SOLID.material(LAVA),
        '<' => Tile::SOLID.material(BELTS[0]),
        '>' => Tile::SOLID.material(BELTS[1]),
        _ => Tile::EMPTY,
    }
}

/// The middle of each cell that has the letter of a tag.
pub fn places(tag: u32) -> impl Iterator<Item = Vec2> {
    PICTURE
        .iter()
        .rev()
        .zip(0_u8..)
        .flat_map(move |(line, row)| {
            let columns = line
                .bytes()
                .zip(0_u8..)
                .filter(move |(letter, _)| u32::from(*letter) == tag);
            columns.map(move |(_, column)| {
                Vec2::new(f32::from(column) + 0.5, f32::from(row) + 0.5) * CELL
            })
        })
}

/// Builds all but the hero. The map is the world's first shape.
pub fn build(world: &mut World) -> Result<(), Error> {
    world.set_gravity((0.0, -GRAVITY))?;
    let map = TileMap::from_picture(&PICTURE, CELL, legend).materials(&MATERIALS);
    let ground = world.add_body(Body::fixed(), &[Shape::tile_map(&map)])?;
    let pole = Shape::rectangle(0.2, 2.0 * SIZE.y);
    for (tag, shape) in [
        (COIN, Shape::circle(COIN_RADIUS)),
        (CHECKPOINT, pole),
        (GOAL, pole),
    ] {
        for place in places(tag) {
            world.add_shape(
                ground,
                shape
                    .offset(place)
                    .sensor()
                    .mask(super::hero::LAYER)
                    .tag(tag),
            )?;
        }
    }
    for place in places(CRATE) {
        let at = place + Vec2::Y * (0.5 * (CRATE_SIDE - CELL));
        world.add_body(
            Body::dynamic().at(at).mass(20.0).tag(CRATE),
            &[Shape::square(CRATE_SIDE)],
        )?;
    }
    for place in places(SEESAW) {
        let plank = Body::dynamic().at(place).mass(60.0).tag(SEESAW);
        let plank = world.add_body(plank, &[Shape::rectangle(4.0, 0.14)])?;
        // A weak spring levels it again.
        world.add_joint(
            Joint::hinge(ground, plank, place)
                .limits(-0.3, 0.3)
                .stiffness(900.0, 500.0),
        )?;
    }
    for place in places(LIFT) {
        // It is one-way, so that it crushes nothing on its way down.
        let deck = Shape::rectangle(LIFT_SIZE.x, LIFT_SIZE.y).one_way();
        world.add_body(
            Body::kinematic().at(place).velocity(Vec2::Y).tag(LIFT),
            &[deck],
        )?;
    }
    Ok(())
}

/// Sends the lift up and down, easing off at each end. It goes by where the lift is, so that a loaded
/// world needs nothing else to carry on.
pub fn steer_lift(world: &mut World) -> Result<(), Error> {
    let lift = |body: tumblebox::BodyRef| (body.id(), body.position().y, body.velocity().y);
    let found: Option<(BodyId, f32, f32)> =
        world.bodies().find(|body| body.tag() == LIFT).map(lift);
    let Some(((lift, height, speed), bottom)) = found.zip(places(LIFT).next()) else {
        return Ok(());
    };
    let (below, above) = (height - bottom.y, bottom.y + LIFT_TRAVEL - height);
    let rises = below <= 0.0 || (speed > 0.0 && above > 0.0);
    let speed = (0.3 + 2.0 * below.min(above)).clamp(0.3, 1.6);
    world
        .body_mut(lift)?
        .set_velocity((0.0, if rises { speed } else { -speed }))
}
