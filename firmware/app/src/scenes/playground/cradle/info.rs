//! The settings and the words of `cradle`.

use super::MAX_BALLS;
use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

pub const BALLS: Setting = Setting::whole("balls", 2..=MAX_BALLS as u16, 5)
    .described("How many hang; restarts")
    .restarting();
pub const RESTITUTION: Setting = Setting::number("restitution", 0.0..=1.0, 0.998, 0.002)
    .described("Share of speed kept in a click");

pub static INFO: SceneInfo = SceneInfo {
    name: "cradle",
    title: "Cradle",
    summary: "Lift a ball, and the far one swings out",
    icon: &[
        Mark::Path(&[(12, 4), (5, 18)], Color::FAINT_TEXT),
        Mark::Path(&[(18, 4), (18, 23)], Color::FAINT_TEXT),
        Mark::Path(&[(26, 4), (26, 23)], Color::FAINT_TEXT),
        Mark::Quad([(6, 3), (30, 3), (30, 5), (6, 5)], Color::ORANGE),
        Mark::Disc((5, 19), 4, Color::AMBER),
        Mark::Disc((18, 23), 4, Color::SKY),
        Mark::Disc((26, 23), 4, Color::SKY),
    ],
    help: "\
# Try
Hold B or Y to lift a ball on that side, and let go. X picks how many you lift.
Lift both sides at once. Lower the restitution from the menu.
# Watch
As many balls leave as arrive, and as fast. Each click is a collision of just two balls, which swap their speeds.
With less restitution, the whole row ends up swinging as one.",
    keys: &[
        ("Drag", "lift a ball"),
        ("Arrows", "lift that side"),
        ("Space, Enter", "how many"),
    ],
    actions: &[],
    settings: &[BALLS, RESTITUTION],
    experiment: None,
};
