//! The ground, and what stands on it.

use tumblebox::{Aabb, Body, Error, Joint, Shape, Vec2, World};

/// The ground runs from x = 0 to this, with a point at each metre.
pub const LENGTH: usize = 3 * (HEIGHTS.len() - 1);
/// Where the clock starts and stops, in metres.
pub const FLAGS: [f32; 2] = [8.0, LENGTH as f32 - 12.0];
/// The side of a crate, in metres.
pub const CRATE_SIDE: f32 = 0.5;
/// Where the seesaw turns, in metres.
pub const FULCRUM: Vec2 = Vec2::new(51.0, 0.56);

/// The water, in metres. It takes speed to get across.
pub const POND: Aabb = Aabb {
    min: Vec2::new(78.0, -4.0),
    max: Vec2::new(85.0, -1.3),
};
/// A hump, and a rock that hangs over the road just after it. A car that is too fast flies into that.
pub const HUMP: [Vec2; 4] = [
    Vec2::new(99.0, -1.0),
    Vec2::new(104.0, -1.0),
    Vec2::new(102.0, -0.4),
    Vec2::new(101.0, -0.4),
];
pub const OVERHANG: [Vec2; 5] = [
    Vec2::new(104.3, 1.1),
    Vec2::new(108.5, 1.0),
    Vec2::new(110.0, 9.0),
    Vec2::new(102.8, 9.0),
    Vec2::new(103.4, 2.2),
];
/// Where a wrecked car starts again: at the last of these that it has passed, in metres.
pub const RESTARTS: [f32; 2] = [60.0, 90.0];

/// What a body or a shape is, as its tag.
pub const CRATE: u32 = 1;
pub const SEESAW: u32 = 2;
pub const ROCK: u32 = 3;

/// In decimetres, every three metres. The ground is a smooth curve near these.
const HEIGHTS: [i8; 54] = [
    0, 0, 0, 0, 0, 6, 0, 9, 2, 14, 24, 22, 10, 2, 0, // Rolling hills.
    0, 0, 0, 0, 0, 0, // The seesaw.
    -4, -8, -8, -4, 6, 16, -40, -8, -10, // A run-up, and the jump over the pond.
    -10, -10, -10, -10, -10, -10, -10, -10, // The hump and the rock.
    -10, -4, -10, -3, -8, 4, 15, 20, 20, 20, 20, 20, 20, 20, 26, 40, // The climb to the flag.
];
/// Where the pile of crates stands, in metres.
const PILE: usize = 139;
/// Of the walls at both ends, in metres.
const WALL_HEIGHT: f32 = 500.0;
const FRICTION: f32 = 1.0;

/// The point of the ground at `x` metres, on a cubic B-spline.
pub fn point(x: usize) -> Vec2 {
    let control = |offset: usize| {
        let index = (x / 3 + offset).saturating_sub(1).min(HEIGHTS.len() - 1);
        0.1 * f32::from(HEIGHTS[index])
    };
    let t = (x % 3) as f32 / 3.0;
    let near = |t: f32| 4.0 - 6.0 * t * t + 3.0 * t * t * t;
    let far = |t: f32| t * t * t;
    let sum = far(1.0 - t) * control(0)
        + near(t) * control(1)
        + near(1.0 - t) * control(2)
        + far(t) * control(3);
    Vec2::new(x as f32, sum / 6.0)
}

/// The point of the ground that is nearest under `x`.
pub fn point_near(x: f32) -> Vec2 {
    point(((x + 0.5) as usize).min(LENGTH))
}

pub fn build(world: &mut World) -> Result<(), Error> {
    let points: [Vec2; LENGTH + 1] = core::array::from_fn(point);
    let wall = |x: f32| Shape::rectangle(2.0, 2.0 * WALL_HEIGHT).offset((x, 0.0));
    let shapes = [
        Shape::chain(&points).friction(FRICTION),
        Shape::polygon(&HUMP).friction(FRICTION),
        Shape::polygon(&OVERHANG).events().tag(ROCK),
        wall(-1.0),
        wall(LENGTH as f32 + 1.0),
    ];
    let ground = world.add_body(Body::fixed(), &shapes)?;

    // A weak spring tips it back, ready for the next run.
    let tilt = 0.15;
    let plank = Shape::capsule((-3.3, 0.0), (3.3, 0.0), 0.06).friction(FRICTION);
    let seesaw = Body::dynamic()
        .at(FULCRUM)
        .angle(tilt)
        .mass(25.0)
        .tag(SEESAW);
    let seesaw = world.add_body(seesaw, &[plank])?;
    let hinge = Joint::hinge(ground, seesaw, FULCRUM).limits(-2.0 * tilt, 0.0);
    world.add_joint(hinge.stiffness(200.0, 150.0))?;

    for (column, row) in [
        (0.0, 0.5),
        (1.1, 0.5),
        (2.2, 0.5),
        (0.55, 1.5),
        (1.65, 1.5),
        (1.1, 2.5),
    ] {
        let at = point(PILE) + Vec2::new(column, row) * CRATE_SIDE;
        let shape = Shape::square(CRATE_SIDE).friction(0.2);
        world.add_body(Body::dynamic().at(at).mass(1.0).tag(CRATE), &[shape])?;
    }
    Ok(())
}
