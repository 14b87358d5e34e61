//! The settings and the words of `forces`.

use super::MAX_BLOCKS;
use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const COUNT: Setting = Setting::whole("count", 1..=MAX_BLOCKS as u16, 3)
    .labelled("Blocks")
    .described("How many blocks; restarts")
    .restarting();
pub const MASS: Setting = Setting::number("mass", 0.1..=100.0, 1.0, 0.1)
    .measured_in("kg")
    .described("Of block 1; the rest are 1 kg");
pub const GRAVITY: Setting = Setting::number("gravity", 0.0..=30.0, 0.0, 0.1)
    .measured_in("m/s²")
    .described("The pull towards the floor");
pub const DAMPING: Setting =
    Setting::number("damping", 0.0..=10.0, 0.0, 0.05).described("Drag on both travel and spin");
pub const ELASTICITY: Setting = Setting::number("elasticity", 0.0..=1.0, 1.0, 0.05)
    .labelled("Restitution")
    .described("Share of speed kept in a bounce");
pub const ENERGY_BAR: Setting =
    Setting::switch("energy_bar", true).described("Show where the energy is");
pub const MOMENTUM: Setting = Setting::switch("momentum", true).described("Show both momenta");
pub const ARROWS: Setting = Setting::switch("arrows", true)
    .labelled("Force arrows")
    .described("Show each force, to one scale");
pub const THRUST: Setting = Setting::number("thrust", 0.1..=50.0, 1.5, 0.1)
    .measured_in("N")
    .described("Ahead; 0.4 of it sideways");
pub const STIFFNESS: Setting = Setting::number("stiffness", 0.1..=50.0, 3.0, 0.1)
    .measured_in("N/m")
    .described("Of the spring that pulls");

pub static INFO: SceneInfo = SceneInfo {
    name: "forces",
    title: "Forces",
    summary: "Fly blocks with thrusters, pull them by a spring",
    icon: &[
        Mark::Quad([(8, 22), (12, 24), (9, 29), (6, 30)], Color::ORANGE),
        Mark::Quad([(15, 4), (22, 8), (14, 24), (7, 20)], Color::GREEN),
        Mark::Path(&[(19, 14), (24, 15), (21, 20), (28, 20), (24, 25), (29, 28)], Color::PINK),
    ],
    help: "\
# Try
X changes what B and Y do: fire ahead or back, fire left or right, pull the spring, or pick a block. Blocks 1 and 2 have thrusters.
A joystick fires or pulls all four ways. Press it for the next block.
Add gravity, damping or mass from the menu while the blocks fly.
# Watch
A force at the nose both moves a block and turns it.
With restitution 1 and no damping, energy moves between height, spin and travel, but its sum stays.
Blocks that hit each other keep px, py and L. A wall changes them.",
    keys: &[
        ("E S D F", "fly block 1"),
        ("I J K L, arrows", "fly block 2"),
        ("Drag", "pull a block"),
        ("Space, Enter", "next mode"),
    ],
    actions: &[],
    settings: &[COUNT, MASS, GRAVITY, DAMPING, ELASTICITY, ENERGY_BAR, MOMENTUM, ARROWS, THRUST, STIFFNESS],
    experiment: None,
};
