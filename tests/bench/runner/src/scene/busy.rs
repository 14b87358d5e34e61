//! The scenes in which things keep moving. Units are SI.

use std::f32::consts::TAU;
use std::ops::Range;

use bench_common::command::{Body, Input, Material, Shape, TICK};
use fastrand::Rng;

use super::parts::{
    DRUM_HALF_WIDTH, GRAVITY, TILES_PER_ROW, add_crate, add_rolling_ball, add_tile_map, dense_body,
    open_level, room, turning_drum,
};
use super::ragdoll::add_ragdoll;
use crate::script::{Script, ticks_in};

const SECONDS: f32 = 6.0;
/// The side of a box in the heap, or the width of a marble.
const SIZES: Range<f32> = 0.26..0.34;
/// The pitch of the heap's grid, which keeps the largest boxes apart at any angle.
const PITCH: f32 = 0.5;
/// How far above the floor the heap starts.
const DROP: f32 = 0.3;

/// Bodies on a grid that is centred on x = 0, at seeded sizes and angles.
#[derive(Clone, Copy)]
struct Heap {
    count: usize,
    columns: usize,
    floor: f32,
    /// The most along either axis.
    speed: f32,
    shape: fn(&mut Rng) -> Shape,
}

const HEAP: Heap = Heap {
    count: 70,
    columns: 10,
    floor: 0.0,
    speed: 0.0,
    shape: |rng| Shape::rectangle(within(rng, SIZES), within(rng, SIZES)),
};

impl Heap {
    /// Fills a room, and starts counting.
    fn fill(self, mut script: Script, rng: &mut Rng) -> Script {
        for index in 0..self.count {
            let (column, row) = (index % self.columns, index / self.columns);
            let x = PITCH * (column as f32 - 0.5 * (self.columns - 1) as f32);
            let y = self.floor + DROP + PITCH * row as f32;
            let shape = (self.shape)(rng);
            let body = Body {
                angle: within(rng, 0.0..TAU),
                velocity: [(); 2].map(|()| within(rng, -self.speed..self.speed)),
                ..dense_body([x, y], &shape)
            };
            script.add(body, shape);
        }
        script.start_counting();
        script
    }
}

fn within(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + rng.f32() * (range.end - range.start)
}

/// As from a tilt sensor on a board that turns at 0.8 rad/s.
fn turning_gravity(tick: usize) -> Option<Input> {
    // In double precision, so that the last bit of the host's sine does not reach the scene.
    let (sin, cos) = (0.8 * f64::from(TICK) * tick as f64).sin_cos();
    Some(Input::Gravity([
        GRAVITY * sin as f32,
        -GRAVITY * cos as f32,
    ]))
}

pub fn tilt(rng: &mut Rng) -> Script {
    let mut script = HEAP.fill(room(), rng);
    script.run(SECONDS, turning_gravity);
    script
}

pub fn marbles(rng: &mut Rng) -> Script {
    let shape = |rng: &mut Rng| Shape::circle(0.5 * within(rng, SIZES));
    let mut script = Heap { shape, ..HEAP }.fill(room(), rng);
    script.run(SECONDS, turning_gravity);
    script
}

pub fn drum(rng: &mut Rng) -> Script {
    let heap = Heap {
        columns: 9,
        floor: -DRUM_HALF_WIDTH,
        ..HEAP
    };
    let mut script = heap.fill(turning_drum(), rng);
    script.run(SECONDS, |_| None);
    script
}

pub fn gas(rng: &mut Rng) -> Script {
    let heap = Heap {
        count: 50,
        speed: 3.0,
        ..HEAP
    };
    let mut script = heap.fill(room(), rng);
    script.setup.gravity = 0.0;
    script.setup.material = Material {
        friction: 0.0,
        restitution: 1.0,
    };
    script.run(SECONDS, |_| None);
    script
}

pub fn flip(rng: &mut Rng) -> Script {
    let (mut script, period) = (HEAP.fill(room(), rng), ticks_in(1.5));
    script.run(SECONDS, |tick| {
        let gravity = [-GRAVITY, GRAVITY][tick / period % 2];
        (tick % period == 0).then_some(Input::Gravity([0.0, gravity]))
    });
    script
}

pub fn shot(rng: &mut Rng) -> Script {
    let mut script = HEAP.fill(room(), rng);
    let middle_of_top_row = script.bodies().count() - HEAP.columns / 2;
    let blow = Input::Velocity(middle_of_top_row, [10.0, -50.0]);
    script.run(3.3, |tick| (tick == ticks_in(2.8)).then_some(blow));
    script
}

pub fn level() -> Script {
    let (mut script, rows) = (open_level(), 10);
    for row in 0..rows {
        add_tile_map(&mut script, row * TILES_PER_ROW..(row + 1) * TILES_PER_ROW);
    }
    let upper_rows = rows - 1;
    for index in 0..100 {
        let x = 2.25 + 4.0 * (index / upper_rows) as f32;
        add_crate(&mut script, x, 1 + index % upper_rows, false);
    }
    let roll = add_rolling_ball(&mut script);
    // The crates fall asleep in this time.
    script.run(1.5, |_| Some(roll));
    script.start_counting();
    script.run(2.5, |_| Some(roll));
    script
}

pub fn ragdolls() -> Script {
    let mut script = turning_drum();
    for place in -2..=2 {
        add_ragdoll(&mut script, [0.85 * place as f32, DROP - DRUM_HALF_WIDTH]);
    }
    script.start_counting();
    script.run(SECONDS, |_| None);
    script
}
