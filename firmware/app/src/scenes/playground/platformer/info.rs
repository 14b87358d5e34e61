//! The settings and the words of `platformer`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const JUMP: Setting = Setting::number("jump", 1.0..=3.0, 1.55, 0.05)
    .measured_in("m")
    .described("How high the hero jumps");
pub const SPEED: Setting = Setting::number("speed", 2.0..=8.0, 4.2, 0.2)
    .measured_in("m/s")
    .described("How fast the hero runs");

pub static INFO: SceneInfo = SceneInfo {
    name: "platformer",
    title: "Platformer",
    summary: "Run and jump for coins, all the way to the flag",
    icon: &[
        Mark::Quad([(1, 25), (14, 25), (14, 30), (1, 30)], Color::GREEN),
        Mark::Quad([(20, 19), (31, 19), (31, 30), (20, 30)], Color::GREEN),
        Mark::Quad([(8, 9), (16, 9), (16, 19), (8, 19)], Color::PINK),
        Mark::Disc((12, 9), 4, Color::PINK),
        Mark::Disc((25, 8), 4, Color::AMBER),
    ],
    help: "\
# Try
Run with B and Y, and jump with X: hold it to jump higher. B and Y together drop you through a wooden ledge.
By touch, hold beside the hero to run, slide above it to jump, and hold below it to drop.
A wall that is too high needs a crate pushed up to it.
# Watch
The see-saw tips under your weight, and the conveyors and the lift carry you.
Each flag saves the whole world. Step in lava, and that is loaded again: crates, coins and all.",
    keys: &[
        ("Left, Right", "run"),
        ("Space, Up", "jump"),
        ("Down", "drop through a ledge"),
    ],
    actions: &[("Back to checkpoint", "Loads the world of the last flag")],
    settings: &[JUMP, SPEED],
    experiment: None,
};
