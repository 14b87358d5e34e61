//! The picture of `slingshot`.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, Rotation, Vec2};

use super::super::scenery::{self, Picture, WOOD};
use super::info::GUIDE;
use super::sling::{FORK, PULLS, RADIUS, SNAP};
use super::towers::{GEM, GEM_OUTLINE, LINTEL, POST};
use super::{Phase, SPARK_LIFE, Slingshot, Spark};
use crate::paint::{Canvas, Color, Fixed, text};
use crate::scene::Lab;

const VIEW: Aabb = Aabb {
    min: Vec2::new(-1.1, -0.4),
    max: Vec2::new(7.1, 3.6),
};
/// Seconds of flight between two dots of the guide.
const DOT_INTERVAL: f32 = 0.045;

pub fn camera(lab: &Lab) -> Camera {
    scenery::layout(lab, VIEW).1
}

pub fn draw(scene: &Slingshot, canvas: &mut Canvas, lab: &Lab) {
    let (mut dashboard, camera) = scenery::layout(lab, VIEW);
    let mut picture = Picture::new(canvas, camera);
    let view = camera.view().grown(1.0);
    picture.sky(Color::VIOLET);
    picture.hills(Color::VIOLET.shade(2));
    picture.ground(Vec2::X * view.min.x, Vec2::X * view.max.x);
    if scene.phase == Phase::Aiming {
        draw_guide(scene, &mut picture, lab);
    }
    for body in lab.world.bodies() {
        match body.tag() {
            POST => picture.body(&body, WOOD),
            LINTEL => picture.body(&body, Color::AMBER),
            GEM => {
                let corners = GEM_OUTLINE.map(|corner| body.pose().to_world(corner));
                picture.polygon(corners, Color::TEAL);
                picture.polygon(
                    [2, 3, 4, 5].map(|index| corners[index]),
                    Color::TEAL.shade(14),
                );
            }
            _ => {}
        }
    }
    draw_sling(scene, &mut picture, lab);
    for spark in scene.sparks.iter().filter(|spark| spark.ticks_left > 0) {
        draw_spark(spark, &mut picture);
    }
    scene.hand.draw(&mut picture.canvas, &camera, lab);

    let number = |value: u32| text!("{}", Fixed(value as f32, 0));
    dashboard.clear(canvas);
    dashboard.readout(canvas, "score", &number(scene.score), Color::TEXT);
    dashboard.readout(canvas, "stones", &number(scene.stones), Color::TEXT);
    dashboard.readout(
        canvas,
        "level",
        &number(scene.level.saturating_add(1)),
        Color::TEXT,
    );
    dashboard.readout(canvas, "best", &number(scene.best), Color::ACCENT);
}

/// The start of the flight, or before the band is drawn just its direction.
fn draw_guide(scene: &Slingshot, picture: &mut Picture, lab: &Lab) {
    let pull = scene.sling.pull(&lab.world);
    if pull.length() < PULLS[0] || !lab.settings.is_on(&GUIDE) {
        let aim = Rotation::from_angle(scene.sling.aim).x_axis();
        let [start, tip] = [0.3, 1.1].map(|reach| picture.camera.to_screen(FORK + aim * reach));
        picture
            .canvas
            .arrow(start, tip, lab.style.unit as f32, Color::ACCENT);
    } else if scene.sling.is_drawn() {
        for dot in 1..=9_u8 {
            let time = f32::from(dot) * DOT_INTERVAL;
            let at = FORK - pull * (SNAP * time) + lab.world.gravity() * (0.5 * time * time);
            picture.disc(at, 0.04, Color::ACCENT.shade(14 - dot));
        }
    }
}

/// From back to front: the fork, the far band, the stone and the near band.
fn draw_sling(scene: &Slingshot, picture: &mut Picture, lab: &Lab) {
    let crotch = FORK - Vec2::Y * 0.5;
    let [near, far] = [-0.24, 0.24].map(|x| FORK + Vec2::new(x, 0.08));
    let pull = scene.sling.pull(&lab.world);
    let pouch = FORK + pull + pull.normalized().unwrap_or(-Vec2::Y) * (0.7 * RADIUS);
    for end in [Vec2::X * FORK.x, near, far] {
        picture.line(crotch, end, 0.1, WOOD.shade(8));
    }
    picture.line(far, pouch, 0.05, Color::CORAL.shade(8));
    if let Ok(stone) = lab.world.body(scene.sling.stone) {
        picture.ball(stone.position(), RADIUS, Color::SLATE);
    }
    picture.line(near, pouch, 0.05, Color::CORAL);
}

/// Specks that fly outwards and fade.
fn draw_spark(spark: &Spark, picture: &mut Picture) {
    let (hue, reach) = if spark.is_gem {
        (Color::TEAL, 0.7)
    } else {
        (Color::AMBER, 0.3)
    };
    let age = f32::from(SPARK_LIFE + 2 - spark.ticks_left) / f32::from(SPARK_LIFE);
    let mut ray = Vec2::new(0.8, 0.6) * (reach * age);
    for _ in 0..6 {
        picture.disc(
            spark.point + ray,
            0.07 * reach + 0.01,
            hue.shade(8 + spark.ticks_left / 2),
        );
        // A sixth of a turn.
        ray = ray * 0.5 + ray.perp() * 0.866;
    }
}
