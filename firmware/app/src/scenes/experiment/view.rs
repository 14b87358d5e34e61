//! The picture of an experiment: readouts, the bodies on a grid, and plots beside or below them.

use heapless::Vec;
use tumblebox::draw::{Camera, Paint};
use tumblebox::{JointKind, JointRef};
use tumblebox_experiment::plan::{Body, BodyKind, Curve, Experiment as Plan, Hue, MAX_CURVES};

use super::meters::symbol_and_unit;
use super::{Experiment, diagram};
use crate::TICKS_PER_SECOND;
use crate::paint::{Align, Canvas, Color, Rect, Style, Text, Trimmed, text};
use crate::scene::{Dashboard, Lab, Trace, draw_abreast, draw_plumb, draw_stacked, round_up};

/// For bodies that name no colour.
const HUES: [Color; 6] = [
    Color::ORANGE,
    Color::TEAL,
    Color::VIOLET,
    Color::AMBER,
    Color::PINK,
    Color::SKY,
];
const ROD: Color = Color::SLATE.shade(9);

pub enum Plots {
    Hidden,
    Beside(Rect),
    Below(Rect),
}

/// The plots go wherever they leave the bodies larger.
pub fn layout(scene: &Experiment, lab: &Lab) -> (Dashboard, Camera, Plots) {
    let (mut area, style) = (lab.stage, &lab.style);
    let dashboard = Dashboard::cut_across(&mut area, style).packed();
    let (mut left, mut upper) = (area, area);
    let beside = left.cut_right(area.width() * 9 / 20);
    let lowest = 5 * style.body.line_height();
    let below = upper.cut_bottom((area.height() * 2 / 5).max(lowest));
    let scale = |area: Rect| Camera::fit(scene.framing.home(), area.into()).scale();
    let (area, plots) = if scene.zoomed || scene.plan.curves.is_empty() {
        (area, Plots::Hidden)
    } else if scale(left) > scale(upper) {
        (left, Plots::Beside(beside))
    } else {
        (upper, Plots::Below(below))
    };
    (
        dashboard,
        Camera::fit(scene.framing.view, area.into()),
        plots,
    )
}

pub fn draw(scene: &Experiment, canvas: &mut Canvas, lab: &Lab) {
    let (dashboard, camera, plots) = layout(scene, lab);
    let picture = &mut canvas.clipped(camera.screen().into());
    let grid = round_up(6.0 * lab.style.gap as f32 / camera.scale());
    draw_grid(picture, &camera, grid);
    draw_imprint(scene, picture, &camera, lab);
    scene.trails.draw(picture, &camera, scene.plan, lab);
    (lab.world.joints()).for_each(|joint| draw_joint(picture, &camera, &joint, lab));
    draw_bodies(scene, picture, &camera, lab);
    diagram::draw(scene, picture, &camera, lab);
    draw_ruler(picture, &camera, &lab.style, grid);
    draw_clock(picture, &camera, lab);
    if scene.plan.follows_tilt {
        draw_plumb(picture, camera.screen().into(), lab);
    }

    diagram::draw_readouts(scene, canvas, dashboard, lab);
    let names = short_names(scene.plan);
    match plots {
        Plots::Hidden => {}
        Plots::Beside(area) => draw_stacked(canvas, area, lab, &traces(scene, &names)),
        Plots::Below(area) => draw_abreast(canvas, area, lab, &traces(scene, &names)),
    }
}

pub fn hue_of(plan: &Plan, index: usize) -> Color {
    let is_fixed = |body: &Body| body.kind == BodyKind::Fixed;
    let moving_before = plan.bodies[..index].iter().filter(|body| !is_fixed(body));
    match plan.bodies[index].color {
        None if is_fixed(&plan.bodies[index]) => Color::SLATE,
        None => HUES[moving_before.count() % HUES.len()],
        Some(Hue::Grey) => Color::SLATE,
        Some(Hue::Red) => Color::CORAL,
        Some(Hue::Orange) => Color::ORANGE,
        Some(Hue::Yellow) => Color::AMBER,
        Some(Hue::Green) => Color::GREEN,
        Some(Hue::Teal) => Color::TEAL,
        Some(Hue::Blue) => Color::SKY,
        Some(Hue::Violet) => Color::VIOLET,
        Some(Hue::Pink) => Color::PINK,
    }
}

/// Paints every pixel, with a line at each multiple of `step` metres. The axes are brighter.
fn draw_grid(canvas: &mut Canvas, camera: &Camera, step: f32) {
    let (area, view) = (Rect::from(camera.screen()), camera.view());
    canvas.fill(area, Color::AIR);
    let lines = |min: f32, max: f32| {
        let color = |line| Color::SLATE.shade(if line == 0 { 3 } else { 2 });
        let numbers =
            ((min / step) as i32..=(max / step) as i32).take(area.right.max(area.bottom) as usize);
        numbers.map(move |line| (line as f32 * step, color(line)))
    };
    for (x, color) in lines(view.min.x, view.max.x) {
        let left = camera.to_pixel((x, 0.0)).x.clamp(-1, area.right);
        canvas.fill(Rect::new(left, area.top, 1, area.height()), color);
    }
    for (y, color) in lines(view.min.y, view.max.y) {
        canvas.span(camera.to_pixel((0.0, y)).y, area.left, area.right, color);
    }
}

