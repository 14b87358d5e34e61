//! The picture of `forces`.

use embedded_graphics::geometry::Point;
use tumblebox::draw::{Camera, Paint};
use tumblebox::{Energy, Geometry, Pose, Vec2};

use super::block::{Block, HALF_SIZE, NOSE};
use super::info::{ARROWS, ENERGY_BAR, MOMENTUM, STIFFNESS, THRUST};
use super::{Forces, ROOM};
use crate::paint::{Align, Canvas, Color, Fixed, Rect, Significant, Style, text};
use crate::scene::{Cause, Dashboard, Force, Lab, draw_bar, energy_above, for_each_force};

const HEIGHT: Color = Color::SKY;
const SPIN: Color = Color::VIOLET;
const TRAVEL: Color = Color::AMBER;
const SPRING: Color = Color::PINK;
/// An arrow is this many metres long for each newton, until the longest would pass the limit.
const ARROW_SCALE: f32 = 1.5;
const LONGEST_ARROW: f32 = 2.5;

struct Layout {
    dashboard: Dashboard,
    energy_bar: Option<Rect>,
    room: Rect,
    camera: Camera,
}

impl Layout {
    fn new(lab: &Lab) -> Self {
        let (mut room, style) = (lab.stage, &lab.style);
        let dashboard = Dashboard::cut_from(&mut room, style);
        let height = style.small.line_height() + 2 * style.gap;
        let energy_bar = (lab.settings.is_on(&ENERGY_BAR)).then(|| room.cut_top(height));
        Self {
            dashboard,
            energy_bar,
            room,
            camera: ROOM.camera(room, style),
        }
    }
}

pub fn camera(lab: &Lab) -> Camera {
    Layout::new(lab).camera
}

pub fn draw(scene: &Forces, canvas: &mut Canvas, lab: &Lab) {
    let (layout, style) = (Layout::new(lab), &lab.style);
    let camera = &layout.camera;
    ROOM.draw(canvas, layout.room, camera, style);
    let room = &mut canvas.clipped(camera.screen().into());
    for (index, (block, body)) in scene.blocks.iter().zip(scene.bodies(lab)).enumerate() {
        draw_flames(room, camera, block, body.pose());
        draw_block(room, camera, body.pose(), index, index == scene.picked);
    }
    if lab.settings.is_on(&ARROWS) {
        draw_arrows(scene, room, camera, lab);
    }
    if let Some((grip, anchor)) = spring_ends(scene, lab) {
        let [grip, anchor] = [grip, anchor].map(|end| camera.to_screen(end));
        let width = style.unit as f32;
        room.spring(grip, anchor, width, SPRING.shade(13));
        room.disc(anchor, 2.5 * width, Color::TEXT);
    }
    for (number, body) in (1..).zip(scene.bodies(lab)) {
        draw_number(room, camera.to_pixel(body.position()), style, number);
    }

    let energy = energy_above(&lab.world, ROOM.min.y);
    if let Some(area) = layout.energy_bar {
        canvas.fill(area, Color::INK);
        let walls = Rect::from(camera.screen()).width() + style.gap;
        let area = area.centered(
            walls
                .max(area.width() * 7 / 8)
                .min(area.width() - style.gap),
            area.height(),
        );
        draw_energy_bar(canvas, area, style, &energy, scene.full_bar);
    }
    draw_readouts(canvas, lab, layout.dashboard, energy.total());
}

fn draw_block(room: &mut Canvas, camera: &Camera, pose: Pose, index: usize, picked: bool) {
    let hue = if index == 0 {
        Color::GREEN
    } else {
        Color::SLATE
    };
    let outline = if picked { Color::TEXT } else { hue.shade(10) };
    let geometry = Geometry::Rectangle {
        pose: Pose::IDENTITY,
        size: HALF_SIZE * 2.0,
    };
    let Ok(()) = geometry.draw(
        room,
        camera,
        pose,
        Paint::new(hue.shade(7)).outline(outline),
    );
    let nose = [(0.0, -0.2), (0.28, -0.7), (-0.28, -0.7)];
    let nose = nose.map(|corner| camera.to_screen(pose.to_world(NOSE + corner.into())));
    room.polygon(&nose, hue.shade(13));
}

fn draw_number(room: &mut Canvas, center: Point, style: &Style, number: usize) {
    let (side, text) = (style.row_height(), text!("{number}"));
    for (shift, color) in [(style.unit, Color::INK), (0, Color::TEXT)] {
        let corner = center + Point::new_equal(shift - side / 2);
        let place = Rect::new(corner.x, corner.y, side, side);
        room.text(place, Align::Center, style.heading, color, &text);
    }
}

