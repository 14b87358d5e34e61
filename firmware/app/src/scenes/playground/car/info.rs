//! The settings and the words of `car`.

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const TORQUE: Setting = Setting::number("torque", 10.0..=300.0, 90.0, 10.0)
    .measured_in("N m")
    .described("Of the motor in each wheel");
pub const SPRINGS: Setting = Setting::number("springs", 2000.0..=30_000.0, 5000.0, 500.0)
    .measured_in("N/m")
    .described("Stiffness of the suspension");
pub const DAMPERS: Setting = Setting::number("dampers", 0.0..=2000.0, 400.0, 50.0)
    .measured_in("N s/m")
    .described("What stops it from bouncing");

pub static INFO: SceneInfo = SceneInfo {
    name: "car",
    title: "Car",
    summary: "Race over hills, a seesaw and a pond to the flag",
    icon: &[
        Mark::Quad([(1, 27), (31, 23), (31, 30), (1, 30)], Color::GREEN),
        Mark::Quad([(10, 8), (18, 7), (22, 12), (8, 14)], Color::SKY),
        Mark::Quad([(3, 14), (28, 11), (29, 17), (4, 20)], Color::CORAL),
        Mark::Disc((9, 22), 4, Color::TEXT),
        Mark::Disc((23, 20), 4, Color::TEXT),
    ],
    help: "\
# Try
Drive with Y, reverse with B and brake with X. The clock runs from the first flag to the last.
It takes speed to clear the pond, but brake at the sign: a fast car flies off the hump into the rock.
On its roof, or wrecked, X puts the car back on the road.
Take the dampers away, or stiffen the springs, from the menu.
# Watch
The motors turn the body as well as the wheels: in the air, Y lifts the nose and X drops it.
More torque only helps until the wheels slip or the car rears up.",
    keys: &[
        ("Arrows", "drive"),
        ("Space, Enter", "brake"),
        ("Drag", "pick the car up"),
    ],
    actions: &[],
    settings: &[TORQUE, SPRINGS, DAMPERS],
    experiment: None,
};
