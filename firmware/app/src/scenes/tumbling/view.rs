//! The picture of `tumbling`.

use tumblebox::Vec2;
use tumblebox::models::{TumblingBody, Vec3};

use super::info::{GHOST, SIZE};
use super::solid::Solid;
use super::{TRAIL, TRAIL_STEP, Tumbling, triple};
use crate::paint::{Align, Canvas, Color, Fixed, Rect, text};
use crate::scene::{Dashboard, Lab, Trace, draw_stacked};

const AXIS_NAMES: [&str; 3] = ["x", "y", "z"];
const AXIS_HUES: [Color; 3] = [Color::CORAL, Color::GREEN, Color::SKY];
const MOMENTUM: Color = Color::TEXT;
const SPIN: Color = Color::AMBER;
/// The longest that each arrow gets, in half diagonals of the box.
const MOMENTUM_LENGTH: f32 = 1.5;
const SPIN_LENGTH: f32 = 1.3;

pub fn draw(scene: &Tumbling, canvas: &mut Canvas, lab: &Lab) {
    let (mut area, style) = (lab.stage, &lab.style);
    let dashboard = Dashboard::cut_from(&mut area, style);
    draw_readouts(scene, canvas, dashboard);
    draw_plot(
        scene,
        canvas,
        area.cut_bottom((area.height() / 3).max(4 * style.body.line_height())),
        lab,
    );

    canvas.fill(area, Color::AIR);
    if lab.settings.is_on(&GHOST) {
        let mut half = area.cut_right(area.width() / 2);
        let ghost = solid(&scene.ghost, half, lab).0;
        ghost.draw(canvas, [Color::SLATE; 3], 6, style.unit as f32);
        let label = half.cut_top(style.row_height());
        canvas.text(
            label,
            Align::Center,
            style.small,
            Color::FAINT_TEXT,
            "ghost",
        );
    }
    draw_body(scene, &mut canvas.clipped(area), area, lab);
}

/// The box as large as leaves room in `area` for its arrows, and half its diagonal in pixels.
fn solid(body: &TumblingBody, area: Rect, lab: &Lab) -> (Solid, f32) {
    let size = triple(&lab.settings, &SIZE);
    let radius = (area.height() * 37 / 100).min(area.width() * 44 / 100) as f32;
    let scale = radius / Vec3::from(size).length();
    let solid = Solid {
        center: area.center() + Vec2::Y * (0.25 * radius),
        half_size: size.map(|edge| edge * scale),
        orientation: body.orientation(),
    };
    (solid, radius)
}

fn draw_body(scene: &Tumbling, canvas: &mut Canvas, area: Rect, lab: &Lab) {
    let (style, body) = (&lab.style, &scene.body);
    let (solid, radius) = solid(body, area, lab);
    let spin_scale = SPIN_LENGTH * radius / scene.top_spin;
    let momentum_scale = MOMENTUM_LENGTH * radius / scene.top_momentum;
    let [momentum, spin] = [
        body.angular_momentum() * momentum_scale,
        body.spin() * spin_scale,
    ];
    // Each name is on the side of its arrow that faces away from the other.
    let side = (solid.project(spin).x - solid.project(momentum).x).signum();
    let arrows = [("L", momentum, MOMENTUM, -side), ("ω", spin, SPIN, side)];
    let draw_layer = |canvas: &mut Canvas, in_front| {
        let tip = |steps: &[i16; 3]| Vec3::from(steps.map(f32::from)) * (TRAIL_STEP * spin_scale);
        let tips = || scene.trail.oldest_ordered().map(tip);
        for (age, (from, to)) in (TRAIL - scene.trail.len()..).zip(tips().zip(tips().skip(1))) {
            if solid.exit(to).is_some_and(|(_, seen)| seen == in_front) {
                let color = SPIN.shade((3 + 8 * age / TRAIL) as u8);
                canvas.line(
                    solid.project(from),
                    solid.project(to),
                    style.unit as f32,
                    color,
                );
            }
        }
        for (name, tip, color, side) in arrows {
            if let Some((start, _)) = solid.exit(tip).filter(|&(_, seen)| seen == in_front) {
                let tip = solid.project(tip);
                canvas.arrow(solid.project(start), tip, 0.5 * style.gap as f32, color);
                let size = style.row_height();
                let at = tip + Vec2::new(0.6 * side - 0.5, -0.3) * size as f32;
                let top = (at.y as i32).clamp(area.top, area.bottom - size);
                let place = Rect::new(at.x as i32, top, size, size);
                canvas.text(place, Align::Center, style.body, color, name);
            }
        }
    };
    draw_layer(canvas, false);
    solid.draw(canvas, AXIS_HUES, 11, style.unit as f32);
    draw_layer(canvas, true);
}

fn draw_plot(scene: &Tumbling, canvas: &mut Canvas, area: Rect, lab: &Lab) {
    let spin = <[f32; 3]>::from(scene.body.body_spin());
    let traces = [(0, "spin x"), (1, "spin y"), (2, "spin z")].map(|(axis, name)| Trace {
        names: [name, AXIS_NAMES[axis], AXIS_NAMES[axis]],
        unit: "rad/s",
        color: AXIS_HUES[axis],
        reading: spin[axis],
    });
    draw_stacked(canvas, area, lab, &traces);
}

fn draw_readouts(scene: &Tumbling, canvas: &mut Canvas, mut dashboard: Dashboard) {
    let body = &scene.body;
    dashboard.clear(canvas);
    dashboard.readout(
        canvas,
        "axis",
        AXIS_NAMES[scene.axis],
        AXIS_HUES[scene.axis],
    );
    let energy = text!("{} J", Fixed(body.rotational_energy(), 4));
    dashboard.readout(canvas, "energy", &energy, Color::TEXT);
    let momentum = text!("{}", Fixed(body.angular_momentum().length(), 4));
    dashboard.readout(canvas, "L (J·s)", &momentum, MOMENTUM);
    let spin = text!("{}", Fixed(body.body_spin().length(), 2));
    dashboard.readout(canvas, "ω (1/s)", &spin, SPIN);
}
