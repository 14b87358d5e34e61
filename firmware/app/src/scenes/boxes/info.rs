//! The settings and the words of `boxes`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

const ENGINE: tumblebox::Settings = tumblebox::Settings::fast();

pub const COUNT: Setting = Setting::whole("count", 0..=65_000, 0)
    .labelled("Boxes to drop")
    .described("Boxes that drop by themselves");
pub const SIZE: Setting = Setting::number("size", 0.05..=1.5, 0.35, 0.05)
    .measured_in("m")
    .described("The side of each new box");
pub const FRICTION: Setting =
    Setting::number("friction", 0.0..=2.0, 0.6, 0.05).described("Grip of boxes and walls");
pub const RESTITUTION: Setting = Setting::number("restitution", 0.0..=1.0, 0.25, 0.05)
    .described("Share of speed kept in a bounce");
pub const SOLVER: Setting =
    Setting::choice("solver", &["fast", "precise"]).described("How hard the engine works");
pub const SLEEP: Setting =
    Setting::switch("sleep", true).described("Still boxes stop costing time");
pub const SLOP: Setting = Setting::number("slop", 0.0..=0.02, ENGINE.slop, 0.0002)
    .measured_in("m")
    .labelled("Allowed overlap")
    .described("Overlap that is left alone");
pub const SKIN: Setting = Setting::number("skin", 0.0..=0.05, ENGINE.skin, 0.001)
    .measured_in("m")
    .described("A margin around each shape");

/// The index of "Clear" among the actions.
pub const CLEAR: usize = 1;

pub static INFO: SceneInfo = SceneInfo {
    name: "boxes",
    title: "Boxes",
    summary: "Drop boxes and watch them tumble and pile up",
    icon: &[
        Mark::Quad([(3, 20), (12, 20), (12, 29), (3, 29)], Color::TEAL),
        Mark::Quad([(13, 20), (22, 20), (22, 29), (13, 29)], Color::SKY),
        Mark::Quad([(7, 10), (16, 10), (16, 19), (7, 19)], Color::AMBER),
        Mark::Quad([(22, 2), (30, 6), (26, 14), (18, 10)], Color::CORAL),
    ],
    help: "\
# Try
Move the cursor with B and Y, and drop a box with X. Hold X to keep dropping.
A joystick moves it too. Down drops there, and up in the middle.
Lower the friction under a pile, or raise the restitution, from the menu.
# Watch
A box that lands on a corner turns some of its fall into spin. The dot shows it.
Each box brings energy in. Bounces and friction only take it out.
Boxes at rest fall asleep and turn dark. One hit wakes all that touch.",
    keys: &[
        ("Click", "drop there"),
        ("Space, Enter", "drop in the middle"),
        ("Arrows", "move the cursor"),
    ],
    actions: &[
        ("Drop in middle", "One box, midway between walls"),
        ("Clear", "Take every box away"),
    ],
    settings: &[
        COUNT,
        SIZE,
        FRICTION,
        RESTITUTION,
        SOLVER,
        SLEEP,
        SLOP,
        SKIN,
    ],
    experiment: None,
};
