//! The scenes that come to rest. Lengths are in metres.

use bench_common::command::{Body, Command, Hinge, Shape, Vector};

use super::parts::{SIDE, WALL, open_space, room, room_up_to};
use crate::script::Script;

const SECONDS: f32 = 5.0;
/// Of everything that moves, in kg.
const MASS: f32 = 1.0;

pub fn pile20() -> Script {
    left_alone(with_pile(room(), 20, 10, 0.0))
}

pub fn pile70() -> Script {
    left_alone(with_pile(room(), 70, 10, 0.0))
}

pub fn pile70_precise() -> Script {
    let mut script = pile70();
    script.setup.precise = true;
    script
}

pub fn pile700() -> Script {
    left_alone(with_pile(room_up_to(49.6), 700, 100, 0.0))
}

/// Rows of squares 0.36 m apart, each resting on the one below, on an open floor.
pub fn pyramid() -> Script {
    let (mut script, base) = (open_space(), 20);
    script.add(
        Body::fixed([0.0, -0.5 * WALL]),
        Shape::rectangle(40.0, WALL),
    );
    script.bounds[1] = -WALL..=f32::MAX;
    for row in 0..base {
        let count = base - row;
        for column in 0..count {
            let x = 0.36 * (column as f32 - 0.5 * (count - 1) as f32);
            let y = SIDE * (row as f32 + 0.5);
            script.add(Body::dynamic([x, y], MASS), Shape::square(SIDE));
        }
    }
    left_alone(script)
}

pub fn balls() -> Script {
    let mut script = room();
    for index in 0..140 {
        let body = Body::dynamic(staggered(index, 14, 0.36), MASS);
        script.add(body, Shape::circle(0.12));
    }
    left_alone(script)
}

/// Planks hinged end to end, with both ends pinned to the room's floor.
pub fn bridge() -> Script {
    let (floor, left, y, length, planks) = (0, -2.5, 1.5, 0.25, 20);
    let pin_at = |index: usize| left + length * index as f32;
    let mut script = room();
    let mut chain = vec![floor];
    chain.extend((0..planks).map(|index| {
        let body = Body::dynamic([pin_at(index) + 0.5 * length, y], MASS);
        script.add(body, Shape::rectangle(length, 0.06))
    }));
    chain.push(floor);
    let mut script = with_pile(script, 20, 10, 2.0);
    for index in 0..=planks {
        script.push(Command::AddHinge(Hinge {
            bodies: [chain[index], chain[index + 1]],
            pin: [pin_at(index), y],
            limits: None,
        }));
    }
    left_alone(script)
}

pub fn asleep() -> Script {
    let mut script = with_pile(room(), 70, 10, 0.0);
    script.setup.sleep = true;
    script.push(Command::Settle);
    left_alone(script)
}

fn left_alone(mut script: Script) -> Script {
    script.start_counting();
    script.run(SECONDS, |_| None);
    script
}

fn with_pile(mut script: Script, count: usize, columns: usize, raised_by: f32) -> Script {
    for index in 0..count {
        let [x, y] = staggered(index, columns, 0.52);
        let body = Body {
            angle: 0.37 * index as f32,
            ..Body::dynamic([x, y + raised_by], MASS)
        };
        script.add(body, Shape::square(SIDE));
    }
    script
}

/// A place in a grid whose rows are shifted a quarter of the pitch left and right in turn.
fn staggered(index: usize, columns: usize, pitch: f32) -> Vector {
    let (column, row) = (index % columns, index / columns);
    let shift = if row % 2 == 1 { 0.25 } else { -0.25 } * pitch;
    [
        -2.34 + pitch * column as f32 + shift,
        0.30 + pitch * row as f32,
    ]
}
