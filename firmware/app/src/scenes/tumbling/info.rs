//! The settings and the words of `tumbling`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

/// The fastest spin about an axis that a setting or the torque gives, in rad/s.
pub const MAX_SPIN: f32 = 30.0;

const fn size(name: &'static str, default: f32) -> Setting {
    Setting::number(name, 0.02..=2.0, default, 0.01)
        .measured_in("m")
        .described("An edge of the box; restarts")
        .restarting()
}

const fn spin(name: &'static str, default: f32) -> Setting {
    Setting::number(name, -MAX_SPIN..=MAX_SPIN, default, 0.1)
        .measured_in("rad/s")
        .described("At the start; restarts")
        .restarting()
}

pub const SIZE: [Setting; 3] = [
    size("size_x", 0.3),
    size("size_y", 0.2),
    size("size_z", 0.1),
];
pub const SPIN: [Setting; 3] = [
    spin("spin_x", 0.1),
    spin("spin_y", 6.0),
    spin("spin_z", 0.1),
];
pub const MASS: Setting = Setting::number("mass", 0.1..=100.0, 1.0, 0.1)
    .measured_in("kg")
    .described("Of the box; restarts")
    .restarting();
pub const TORQUE: Setting = Setting::number("torque", 0.001..=10.0, 0.01, 0.001)
    .measured_in("N m")
    .described("What B and Y apply");
pub const GHOST: Setting = Setting::switch("ghost", false).described("A twin that keeps ω, not L");

pub static INFO: SceneInfo = SceneInfo {
    name: "tumbling",
    title: "Tumbling",
    summary: "A box spinning in space flips over by itself",
    icon: &[
        Mark::Quad([(4, 14), (20, 9), (28, 13), (12, 19)], Color::GREEN),
        Mark::Quad([(4, 14), (12, 19), (12, 29), (4, 24)], Color::CORAL.shade(9)),
        Mark::Quad([(12, 19), (28, 13), (28, 23), (12, 29)], Color::SKY.shade(9)),
        Mark::Path(&[(16, 14), (16, 5)], Color::TEXT),
        Mark::Quad([(16, 1), (19, 6), (16, 6), (13, 6)], Color::TEXT),
    ],
    help: "\
# Try
X spins the box about its next axis: x is red, y green and z blue. Hold B or Y to twist it: a torque about that axis.
Turn on the ghost from the menu.
# Watch
About the longest or shortest edge the spin is steady. About the middle one the box flips, over and over, with nothing pushing it.
The angular momentum L never moves without a torque. The angular velocity ω wanders round it.
The ghost keeps ω instead, and so never flips.",
    keys: &[("Space, Enter", "next axis"), ("Arrows", "twist, or change axis")],
    actions: &[],
    settings: &[GHOST, SPIN[0], SPIN[1], SPIN[2], SIZE[0], SIZE[1], SIZE[2], MASS, TORQUE],
    experiment: None,
};
