//! The picture of `bridge`.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, JointKind, Vec2};

use super::super::scenery::{self, Picture, WOOD};
use super::info::STRENGTH;
use super::{BARREL, Bridge, CRATE, HALF_SPAN, HOOK, LOAD_SIZE, PLANK, WATER};
use crate::paint::{Canvas, Color, Fixed, text};
use crate::scene::{Dashboard, Lab, draw_bar};

/// The height of the crane's cable, in metres.
const CABLE: f32 = HOOK + 0.4;
const VIEW: Aabb = Aabb {
    min: Vec2::new(-HALF_SPAN - 0.5, WATER - 0.25),
    max: Vec2::new(HALF_SPAN + 0.5, CABLE + 0.15),
};

pub fn camera(lab: &Lab) -> Camera {
    scenery::layout(lab, VIEW).1
}

pub fn draw(scene: &Bridge, canvas: &mut Canvas, lab: &Lab) {
    let (dashboard, camera) = scenery::layout(lab, VIEW);
    let strain = scene.tension / lab.settings.number(&STRENGTH);
    let strain_color = match strain {
        ..0.6 => Color::GREEN,
        ..0.85 => Color::AMBER,
        _ => Color::CORAL,
    };
    let mut picture = Picture::new(canvas, camera);
    picture.sky(Color::SKY);
    picture.hills(Color::SKY.shade(2));
    draw_crane(scene, &mut picture);
    for body in lab.world.bodies() {
        match body.tag() {
            PLANK if strain < 0.6 => picture.body(&body, Color::AMBER.shade(14)),
            PLANK => picture.body(&body, strain_color),
            CRATE => picture.crate_body(&body, LOAD_SIZE, WOOD),
            BARREL => picture.ball(body.position(), 0.5 * LOAD_SIZE, Color::TEAL),
            _ => {}
        }
    }
    draw_gorge(&mut picture);
    for hinge in lab
        .world
        .joints()
        .filter(|it| it.kind() == JointKind::Hinge)
    {
        let at = hinge.anchors()[1];
        if at.y > WATER {
            picture.disc(at, 0.03, Color::INK);
        }
    }
    scene.hand.draw(&mut picture.canvas, &camera, lab);
    draw_readouts(scene, canvas, lab, dashboard, (strain, strain_color));
}

fn draw_gorge(picture: &mut Picture) {
    let view = picture.camera.view().grown(1.0);
    picture.block(view.min, (view.max.x, WATER), Color::SKY.shade(5));
    picture.line((view.min.x, WATER), (view.max.x, WATER), 0.03, Color::SKY);
    picture.ground(Vec2::X * view.min.x, Vec2::X * -HALF_SPAN);
    picture.ground(Vec2::X * HALF_SPAN, Vec2::X * view.max.x);
}

/// A cable between two masts, and a trolley with the next load under it.
fn draw_crane(scene: &Bridge, picture: &mut Picture) {
    let (mast, steel) = (HALF_SPAN + 0.35, Color::SLATE.shade(12));
    picture.line((-mast, CABLE), (mast, CABLE), 0.02, steel);
    for x in [-mast, mast] {
        picture.line((x, 0.0), (x, CABLE + 0.08), 0.07, steel);
    }
    let (hook, half) = (Vec2::new(scene.crane, HOOK), 0.5 * LOAD_SIZE);
    picture.line(hook, (hook.x, CABLE), 0.02, steel);
    picture.block(
        (hook.x - 0.15, CABLE - 0.06),
        (hook.x + 0.15, CABLE + 0.06),
        Color::ACCENT,
    );
    if scene.is_broken {
        return;
    }
    if scene.next_load() == BARREL {
        picture.disc(hook, half, Color::TEAL.shade(6));
    } else {
        let corner = Vec2::new(half, half);
        picture.block(hook - corner, hook + corner, WOOD.shade(6));
    }
}

fn draw_readouts(
    scene: &Bridge,
    canvas: &mut Canvas,
    lab: &Lab,
    mut dashboard: Dashboard,
    strain: (f32, Color),
) {
    dashboard.clear(canvas);
    let load = text!("{} kg", Fixed(scene.load(&lab.world), 0));
    dashboard.readout(canvas, "load", &load, Color::TEXT);
    let tension = text!("{} kN", Fixed(0.001 * scene.tension, 1));
    let bar = dashboard.readout(canvas, "tension", &tension, Color::TEXT);
    draw_bar(canvas, bar, 1.0, &[strain]);
    let sag = text!("{} m", Fixed(Bridge::sag(&lab.world), 2));
    dashboard.readout(canvas, "sag", &sag, Color::TEXT);
    let best = text!("{} kg", Fixed(scene.best, 0));
    dashboard.readout(canvas, "best", &best, Color::ACCENT);
}