/// The outline of the watched body, as it was at its impact.
fn draw_imprint(scene: &Experiment, canvas: &mut Canvas, camera: &Camera, lab: &Lab) {
    let body = scene
        .plan
        .impact
        .and_then(|index| lab.world.bodies().nth(index));
    if let Some((impact, body)) = scene.impact.as_ref().zip(body) {
        let paint = Paint::new(Color::GRID).outline(ROD);
        for shape in body.shapes() {
            let Ok(()) = shape.geometry().draw(canvas, camera, impact.pose, paint);
        }
    }
}

fn draw_joint(canvas: &mut Canvas, camera: &Camera, joint: &JointRef, lab: &Lab) {
    let width = lab.style.unit as f32;
    let [start, end] = joint.anchors().map(|anchor| camera.to_screen(anchor));
    match joint.kind() {
        JointKind::Distance if joint.has_spring() => canvas.spring(start, end, width, ROD),
        _ => canvas.line(start, end, width, ROD),
    }
    for (id, anchor) in joint.bodies().into_iter().zip([start, end]) {
        if let Some(body) = lab.world.body(id).ok().filter(|body| body.is_dynamic()) {
            canvas.line(anchor, camera.to_screen(body.center_of_mass()), width, ROD);
        }
        canvas.disc(anchor, 2.0 * width, ROD);
    }
}

/// Bodies are dark inside, so that arrows show on them.
fn draw_bodies(scene: &Experiment, canvas: &mut Canvas, camera: &Camera, lab: &Lab) {
    let picked = scene.picked(lab).map(|(_, body)| body.id());
    for (index, body) in lab.world.bodies().enumerate() {
        let hue = hue_of(scene.plan, index);
        let paint = match body.kind() {
            BodyKind::Fixed => Paint::new(hue.shade(4)).outline(hue.shade(7)),
            _ if picked == Some(body.id()) => Paint::new(hue.shade(5))
                .outline(Color::TEXT)
                .mark(hue.shade(8)),
            _ => Paint::new(hue.shade(5)).outline(hue).mark(hue.shade(8)),
        };
        let Ok(()) = body.draw(canvas, camera, paint);
    }
}

/// A bar as long as the grid's `step`, in the bottom left corner.
fn draw_ruler(canvas: &mut Canvas, camera: &Camera, style: &Style, step: f32) {
    let mut area = Rect::from(camera.screen()).inset(style.gap, style.gap / 2);
    let mut line = area.cut_bottom(style.body.cap_height());
    let bar = line.cut_left((step * camera.scale() + 0.5).min(area.width() as f32) as i32);
    let (unit, color) = (style.unit, Color::SLATE.shade(13));
    canvas.fill(bar.centered(bar.width(), unit), color);
    for left in [bar.left, bar.right] {
        canvas.fill(
            Rect::new(left, bar.top + unit, unit, bar.height() - 2 * unit),
            color,
        );
    }
    line.cut_left(style.gap);
    canvas.text(
        line,
        Align::Left,
        style.body,
        color,
        &text!("{} m", Trimmed(step, 5)),
    );
}

/// In the top right corner.
fn draw_clock(canvas: &mut Canvas, camera: &Camera, lab: &Lab) {
    let (style, per_second) = (&lab.style, u64::from(TICKS_PER_SECOND));
    let hundredths = (lab.ticks % per_second * 100 + per_second / 2) / per_second;
    // It starts again after a day and more, which keeps it short.
    let time = text!("{}.{hundredths:02} s", lab.ticks / per_second % 100_000);
    let mut area = Rect::from(camera.screen());
    let width = style.heading.width(&time) + 2 * style.gap;
    let plate = area
        .cut_top(style.heading.line_height() + style.gap / 2)
        .cut_right(width);
    canvas.fill(plate, Color::INK);
    canvas.text(plate, Align::Center, style.heading, Color::TEXT, &time);
}

/// For each curve, its body's name and its symbol.
fn short_names(plan: &Plan) -> Vec<Text, MAX_CURVES> {
    let name = |curve: &Curve| {
        let (symbol, _) = symbol_and_unit(curve.measure);
        match curve.body {
            Some(body) => text!("{} {symbol}", plan.bodies[body].name),
            None => text!("{symbol}"),
        }
    };
    plan.curves.iter().map(name).collect()
}

/// A curve has its body's colour, unless an earlier one has taken that.
fn traces<'a>(scene: &Experiment, short_names: &'a [Text]) -> Vec<Trace<'a>, MAX_CURVES> {
    let (plan, mut traces) = (scene.plan, Vec::<Trace, MAX_CURVES>::new());
    for ((curve, short), reading) in
        (plan.curves.iter().zip(short_names)).zip(scene.meters.readings)
    {
        let own = curve.body.map_or(Color::GREEN, |body| hue_of(plan, body));
        let is_free = |color: &Color| traces.iter().all(|trace| trace.color != *color);
        let color = [own, Color::PINK, Color::SKY].into_iter().find(is_free);
        let (symbol, unit) = symbol_and_unit(curve.measure);
        traces.extend([Trace {
            names: [curve.label, short, symbol],
            unit,
            color: color.unwrap_or(own),
            reading,
        }]);
    }
    traces
}
