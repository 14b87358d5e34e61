//! Figures held against their bounds. All are taken before any fails the test, so that one run
//! shows how many seeds are off, and by how much.

use tumblebox::World;

use crate::rig::{Dice, TICK, seeds};

/// A measured figure, and what is wrong with it, if anything.
#[must_use]
pub struct Reading(Option<String>);

pub fn at_most(what: &str, value: f32, limit: f32) -> Reading {
    let holds = value <= limit;
    Reading((!holds).then(|| format!("{what} is {value}, over {limit}")))
}

pub fn at_least(what: &str, value: f32, limit: f32) -> Reading {
    let holds = value >= limit;
    Reading((!holds).then(|| format!("{what} is {value}, under {limit}")))
}

/// Fails with every reading that is out of bounds, each under the name of its case.
#[track_caller]
pub fn check_cases<const N: usize>(cases: impl IntoIterator<Item = (String, [Reading; N])>) {
    let (mut taken, mut faults) = (0, Vec::new());
    for (case, readings) in cases {
        taken += N;
        let wrong = readings.into_iter().filter_map(|reading| reading.0);
        faults.extend(wrong.map(|fault| format!("{case}: {fault}")));
    }
    assert!(taken > 0, "there were no cases");
    assert!(
        faults.is_empty(),
        "{} of {taken} readings are out of bounds:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

/// Checks the readings of `scene` for each of the [`seeds`].
#[track_caller]
pub fn check_seeds<const N: usize>(count: u64, scene: impl Fn(&mut Dice) -> [Reading; N]) {
    check_cases(seeds(count).map(|mut dice| (format!("seed {}", dice.0), scene(&mut dice))));
}

/// The larger of two figures. Unlike `f32::max`, it does not hide a NaN.
pub fn larger(a: f32, b: f32) -> f32 {
    if a.is_nan() || a > b { a } else { b }
}

/// Steps for `seconds`, and returns the highest that each figure was after any tick. `measure` may
/// also act on the world, for the next tick.
pub fn highest<'a, const N: usize>(
    world: &mut World<'a>,
    seconds: f32,
    mut measure: impl FnMut(&mut World<'a>) -> [f32; N],
) -> [f32; N] {
    (0..(seconds / TICK).round() as u32).fold([f32::MIN; N], |most, _| {
        world.step(TICK).unwrap();
        let now = measure(world);
        std::array::from_fn(|index| larger(most[index], now[index]))
    })
}
