//! Scaling cases on a tile map that is twice as many cells long as their size, and 30 high. Units are SI.

use bench_common::command::{Body, BodyKind, Command, Input, MapEdit, Shape};

use super::parts::{TILE, dense_body, open_level};
use crate::script::{Script, ticks_in};

const ROWS: u16 = 30;
/// The rows that are ground all along.
const GROUND: u16 = 3;
/// The tiles, as in `tumblebox::Tile::to_bits`.
const TILES: [(char, u8); 6] = [('#', 1), ('=', 2), ('/', 3), ('\\', 4), ('a', 5), ('b', 6)];
/// What stands on the ground, over and over: slopes of both kinds, a wall to jump, and a ledge.
const COURSE: [&str; 3] = [
    "                       ===    ",
    "         /##\\                 ",
    "     ab#######\\      #        ",
];
/// Of the ball and the character, as in `level`.
const SPEED: f32 = 4.0;

/// Ground, and a floor in every sixth row from the twelfth on.
fn map(size: usize) -> Script {
    let (mut script, columns) = (open_level(), 2 * size as u16);
    script.push(Command::Map(MapEdit::Add([columns, ROWS], TILE)));
    for row in (0..GROUND).chain((12..ROWS).step_by(6)) {
        script.push(Command::Map(MapEdit::Fill([0, row], columns, TILES[0].1)));
    }
    script
}

/// The ball of `level`.
pub fn ball(size: usize) -> Script {
    let (mut script, shape) = (map(size), Shape::circle(0.3));
    let body = Body {
        spin: -SPEED / shape.radius,
        ..dense_body([1.0, TILE * f32::from(GROUND) + shape.radius], &shape)
    };
    let ball = script.add(body, shape);
    let roll = |_| Some(Input::Velocity(ball, [SPEED, 0.0]));
    script.run(1.5, roll);
    script.start_counting();
    script.run(2.5, roll);
    script
}

/// A capsule that runs along the course, and jumps every two seconds.
pub fn character(size: usize) -> Script {
    let mut script = map(size);
    for (line, row) in COURSE.iter().rev().zip(GROUND..) {
        for (letter, column) in line.chars().cycle().zip(0..2 * size as u16) {
            if let Some(&(_, bits)) = TILES.iter().find(|tile| tile.0 == letter) {
                script.push(Command::Map(MapEdit::Fill([column, row], 1, bits)));
            }
        }
    }
    let body = Body {
        kind: BodyKind::Kinematic,
        ..Body::fixed([1.0, TILE * f32::from(GROUND) + 0.7])
    };
    let hero = script.add(body, Shape::capsule([0.0, 0.3], 0.3));
    script.run(0.5, |_| Some(Input::Walk(hero, [0.0; 2])));
    script.start_counting();
    script.run(10.0, |tick| {
        let jump = if tick % ticks_in(2.0) == ticks_in(0.5) {
            6.0
        } else {
            0.0
        };
        Some(Input::Walk(hero, [SPEED, jump]))
    });
    script
}