fn draw_flames(room: &mut Canvas, camera: &Camera, block: &Block, pose: Pose) {
    for (point, force) in block.thrusts() {
        let out = -force.normalized().unwrap_or_default();
        // A sideways jet leaves by the block's side.
        let nozzle = point + Vec2::new(out.x * HALF_SIZE.x, -0.2 * out.x.abs());
        for (size, color) in [(1.0, Color::ORANGE), (0.55, Color::AMBER.shade(13))] {
            let length = size * (0.5 + 0.75 * force.length());
            let half_width = out.perp() * (0.25 * length);
            let flame = [
                nozzle + half_width,
                nozzle + out * length,
                nozzle - half_width,
            ];
            room.polygon(&flame.map(|at| camera.to_screen(pose.to_world(at))), color);
        }
    }
}

/// The spring's end on the block, and its free end.
fn spring_ends(scene: &Forces, lab: &Lab) -> Option<(Vec2, Vec2)> {
    let spring = scene.spring.as_ref()?;
    let pose = lab.world.body(spring.body).ok()?.pose();
    Some((pose.to_world(spring.grip), spring.anchor))
}

/// Calls `visit` with every force on every block.
fn all_forces(scene: &Forces, lab: &Lab, mut visit: impl FnMut(Force)) {
    let [thrust, stiffness] = [THRUST, STIFFNESS].map(|setting| lab.settings.number(&setting));
    for (block, body) in scene.blocks.iter().zip(scene.bodies(lab)) {
        for_each_force(&lab.world, &body, &mut visit);
        let pose = body.pose();
        for (point, share) in block.thrusts() {
            let vector = pose.rotation.rotate(share * thrust);
            visit(Force::new(Cause::Applied, pose.to_world(point), vector));
        }
    }
    if let Some((grip, anchor)) = spring_ends(scene, lab) {
        visit(Force::new(Cause::Spring, grip, (anchor - grip) * stiffness));
    }
}

fn draw_arrows(scene: &Forces, room: &mut Canvas, camera: &Camera, lab: &Lab) {
    let mut scale = ARROW_SCALE;
    all_forces(scene, lab, |force| {
        scale = scale.min(LONGEST_ARROW / force.vector.length())
    });
    all_forces(scene, lab, |force| {
        force.draw(room, camera, &lab.style, scale)
    });
}

fn draw_energy_bar(canvas: &mut Canvas, mut area: Rect, style: &Style, energy: &Energy, full: f32) {
    let parts = [
        ("height", energy.potential, HEIGHT),
        ("spin", energy.rotational, SPIN),
        ("travel", energy.translational, TRAVEL),
        ("spring", energy.spring, SPRING),
    ];
    let mut labels = area.cut_top(style.small.line_height() + style.unit);
    let bar = area.cut_top(area.height() - style.gap / 2);
    draw_bar(
        canvas,
        bar,
        full,
        &parts.map(|(_, joules, color)| (joules, color)),
    );

    let names = parts.map(|(name, ..)| style.small.width(name));
    let spare = (labels.width() - names.iter().sum::<i32>()) / parts.len() as i32;
    for ((name, joules, color), width) in parts.into_iter().zip(names) {
        let mut cell = labels.cut_left(width + spare);
        canvas.text(cell.cut_left(width), Align::Left, style.small, color, name);
        cell.cut_left(style.gap / 2 + style.unit);
        let value = text!("{}", Significant(joules, 3));
        if style.body.width("8.88 ").max(style.body.width(&value)) <= cell.width() {
            canvas.text(cell, Align::Left, style.body, color, &value);
        }
    }
}

fn draw_readouts(canvas: &mut Canvas, lab: &Lab, mut dashboard: Dashboard, energy: f32) {
    dashboard.clear(canvas);
    dashboard.readout(
        canvas,
        "energy",
        &text!("{} J", Fixed(energy, 2)),
        Color::TEXT,
    );
    if lab.settings.is_on(&MOMENTUM) {
        let momentum = lab.world.momentum();
        for (label, value) in [
            ("px (N·s)", momentum.x),
            ("py (N·s)", momentum.y),
            ("L (J·s)", lab.world.angular_momentum()),
        ] {
            dashboard.readout(canvas, label, &text!("{}", Fixed(value, 2)), Color::TEXT);
        }
    }
}
