//! What is drawn over the bodies: an impact, and the picked body's velocity and forces.

use tumblebox::Vec2;
use tumblebox::draw::Camera;

use super::Experiment;
use super::impact::Impact;
use crate::paint::{Canvas, Color, Significant, Style, text};
use crate::scene::{Dashboard, Force, Lab};

const VELOCITY: Color = Color::TEXT;
const IMPULSE: Color = Color::TEAL;
const ARM: Color = Color::AMBER;
/// The lengths of the weight's arrow and of the longest, as shares of the picture's shorter side.
const WEIGHT_LENGTH: f32 = 0.24;
const LONGEST: f32 = 0.42;
/// The velocity's arrow reaches to where the body would be after this many seconds.
const LOOK_AHEAD: f32 = 0.25;

pub fn draw(scene: &Experiment, canvas: &mut Canvas, camera: &Camera, lab: &Lab) {
    let (style, size) = (&lab.style, camera.view().size());
    let side = size.x.min(size.y);
    if let Some(impact) = &scene.impact {
        draw_impact(canvas, camera, style, impact, LONGEST * side);
    }
    let Some((_, body)) = scene.picked(lab) else {
        return;
    };

    // With no gravity, the scale is still that of the Earth.
    let gravity = lab.world.gravity().length();
    let weight = body.mass() * if gravity > 0.0 { gravity } else { 9.81 };
    let mut scale = WEIGHT_LENGTH * side / weight;
    scene.picked_forces(lab, |force| {
        scale = scale.min(LONGEST * side / force.vector.length());
    });
    scene.picked_forces(lab, |force| force.draw(canvas, camera, style, scale));

    let (center, velocity) = (body.center_of_mass(), body.velocity());
    let ahead = velocity * LOOK_AHEAD.min(LONGEST * side / velocity.length());
    let [start, tip] = [center, center + ahead].map(|end| camera.to_screen(end));
    canvas.arrow(start, tip, style.unit as f32, VELOCITY);
}

fn draw_impact(canvas: &mut Canvas, camera: &Camera, style: &Style, impact: &Impact, length: f32) {
    let along = impact.impulse.normalized().unwrap_or(Vec2::Y);
    let foot = impact.center + impact.arm();
    let [point, tip, center, foot] = [
        impact.point,
        impact.point + along * length,
        impact.center,
        foot,
    ]
    .map(|point| camera.to_screen(point));
    let width = 0.5 * style.gap as f32;
    canvas.line(point, foot, 1.0, IMPULSE);
    canvas.arrow(point, tip, width, IMPULSE);
    canvas.line(center, foot, width, ARM);
    canvas.disc(center, width + 0.5, ARM);
}

/// The size of each arrow in its colour, for as many as there is room.
pub fn draw_readouts(scene: &Experiment, canvas: &mut Canvas, mut dashboard: Dashboard, lab: &Lab) {
    dashboard.clear(canvas);
    let mut show = |label, value, digits, unit, color| {
        if dashboard.has_room() {
            let value = text!("{} {unit}", Significant(value, digits));
            dashboard.readout(canvas, label, &value, color);
        }
    };
    if let Some((_, body)) = scene.picked(lab) {
        show("speed", body.velocity().length(), 3, "m/s", VELOCITY);
    }
    if let Some(impact) = &scene.impact {
        show("impulse", impact.impulse.length(), 3, "N·s", IMPULSE);
        show("arm", impact.arm().length(), 4, "m", ARM);
    }
    scene.picked_forces(lab, |Force { cause, vector, .. }| {
        show(cause.name(), vector.length(), 4, "N", cause.color());
    });
}
