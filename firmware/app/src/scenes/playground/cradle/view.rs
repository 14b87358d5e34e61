//! The picture of `cradle`.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, Vec2};

use super::super::scenery::{self, Picture, WOOD};
use super::{Cradle, RADIUS, ROPE};
use crate::paint::{Canvas, Color, Fixed, text};
use crate::scene::{Dashboard, Lab};

/// The height of the table's top, in metres from the balls at rest.
const TABLE: f32 = -0.42;

fn half_row(scene: &Cradle) -> f32 {
    scene.balls.len() as f32 * RADIUS
}

fn layout(scene: &Cradle, lab: &Lab) -> (Dashboard, Camera) {
    let reach = half_row(scene) + 0.85 * ROPE;
    scenery::layout(lab, Aabb::new((-reach, TABLE - 0.2), (reach, ROPE + 0.25)))
}

pub fn camera(scene: &Cradle, lab: &Lab) -> Camera {
    layout(scene, lab).1
}

pub fn draw(scene: &Cradle, canvas: &mut Canvas, lab: &Lab) {
    let (mut dashboard, camera) = layout(scene, lab);
    let mut picture = Picture::new(canvas, camera);
    draw_stand(&mut picture, half_row(scene) + 0.2);
    for ball in &scene.balls {
        let Ok(center) = lab.world.body(ball.body).map(|body| body.position()) else {
            continue;
        };
        let is_held = ball.grip.body(&lab.world).or(scene.hand.body(&lab.world)) == Some(ball.body);
        picture.line(ball.pivot, center, 0.01, Color::FAINT_TEXT);
        picture.disc(ball.pivot, 0.025, Color::TEXT);
        picture.ball(
            center,
            RADIUS,
            if is_held { Color::ACCENT } else { Color::SLATE },
        );
    }
    scene.hand.draw(&mut picture.canvas, &camera, lab);

    let energy = text!("{} J", Fixed(lab.world.energy().total(), 2));
    let speed = (lab
        .world
        .bodies()
        .map(|body| body.velocity().length_squared()))
    .fold(
        0.0,
        |most, square| if square > most { square } else { most },
    );
    dashboard.clear(canvas);
    dashboard.readout(canvas, "to lift", &text!("{}", scene.count), Color::ACCENT);
    dashboard.readout(canvas, "energy", &energy, Color::TEXT);
    let speed = text!("{} m/s", Fixed(libm::sqrtf(speed), 1));
    dashboard.readout(canvas, "fastest", &speed, Color::TEXT);
    let clicks = text!("{}", Fixed(scene.clicks as f32, 0));
    dashboard.readout(canvas, "clicks", &clicks, Color::TEXT);
}

/// The wall, the table, and a frame whose posts are `reach` metres from the middle.
fn draw_stand(picture: &mut Picture, reach: f32) {
    let view = picture.camera.view().grown(1.0);
    picture.canvas.fill(picture.canvas.area(), Color::AIR);
    picture.block(view.min, (view.max.x, TABLE), Color::SLATE.shade(3));
    for side in [-1.0, 1.0] {
        let foot = Vec2::new(side * reach, TABLE);
        picture.line(foot, (foot.x, ROPE), 0.06, Color::SLATE.shade(4));
    }
    let edge = reach + 0.12;
    picture.block((-edge, TABLE), (edge, TABLE + 0.12), WOOD.shade(6));
    picture.block((-edge, ROPE - 0.04), (edge, ROPE + 0.08), WOOD);
}
