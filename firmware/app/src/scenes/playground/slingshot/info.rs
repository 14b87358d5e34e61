//! The settings and the words of `slingshot`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const STONES: Setting = Setting::whole("stones", 1..=9, 3)
    .described("Shots for each level; restarts")
    .restarting();
pub const GUIDE: Setting = Setting::switch("guide", true).described("Dots show where it will fly");

pub static INFO: SceneInfo = SceneInfo {
    name: "slingshot",
    title: "Slingshot",
    summary: "Knock down towers and smash their gems",
    icon: &[
        Mark::Path(&[(6, 30), (6, 23), (3, 17)], Color::ORANGE),
        Mark::Path(&[(6, 23), (9, 17)], Color::ORANGE),
        Mark::Disc((13, 10), 3, Color::TEXT),
        Mark::Quad([(19, 18), (22, 18), (22, 30), (19, 30)], Color::ORANGE),
        Mark::Quad([(27, 18), (30, 18), (30, 30), (27, 30)], Color::ORANGE),
        Mark::Quad([(18, 15), (31, 15), (31, 18), (18, 18)], Color::AMBER),
        Mark::Quad([(25, 6), (29, 10), (25, 15), (21, 10)], Color::TEAL),
    ],
    help: "\
# Try
Aim up with B and down with Y. Hold X to pull the band, and let go to shoot.
Smash every gem to reach the next towers. Each stone that is left over is worth 1000.
# Watch
Every hit on a tower scores by its impulse, so a long fall is worth as much as a hard shot. A gem is worth 500.
The band is a spring: twice the pull is twice the speed, and four times the range.",
    keys: &[
        ("Drag", "pull the stone, or a block"),
        ("Arrows", "aim"),
        ("Hold Space", "pull the band"),
    ],
    actions: &[],
    settings: &[STONES, GUIDE],
    experiment: None,
};
