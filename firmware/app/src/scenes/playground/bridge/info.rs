//! The settings and the words of `bridge`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const MASS: Setting = Setting::number("mass", 1.0..=100.0, 10.0, 1.0)
    .measured_in("kg")
    .described("Of each new crate or barrel");
pub const STRENGTH: Setting = Setting::number("strength", 2000.0..=50_000.0, 6000.0, 500.0)
    .measured_in("N")
    .described("The pull that snaps a hinge");
pub const SAG: Setting = Setting::number("sag", 0.1..=0.8, 0.3, 0.05)
    .measured_in("m")
    .described("How slack it is built; restarts")
    .restarting();

pub static INFO: SceneInfo = SceneInfo {
    name: "bridge",
    title: "Bridge",
    summary: "Load a plank bridge until a hinge snaps",
    icon: &[
        Mark::Quad([(0, 16), (4, 16), (4, 30), (0, 30)], Color::GREEN),
        Mark::Quad([(28, 16), (32, 16), (32, 30), (28, 30)], Color::GREEN),
        Mark::Path(&[(4, 16), (10, 21), (16, 23), (22, 21), (28, 16)], Color::TEXT),
        Mark::Quad([(12, 13), (20, 13), (20, 21), (12, 21)], Color::ORANGE),
        Mark::Disc((16, 6), 4, Color::CORAL),
    ],
    help: "\
# Try
Move the crane with B and Y, and drop a load with X. How many kilograms will the bridge bear?
Build it with more sag, from the menu, and load it again.
# Watch
The hinges carry several times the weight on the bridge, because they pull almost sideways. Twice the sag nearly halves that.
The planks turn red as the tension nears their strength. Loads near the ends strain them least.",
    keys: &[
        ("Drag", "pull a plank or a load"),
        ("Arrows", "move the crane"),
        ("Space, Enter", "drop"),
    ],
    actions: &[],
    settings: &[MASS, STRENGTH, SAG],
    experiment: None,
};
