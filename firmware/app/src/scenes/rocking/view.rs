//! The picture of `rocking`: the block on the left, and its plots on the right.

use tumblebox::draw::{Camera, Paint};
use tumblebox::models::RockingBlock;
use tumblebox::{Geometry, Pose, Vec2};

use super::Rocking;
use super::info::INTEGRATOR;
use crate::paint::{Align, Canvas, Color, Rect, Significant, Style, text};
use crate::scene::{Lab, Trace, draw_stacked};

/// The names, unit and colour of each plot.
const PLOTS: [([&str; 3], &str, Color); 3] = [
    (["tilt", "tilt", "θ"], "°", Color::ORANGE),
    (["spin", "spin", "ω"], "rad/s", Color::TEAL),
    (["acceleration", "accel.", "a"], "rad/s²", Color::PINK),
];
const ARM: Color = Color::AMBER;

/// The values of [`PLOTS`].
pub fn plotted(scene: &Rocking) -> [f32; 3] {
    let [tilt, spin, acceleration] = scene.readings();
    [tilt.to_degrees(), spin, acceleration]
}

/// The places of the block, of the readouts above it, and of the plots.
fn layout(lab: &Lab) -> (Rect, Rect, Rect) {
    let mut plots = lab.stage;
    let mut block = plots.cut_left(plots.width() * 2 / 5);
    let readouts = block.cut_top(3 * lab.style.body.line_height() + lab.style.gap);
    (block, readouts, plots)
}

/// A camera that stands still until a falling block would leave its view.
pub fn camera(block: &RockingBlock, lab: &Lab) -> Camera {
    let (area, shape, pose) = (layout(lab).0, block.settings(), block.pose());
    let diagonal = Vec2::new(shape.width, shape.height).length();
    let pixels = area.width().min(area.height() * 4 / 5) as f32;
    let scale = 0.88 * pixels / diagonal;
    let along = pose.rotation.x_axis();
    let reach = 0.5 * (shape.width * along.x.abs() + shape.height * along.y.abs());
    let slack = 0.47 * area.width() as f32 / scale - reach;
    let x = pose.position.x - pose.position.x.clamp(-slack, slack);
    let floor_below_middle =
        (area.height() / 2 - lab.style.row_height() - 2 * lab.style.gap) as f32;
    Camera::new((x, floor_below_middle / scale), scale, area.into())
}

pub fn draw(scene: &Rocking, canvas: &mut Canvas, lab: &Lab) {
    let ((area, readouts, plots), style) = (layout(lab), &lab.style);
    let camera = camera(&scene.block, lab);
    draw_floor(&mut canvas.clipped(area), area, &camera, style);
    draw_block(&mut canvas.clipped(area), &scene.block, &camera, style);
    draw_state(&scene.block, canvas, area, lab);
    draw_readouts(scene, canvas, readouts, style);
    let readings = plotted(scene);
    let traces: [_; 3] = core::array::from_fn(|channel| {
        let (names, unit, color) = PLOTS[channel];
        Trace {
            names,
            unit,
            color,
            reading: readings[channel],
        }
    });
    draw_stacked(canvas, plots, lab, &traces);
}

fn draw_floor(canvas: &mut Canvas, mut area: Rect, camera: &Camera, style: &Style) {
    let origin = camera.to_screen(Vec2::ZERO);
    canvas.fill(area.cut_top((origin.y + 0.5) as i32 - area.top), Color::AIR);
    canvas.fill(area.cut_top(2 * style.unit), Color::WALL);
    canvas.fill(area, Color::GRID);
    // Hatching that is fixed to the floor shows when the camera moves.
    let (pitch, top) = (3 * style.gap, area.top as f32);
    let first = area.left - pitch + (origin.x as i32).rem_euclid(pitch);
    for x in (first..area.right + pitch).step_by(pitch as usize) {
        let start = Vec2::new(x as f32, top);
        let end = start + Vec2::new(-1.5, 1.5) * style.gap as f32;
        canvas.line(start, end, style.unit as f32, Color::WALL);
    }
}

/// The block, the corner that it stands on, its weight, and the arm from one to the other.
fn draw_block(canvas: &mut Canvas, block: &RockingBlock, camera: &Camera, style: &Style) {
    let (shape, pose) = (block.settings(), block.pose());
    let geometry = Geometry::Rectangle {
        pose: Pose::IDENTITY,
        size: Vec2::new(shape.width, shape.height),
    };
    let paint = Paint::new(Color::ORANGE.shade(8)).outline(Color::ORANGE.shade(12));
    let Ok(()) = geometry.draw(canvas, camera, pose, paint);

    let width = 0.5 * style.gap as f32;
    let center = camera.to_screen(pose.position);
    let foot = camera.to_screen((pose.position.x, 0.0));
    canvas.line(center, foot, 1.0, Color::ORANGE.shade(4));
    canvas.arrow(center, center + (foot - center) * 0.6, width, Color::TEXT);
    canvas.disc(center, width + 0.5, Color::TEXT);
    if !block.is_at_rest() {
        let pivot = camera.to_screen(block.pivot());
        let [above_pivot, neck] = [pivot, foot].map(|end| Vec2::new(end.x, center.y));
        canvas.line(pivot, above_pivot, 1.0, Color::SKY);
        canvas.line(above_pivot, neck, width, ARM);
        canvas.disc(pivot, width + 1.0, Color::SKY);
    }
}

/// A word on the floor, below the hatching.
fn draw_state(block: &RockingBlock, canvas: &mut Canvas, mut area: Rect, lab: &Lab) {
    let (state, color) = if block.has_toppled() {
        (text!("toppled"), Color::WARNING)
    } else if block.is_at_rest() {
        (text!("at rest"), Color::TEAL)
    } else {
        (
            text!("{}", lab.settings.value(&INTEGRATOR)),
            Color::FAINT_TEXT,
        )
    };
    let place = area.cut_bottom(lab.style.row_height());
    canvas.text(place, Align::Center, lab.style.body, color, &state);
}

fn draw_readouts(scene: &Rocking, canvas: &mut Canvas, area: Rect, style: &Style) {
    canvas.fill(area, Color::AIR);
    let mut area = area.inset(style.gap, style.gap / 2);
    for (names, color, value, digits, unit) in [
        (["energy", "E"], Color::FAINT_TEXT, scene.energy(), 5, "J"),
        (["arm", "r"], ARM, scene.arm().abs(), 4, "m"),
        (["torque", "τ"], Color::FAINT_TEXT, scene.torque(), 3, "N·m"),
    ] {
        let line = area.cut_top(style.body.line_height());
        canvas.reading(line, style, &names, color, Significant(value, digits), unit);
    }
}
