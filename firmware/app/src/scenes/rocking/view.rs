//! The picture of `rocking`: the block on the left, and its plots on the right.

use tumblebox::draw::{Camera, Paint};
use tumblebox::models::RockingBlock;
use tumblebox::{Geometry, Pose, Vec2};

use super::Rocking;
use super::info::INTEGRATOR;
use crate::paint::{Align, Canvas, Color, Fixed, Rect, Style, text};
use crate::scene::{Lab, Plot};

pub struct Quantity {
    pub name: &'static str,
    /// The name on a narrow screen.
    symbol: &'static str,
    unit: &'static str,
    color: Color,
}

pub const QUANTITIES: [Quantity; 3] = [
    Quantity {
        name: "tilt",
        symbol: "tilt",
        unit: "rad",
        color: Color::AMBER,
    },
    Quantity {
        name: "spin",
        symbol: "spin",
        unit: "rad/s",
        color: Color::TEAL,
    },
    Quantity {
        name: "acceleration",
        symbol: "accel.",
        unit: "rad/s²",
        color: Color::PINK,
    },
];

/// The block's place and the plots'.
fn layout(lab: &Lab) -> (Rect, Rect) {
    let mut plots = lab.stage;
    (plots.cut_left(plots.width() * 2 / 5), plots)
}

/// A camera that stands still until a falling block would leave its view.
pub fn camera(block: &RockingBlock, lab: &Lab) -> Camera {
    let (area, shape, pose) = (layout(lab).0, block.settings(), block.pose());
    let diagonal = Vec2::new(shape.width, shape.height).length();
    let pixels = area.width().min(area.height() * 3 / 5) as f32;
    let scale = 0.88 * pixels / diagonal;
    let along = pose.rotation.x_axis();
    let reach = 0.5 * (shape.width * along.x.abs() + shape.height * along.y.abs());
    let slack = 0.47 * area.width() as f32 / scale - reach;
    let x = pose.position.x - pose.position.x.clamp(-slack, slack);
    let floor_below_middle = (area.height() * 3 / 8) as f32;
    Camera::new((x, floor_below_middle / scale), scale, area.into())
}

pub fn draw(scene: &Rocking, canvas: &mut Canvas, lab: &Lab) {
    let ((area, plots), style) = (layout(lab), &lab.style);
    let camera = camera(&scene.block, lab);
    draw_floor(&mut canvas.clipped(area), area, &camera, style);
    draw_block(&mut canvas.clipped(area), &scene.block, &camera, style);
    draw_readouts(scene, canvas, area, lab);
    draw_plots(scene, canvas, plots, lab);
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

/// The block, the corner that it stands on, and its weight.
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
    canvas.disc(center, width + 1.0, Color::TEXT);
    if !block.is_at_rest() {
        canvas.disc(camera.to_screen(block.pivot()), width + 1.0, Color::SKY);
    }
}

fn draw_readouts(scene: &Rocking, canvas: &mut Canvas, area: Rect, lab: &Lab) {
    let (style, block) = (&lab.style, &scene.block);
    let mut area = area.inset(style.gap, style.gap / 2);
    let mut write =
        |area, font, color, text: &str| canvas.text(area, Align::Left, font, color, text);
    let (small, body) = (style.small, style.body);
    write(
        area.cut_top(small.line_height()),
        small,
        Color::FAINT_TEXT,
        "energy",
    );
    let energy = text!("{} J", Fixed(scene.energy(), 3));
    write(area.cut_top(body.line_height()), body, Color::TEXT, &energy);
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
    write(area.cut_top(small.line_height()), small, color, &state);
}

fn draw_plots(scene: &Rocking, canvas: &mut Canvas, area: Rect, lab: &Lab) {
    let style = &lab.style;
    canvas.fill(area, Color::INK);
    let (history, font) = (&lab.history, style.small);
    let mut area = area.inset(style.gap, 0);
    history.draw_time_axis(
        canvas,
        area.cut_bottom(font.line_height() + style.unit),
        style,
    );
    let height = area.height() / QUANTITIES.len() as i32;
    for (channel, (quantity, value)) in QUANTITIES.iter().zip(scene.readings()).enumerate() {
        let mut area = area.cut_top(height);
        let heading = area.cut_top(font.line_height() + style.gap / 2);
        let roomy = font.width("acceleration -8.888 rad/s²") <= heading.width();
        let name = if roomy {
            quantity.name
        } else {
            quantity.symbol
        };
        let reading = text!("{} {}", Fixed(value, 3), quantity.unit);
        canvas.text(heading, Align::Left, font, quantity.color, name);
        canvas.text(heading, Align::Right, font, Color::TEXT, &reading);
        let plot = Plot {
            history,
            area,
            range: history.range(channel..channel + 1),
            style,
        };
        plot.draw_axes(canvas);
        plot.draw_curve(canvas, channel, quantity.color);
    }
}
