//! Cases that show whether Tumblebox's cost follows what moves. Each is run at two sizes.
//! Units are SI.

use bench_common::command::{Body, Cast, Command, Shape, TICK, Vector};

use super::parts::{
    ROW_PITCH, SIDE, TILE, TILES_PER_ROW, WALL, add_crate, add_rolling_ball, add_tile_map,
    dense_body, open_level, open_space, tile_center,
};
use crate::script::Script;

pub const SIZES: [usize; 2] = [100, 1000];

/// How long a steady state is counted, in seconds.
const SECONDS: f32 = 0.5;
/// Long enough for a world to finish what it does once, such as sorting, in seconds.
const WARM_UP: f32 = 0.1;
/// Long enough for resting bodies to fall asleep, in seconds.
const BEDTIME: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub unit: Unit,
    author: fn(usize) -> Script,
}

/// What a case's instructions are divided by, so that the result should not grow with its size.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Tick,
    BodyAndTick,
    Impact,
    Tile,
    Cast,
}

pub const CASES: [Case; 12] = [
    Case::new("tile-bodies", Unit::Tick, |size| {
        roll_on(tile_bodies(size), WARM_UP)
    }),
    Case::new("tile-shapes", Unit::Tick, |size| {
        roll_on(tile_shapes(size), WARM_UP)
    }),
    Case::new("sleepers", Unit::Tick, |size| {
        roll_on(sleepers(size, false), BEDTIME)
    }),
    Case::new("sleepers-events", Unit::Tick, |size| {
        roll_on(sleepers(size, true), BEDTIME)
    }),
    Case::new("row-and-column", Unit::BodyAndTick, row_and_column),
    Case::new("impacts", Unit::Impact, impacts),
    Case::new("add-body", Unit::Tile, |size| first_tick(tile_bodies(size))),
    Case::new("add-shape", Unit::Tile, |size| {
        first_tick(tile_shapes(size))
    }),
    Case::new("ray", Unit::Cast, |size| casts(size, None)),
    Case::new("shape-cast", Unit::Cast, |size| casts(size, Some(SIDE))),
    Case::new("tile-map", Unit::Tick, super::games::ball),
    Case::new("character", Unit::Tick, super::games::character),
];

impl Case {
    const fn new(name: &'static str, unit: Unit, author: fn(usize) -> Script) -> Self {
        Self { name, unit, author }
    }

    pub fn script(&self, size: usize) -> Script {
        (self.author)(size)
    }
}

impl Unit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tick => "tick",
            Self::BodyAndTick => "body and tick",
            Self::Impact => "impact",
            Self::Tile => "tile",
            Self::Cast => "cast",
        }
    }

    /// How many there are in a case of that `size`, with that many counted `commands`.
    pub fn count(self, size: usize, commands: usize) -> usize {
        match self {
            Self::Tick | Self::Cast => commands,
            Self::BodyAndTick => size * commands,
            Self::Impact | Self::Tile => size,
        }
    }
}

fn tile_bodies(count: usize) -> Script {
    let mut script = open_level();
    for index in 0..count {
        script.add(Body::fixed(tile_center(index)), Shape::square(TILE));
    }
    script
}

fn tile_shapes(count: usize) -> Script {
    let mut script = open_level();
    add_tile_map(&mut script, 0..count);
    script
}

/// Crates on shelves, one for each tile of a level's row, above an empty shelf.
fn sleepers(count: usize, events: bool) -> Script {
    let (mut script, length) = (open_level(), TILE * TILES_PER_ROW as f32);
    for row in 0..=count.div_ceil(TILES_PER_ROW) {
        let center = [0.5 * length, ROW_PITCH * row as f32 - 0.5 * WALL];
        script.add(Body::fixed(center), Shape::rectangle(length, WALL));
    }
    for index in 0..count {
        let [x, _] = tile_center(index);
        add_crate(&mut script, x, 1 + index / TILES_PER_ROW, events);
    }
    script
}

/// Counts one ball that rolls along the lowest row, once it has done so for `wait` seconds.
fn roll_on(mut script: Script, wait: f32) -> Script {
    let roll = add_rolling_ball(&mut script);
    script.run(wait, |_| Some(roll));
    script.start_counting();
    script.run(SECONDS, |_| Some(roll));
    script
}

/// Counts all the building, and one tick with a ball, so that work put off until then counts too.
fn first_tick(mut script: Script) -> Script {
    let roll = add_rolling_ball(&mut script);
    script.push(Command::Tick(Some(roll)));
    script
}

/// Squares 1 m apart, half along each axis, so that sorting along neither axis tells them all
/// apart. Each crosses its line at 2 m/s, against its neighbours, and none ever touch.
fn row_and_column(count: usize) -> Script {
    let mut script = open_space();
    script.setup.gravity = 0.0;
    for index in 0..count {
        let place = index / 2;
        let (along, across) = (3.0 + place as f32, [2.0, -2.0][place % 2]);
        match index % 2 {
            0 => add_flying(
                &mut script,
                Shape::square(SIDE),
                [along, 0.0],
                [0.0, across],
            ),
            _ => add_flying(
                &mut script,
                Shape::square(SIDE),
                [0.0, along],
                [across, 0.0],
            ),
        }
    }
    script.run(WARM_UP, |_| None);
    script.start_counting();
    script.run(SECONDS, |_| None);
    script
}

/// A row of balls that all strike the floor at one instant. Only that tick is counted.
fn impacts(count: usize) -> Script {
    let (radius, pitch, speed) = (0.15, 0.5, 5.0);
    let mut script = open_space();
    script.setup.gravity = 0.0;
    let length = pitch * count as f32;
    script.add(
        Body::fixed([0.0, -0.5 * WALL]),
        Shape::rectangle(length, WALL),
    );
    // They land well inside the counted tick, and inside a sub-step.
    let height = radius + speed * (WARM_UP + 0.4 * TICK);
    for index in 0..count {
        let x = pitch * (index as f32 + 0.5) - 0.5 * length;
        add_flying(
            &mut script,
            Shape::circle(radius),
            [x, height],
            [0.0, -speed],
        );
    }
    script.run(WARM_UP, |_| None);
    script.start_counting();
    script.push(Command::Tick(None));
    script
}

/// Casts along the whole of one row of tiles from each end, as an index may favour one direction.
fn casts(count: usize, side: Option<f32>) -> Script {
    let mut script = open_level();
    for index in 0..count {
        let center = [TILE * (index as f32 + 0.5), 0.0];
        script.add(Body::fixed(center), Shape::square(TILE));
    }
    script.run(WARM_UP, |_| None);
    script.start_counting();
    let ends = [-1.0, TILE * count as f32 + 1.0];
    // Several times over, as one cast lasts only a few counts of the timer.
    for [from, to] in [ends, [ends[1], ends[0]]].repeat(10) {
        let (origin, travel) = ([from, 0.0], [to - from, 0.0]);
        script.push(Command::Cast(Cast {
            origin,
            travel,
            side,
        }));
    }
    script
}

fn add_flying(script: &mut Script, shape: Shape, position: Vector, velocity: Vector) {
    script.add(
        Body {
            velocity,
            ..dense_body(position, &shape)
        },
        shape,
    );
}
