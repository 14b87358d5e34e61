//! The picture of `car`.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, BodyRef, Vec2, World};

use super::super::scenery::{self, Picture, WOOD};
use super::buggy::{Buggy, CABIN, HULL, WHEEL_RADIUS};
use super::course::{
    self, CRATE, CRATE_SIDE, FLAGS, FULCRUM, HUMP, LENGTH, OVERHANG, POND, SEESAW,
};
use super::{Car, seconds};
use crate::paint::{Canvas, Color, Fixed, text};
use crate::scene::{Dashboard, Lab, draw_bar};

/// What is shown at the least, in metres from the focus.
const VIEW: [Vec2; 2] = [Vec2::new(-4.0, -2.4), Vec2::new(6.0, 3.0)];

fn layout(scene: &Car, lab: &Lab) -> (Dashboard, Camera) {
    scenery::layout(lab, Aabb::new(scene.focus + VIEW[0], scene.focus + VIEW[1]))
}

pub fn camera(scene: &Car, lab: &Lab) -> Camera {
    layout(scene, lab).1
}

pub fn draw(scene: &Car, canvas: &mut Canvas, lab: &Lab) {
    let (dashboard, camera) = layout(scene, lab);
    let mut picture = Picture::new(canvas, camera);
    picture.sky(Color::SKY);
    picture.hills(Color::TEAL.shade(3));
    draw_course(&mut picture, &lab.world);
    if let Ok(chassis) = lab.world.body(scene.buggy.chassis) {
        draw_buggy(&mut picture, &scene.buggy, &chassis, &lab.world);
        scene.hand.draw(&mut picture.canvas, &camera, lab);
        draw_readouts(scene, canvas, dashboard, &chassis);
    }
}

fn draw_course(picture: &mut Picture, world: &World) {
    let view = picture.camera.view().grown(1.0);
    draw_flag(picture, FLAGS[0], [Color::GREEN; 2]);
    draw_flag(picture, FLAGS[1], [Color::TEXT, Color::INK]);
    let stand = [
        FULCRUM,
        FULCRUM + Vec2::new(0.45, -0.6),
        FULCRUM - Vec2::new(0.45, 0.6),
    ];
    picture.polygon(stand, Color::SLATE.shade(7));

    picture.block(POND.min, POND.max, Color::SKY.shade(8));
    picture.polygon(HUMP, WOOD);
    picture.polygon(OVERHANG, Color::WALL);
    draw_warning(picture, HUMP[0].x - 7.0);

    let visible = view.min.x as usize..(view.max.x as usize).min(LENGTH);
    for x in visible.clone() {
        picture.ground(course::point(x), course::point(x + 1));
    }
    // Stones in the soil show the speed even on level ground.
    for x in visible {
        let depth = 0.4 + 0.23 * (x * x % 7) as f32;
        picture.disc(
            course::point(x) - Vec2::Y * depth,
            0.07,
            Color::AMBER.shade(4),
        );
    }
    for (wall, beyond) in [(0.0, -1.0), (LENGTH as f32, 1.0)] {
        let far = wall + beyond * view.size().x;
        picture.block((wall, view.min.y), (far, view.max.y), Color::WALL);
    }
    for body in world.bodies() {
        match body.tag() {
            CRATE => picture.crate_body(&body, CRATE_SIDE, WOOD),
            SEESAW => picture.body(&body, Color::AMBER),
            _ => {}
        }
    }
}

/// A sign that says to slow down.
fn draw_warning(picture: &mut Picture, x: f32) {
    let foot = course::point_near(x);
    let at = |x: f32, y: f32| foot + Vec2::new(x, 2.0 + y);
    picture.line(foot, at(0.0, 0.0), 0.06, Color::FAINT_TEXT);
    picture.polygon(
        [at(-0.6, -0.3), at(0.6, -0.3), at(0.0, 0.75)],
        Color::ACCENT,
    );
    picture.line(at(0.0, 0.4), at(0.0, 0.02), 0.11, Color::INK);
    picture.disc(at(0.0, -0.13), 0.07, Color::INK);
}

/// A chequered flag on a pole.
fn draw_flag(picture: &mut Picture, x: f32, colors: [Color; 2]) {
    const CHEQUER: f32 = 0.22;
    let foot = course::point_near(x);
    let top = foot + Vec2::Y * 2.6;
    picture.line(foot, top, 0.06, Color::FAINT_TEXT);
    for square in 0..12_u8 {
        let (column, row) = (square / 3, square % 3);
        let corner = top + Vec2::new(column.into(), -f32::from(row)) * CHEQUER;
        let color = colors[usize::from(square % 2)];
        picture.block(corner, corner + Vec2::new(CHEQUER, -CHEQUER), color);
    }
}

fn draw_buggy(picture: &mut Picture, buggy: &Buggy, chassis: &BodyRef, world: &World) {
    let place = |local: Vec2| chassis.pose().to_world(local);
    let window = [(-0.68, 0.3), (0.3, 0.3), (0.04, 0.6), (-0.55, 0.6)];
    picture.polygon(CABIN.map(place), Color::CORAL.shade(9));
    picture.polygon(
        window.map(|corner| place(corner.into())),
        Color::SKY.shade(13),
    );
    picture.polygon(HULL.map(place), Color::CORAL);
    picture.disc(place(Vec2::new(1.1, 0.05)), 0.07, Color::AMBER.shade(14));
    let wheels = (buggy.axles.iter()).filter_map(|&axle| world.joint(axle).ok());
    for wheel in wheels.filter_map(|axle| world.body(axle.bodies()[1]).ok()) {
        let hub = wheel.position();
        let mount = place(Vec2::new(chassis.pose().to_local(hub).x, 0.0));
        picture.line(mount, hub, 0.08, Color::SLATE.shade(12));
        picture.disc(hub, WHEEL_RADIUS, Color::SLATE.shade(8));
        picture.disc(hub, 0.85 * WHEEL_RADIUS, Color::INK);
        picture.disc(hub, 0.5 * WHEEL_RADIUS, Color::SLATE.shade(13));
        let spoke = wheel.rotation().x_axis() * (0.5 * WHEEL_RADIUS);
        picture.line(hub - spoke, hub + spoke, 0.07, Color::INK);
    }
}

fn draw_readouts(scene: &Car, canvas: &mut Canvas, mut dashboard: Dashboard, chassis: &BodyRef) {
    let time = |ticks| text!("{} s", Fixed(seconds(ticks), 1));
    let (course, gone) = (FLAGS[1] - FLAGS[0], chassis.position().x - FLAGS[0]);
    let gone = gone.clamp(0.0, course);
    dashboard.clear(canvas);
    dashboard.readout(canvas, "time", &time(scene.clock), Color::TEXT);
    let speed = text!("{} m/s", Fixed(chassis.velocity().length(), 0));
    dashboard.readout(canvas, "speed", &speed, Color::TEXT);
    let left = text!("{} m", Fixed(course - gone, 0));
    let bar = dashboard.readout(canvas, "to go", &left, Color::TEXT);
    draw_bar(canvas, bar, course, &[(gone, Color::GREEN)]);
    let best = scene.best.map_or(text!("-"), time);
    dashboard.readout(canvas, "best", &best, Color::ACCENT);
}
