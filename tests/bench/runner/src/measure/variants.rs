//! Tumblebox's scenes under harder conditions.

use super::arena::Arena;
use super::{Outcome, Performance};
use crate::program::Program;
use crate::scene::{DEFAULT_SEED, Scene};

/// `tilt`, for a `program` that is built for another processor.
pub(super) fn tilt(program: &Program, seed: u64) -> Outcome<Performance> {
    eprintln!("Running tilt without an FPU");
    Performance::of(program, &Scene::named("tilt")?.script(seed))
}

/// `pile70`, with half the room that its contacts want.
pub(super) fn cramped_pile(program: &Program, arena: Arena) -> Outcome<Performance> {
    eprintln!("Running pile70 in a short arena");
    let mut script = Scene::named("pile70")?.script(DEFAULT_SEED);
    script.setup.memory = Some(arena.used.midpoint(arena.smallest) as usize);
    Performance::of(program, &script)
}
