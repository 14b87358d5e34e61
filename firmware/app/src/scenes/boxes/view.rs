//! The picture of `boxes`.

use tumblebox::draw::Camera;
use tumblebox::{BodyRef, Geometry, Vec2};

use super::{Boxes, ROOM};
use crate::paint::{Canvas, Color, Fixed, Rect, Square, Style, text};
use crate::scene::{Dashboard, Lab, draw_bar, draw_plumb, energy_from};

const HUES: [Color; 7] = [
    Color::TEAL,
    Color::SKY,
    Color::VIOLET,
    Color::PINK,
    Color::CORAL,
    Color::ORANGE,
    Color::AMBER,
];
/// Boxes from one hue to the next, so that a pile shows in layers the order in which it was made.
const BOXES_PER_HUE: usize = 16;

fn layout(lab: &Lab) -> (Dashboard, Rect, Camera) {
    let mut area = lab.stage;
    let dashboard = Dashboard::cut_from(&mut area, &lab.style);
    (dashboard, area, ROOM.camera(area, &lab.style))
}

pub fn camera(lab: &Lab) -> Camera {
    layout(lab).2
}

pub fn draw(scene: &Boxes, canvas: &mut Canvas, lab: &Lab) {
    let (dashboard, area, camera) = layout(lab);
    ROOM.draw(canvas, area, &camera, &lab.style);
    let room = &mut canvas.clipped(camera.screen().into());
    let cursor = camera.to_pixel((scene.cursor, 0.0)).x;
    let cursor = cursor.clamp(room.area().left, room.area().right - lab.style.unit);
    draw_plumb_line(room, cursor, &lab.style);

    let (mut boxes, mut asleep) = (0, 0);
    for shape in lab.world.shapes() {
        let body = shape.body();
        if body.is_dynamic()
            && let Geometry::Rectangle { size, .. } = shape.geometry()
        {
            boxes += 1;
            asleep += u32::from(body.is_asleep());
            room.square(&square(&body, size.x, &camera, &lab.style));
        }
    }
    draw_cursor(room, cursor, &lab.style);
    draw_plumb(room, camera.screen().into(), lab);
    draw_readouts(scene, canvas, lab, dashboard, boxes, asleep);
}

/// A box is bright while it is awake. Asleep, only its edge and its mark stay lit.
fn square(body: &BodyRef, side: f32, camera: &Camera, style: &Style) -> Square {
    // Every other box is half a layer ahead, which blends the layers.
    let serial = body.tag() as usize;
    let layer = (serial + serial % 2 * BOXES_PER_HUE / 2) / BOXES_PER_HUE;
    let hue = HUES[layer % HUES.len()];
    let (fill, outline, mark) = if body.is_asleep() {
        (hue.shade(6), hue, hue.shade(13))
    } else {
        (hue, hue.shade(6), Color::INK)
    };
    let pose = body.pose();
    let axis = pose.rotation.x_axis();
    Square {
        center: camera.to_screen(pose.position),
        axis: Vec2::new(axis.x, -axis.y),
        half: 0.5 * side * camera.scale(),
        outline_width: style.unit as f32,
        fill,
        outline,
        mark,
    }
}

fn draw_plumb_line(room: &mut Canvas, x: i32, style: &Style) {
    let (area, unit) = (room.area(), style.unit);
    for y in (area.top..area.bottom).step_by(5 * unit as usize) {
        room.fill(Rect::new(x, y, unit, 2 * unit), Color::ACCENT.shade(4));
    }
}

fn draw_cursor(room: &mut Canvas, x: i32, style: &Style) {
    let size = (style.gap + 2 * style.unit) as f32;
    let base = Vec2::new(x as f32 + 0.5 * style.unit as f32, room.area().top as f32);
    let corners = [Vec2::X, Vec2::Y * 1.2, -Vec2::X].map(|corner| base + corner * size);
    room.polygon(&corners, Color::ACCENT);
}

fn draw_readouts(
    scene: &Boxes,
    canvas: &mut Canvas,
    lab: &Lab,
    mut dashboard: Dashboard,
    boxes: u32,
    asleep: u32,
) {
    dashboard.clear(canvas);
    dashboard.readout(canvas, "boxes", &text!("{boxes}"), Color::TEXT);
    dashboard.readout(canvas, "asleep", &text!("{asleep}"), Color::TEXT);
    let energy = energy_from(&lab.world, ROOM.lowest_corner(lab.world.gravity()));
    let energy = text!("{} J", Fixed(energy.total(), 1));
    dashboard.readout(canvas, "energy", &energy, Color::TEXT);

    let memory = lab.world.memory();
    let (used, cache) = (memory.used as f32, memory.cache as f32);
    let kilobytes = (used + cache) / 1024.0;
    let size = text!("{} kB", Fixed(kilobytes, u32::from(kilobytes < 99.9)));
    let (value, color, bar_color) = if scene.memory_full {
        ("FULL", Color::WARNING, Color::WARNING)
    } else if scene.cache_short {
        (size.as_str(), Color::ACCENT, Color::ACCENT)
    } else {
        (size.as_str(), Color::TEXT, Color::TEAL)
    };
    let bar = dashboard.readout(canvas, "memory", value, color);
    let parts = [(used, bar_color), (cache, bar_color.shade(7))];
    draw_bar(canvas, bar, memory.capacity as f32, &parts);
}
