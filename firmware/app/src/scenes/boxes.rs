//! Boxes fall, turn and pile up in a closed room.

use tumblebox::Error;

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, Color};
use crate::scene::{Lab, Legends, Row, Scene};
use crate::{SceneInfo, Setting};

const COUNT: Setting =
    Setting::whole("count", 0..=10_000, 0).described("Boxes that drop by themselves");
const SIZE: Setting = Setting::number("size", 0.1..=1.0, 0.35, 0.05)
    .measured_in("m")
    .described("The side of each new box");
const FRICTION: Setting =
    Setting::number("friction", 0.0..=2.0, 0.6, 0.05).described("Grip of boxes and walls");
const RESTITUTION: Setting =
    Setting::number("restitution", 0.0..=1.0, 0.25, 0.05).described("Speed kept in a bounce");
const SOLVER: Setting =
    Setting::choice("solver", &["fast", "precise"]).described("How hard the engine works");
const SLEEP: Setting = Setting::switch("sleep", true).described("Let still boxes cost nothing");

pub static INFO: SceneInfo = SceneInfo {
    name: "boxes",
    title: "Boxes",
    summary: "Drop boxes and watch them tumble and pile up",
    icon: &[],
    help: "# Try\nDrop a box.",
    keys: &[("Click", "drop there"), ("Space", "drop in the middle")],
    actions: &[
        ("Drop in middle", "One box, in the middle"),
        ("Clear", "Take every box away"),
    ],
    settings: &[COUNT, SIZE, FRICTION, RESTITUTION, SOLVER, SLEEP],
};

pub struct Boxes;

impl Scene for Boxes {
    fn start(_: &mut Lab) -> Result<Self, Error> {
        Ok(Self)
    }
    fn tick(&mut self, _: &Controls, _: &mut Lab) -> Result<(), Error> {
        Ok(())
    }
    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Left",
            x: "Drop",
            y: "Right",
        }
    }
    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        canvas.fill(lab.stage, Color::AIR);
    }
    fn report(&self, _: &Lab, _: &mut Row) {}
    fn hash(&self, _: &mut StateHash) {}
}
