//! What several scenes are made of. Lengths are in metres.

use std::f32::consts::{PI, SQRT_2};
use std::ops::Range;

use bench_common::command::{Body, BodyKind, Input, Material, Outline, Setup, Shape, Vector};

use crate::script::Script;

/// In m/s².
pub const GRAVITY: f32 = 9.81;
/// The side of a square or a crate.
pub const SIDE: f32 = 0.35;
/// The thickness of walls and floors.
pub const WALL: f32 = 0.5;
pub const ROOM_HALF_WIDTH: f32 = 2.8;
pub const DRUM_HALF_WIDTH: f32 = 2.4;
/// The side of a level's tile.
pub const TILE: f32 = 0.5;
pub const TILES_PER_ROW: usize = 100;
/// From one row of a level to the next.
pub const ROW_PITCH: f32 = 3.0;

const ROOM_HEIGHT: f32 = 4.2;
/// In rad/s.
const DRUM_SPIN: f32 = 0.6;
/// In kg/m².
const DENSITY: f32 = 8.0;

/// An empty world with the usual gravity and material, and sleep off.
pub fn open_space() -> Script {
    Script::new(Setup {
        gravity: GRAVITY,
        material: Material {
            friction: 0.6,
            restitution: 0.25,
        },
        sleep: false,
        precise: false,
        memory: None,
    })
}

/// A closed room, whose floor is body 0 and has its face at y = 0.
pub fn room() -> Script {
    room_up_to(ROOM_HALF_WIDTH)
}

/// The room, with the right wall's face at x = `right`.
pub fn room_up_to(right: f32) -> Script {
    let (mut script, left) = (open_space(), -ROOM_HALF_WIDTH);
    let slab = Shape::rectangle(right - left + 2.0 * WALL, WALL);
    for y in [-0.5 * WALL, ROOM_HEIGHT + 0.5 * WALL] {
        script.add(Body::fixed([0.5 * (left + right), y]), slab);
    }
    let wall = Shape::rectangle(WALL, ROOM_HEIGHT);
    for x in [left - 0.5 * WALL, right + 0.5 * WALL] {
        script.add(Body::fixed([x, 0.5 * ROOM_HEIGHT]), wall);
    }
    script.bounds = [left - WALL..=right + WALL, -WALL..=ROOM_HEIGHT + WALL];
    script
}

/// A square room that turns about the origin as one kinematic body. Nothing bounces in it.
pub fn turning_drum() -> Script {
    let mut script = open_space();
    script.setup.material.restitution = 0.0;
    let body = Body {
        kind: BodyKind::Kinematic,
        spin: DRUM_SPIN,
        ..Body::default()
    };
    let (middle, outside) = (DRUM_HALF_WIDTH + 0.5 * WALL, DRUM_HALF_WIDTH + WALL);
    let slabs = [-middle, middle].map(|y| Shape::rectangle(2.0 * outside, WALL).at([0.0, y]));
    let walls =
        [-middle, middle].map(|x| Shape::rectangle(WALL, 2.0 * DRUM_HALF_WIDTH).at([x, 0.0]));
    script.add_compound(body, slabs.into_iter().chain(walls));
    let reach = SQRT_2 * outside;
    script.bounds = [-reach..=reach, -reach..=reach];
    script
}

/// A dynamic body whose mass follows from its shape's area.
pub fn dense_body(position: Vector, shape: &Shape) -> Body {
    let ([x, y], radius) = (shape.extent, shape.radius);
    let area = match shape.outline {
        Outline::Rectangle => 4.0 * x * y,
        Outline::Circle | Outline::Capsule => radius * (PI * radius + 4.0 * (x * x + y * y).sqrt()),
    };
    Body::dynamic(position, DENSITY * area)
}

/// The centre of a level's tile. Rows run from x = 0, and the lowest has its top at y = 0.
pub fn tile_center(index: usize) -> Vector {
    let (column, row) = (index % TILES_PER_ROW, index / TILES_PER_ROW);
    [
        TILE * (column as f32 + 0.5),
        ROW_PITCH * row as f32 - 0.5 * TILE,
    ]
}

/// An empty level, in which bodies may sleep.
pub fn open_level() -> Script {
    let mut script = open_space();
    script.setup.sleep = true;
    script.bounds[1] = -TILE..=f32::MAX;
    script
}

/// Adds these tiles of a level as the shapes of one fixed body.
pub fn add_tile_map(script: &mut Script, tiles: Range<usize>) {
    let shapes = tiles.map(|index| Shape::square(TILE).at(tile_center(index)));
    script.add_compound(Body::fixed([0.0; 2]), shapes);
}

/// Adds a crate that rests on a level's row.
pub fn add_crate(script: &mut Script, x: f32, row: usize, events: bool) {
    let shape = Shape {
        events,
        ..Shape::square(SIDE)
    };
    script.add(
        dense_body([x, ROW_PITCH * row as f32 + 0.5 * SIDE], &shape),
        shape,
    );
}

/// Adds a ball that rolls along a level's lowest row, and returns the call that keeps it going.
pub fn add_rolling_ball(script: &mut Script) -> Input {
    let (radius, speed) = (0.3, 4.0);
    let shape = Shape::circle(radius);
    let body = Body {
        velocity: [speed, 0.0],
        spin: -speed / radius,
        ..dense_body([1.0, radius], &shape)
    };
    Input::Velocity(script.add(body, shape), body.velocity)
}
