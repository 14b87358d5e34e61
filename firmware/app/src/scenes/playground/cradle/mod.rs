//! Newton's cradle: balls on ropes, and impacts that pass along the row.

mod info;
mod view;

pub use info::INFO;
use info::{BALLS, RESTITUTION};
use tumblebox::{Body, BodyId, Error, EventKind, Joint, Rotation, Shape, Vec2, World};

use super::grip::Grip;
use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;
use crate::scene::{Lab, Legends, Room, Row, Scene, report_world};
use crate::{Keys, TICK};

const MAX_BALLS: usize = 7;
/// Of a ball, in metres.
const RADIUS: f32 = 0.16;
/// Between two balls at rest, in metres. A real cradle needs such a hair, too.
const GAP: f32 = 0.0005;
/// From the beam down to a ball's centre, in metres.
const ROPE: f32 = 1.3;
/// Of a ball, in kg.
const MASS: f32 = 1.0;
/// Even a gentle click must bounce, in m/s.
const BOUNCE_THRESHOLD: f32 = 0.01;
/// How hard a ball is held, in newtons.
const STRENGTH: f32 = 200.0;
/// The angles to which a tap and a long press lift, in radians.
const LIFTS: [f32; 2] = [0.45, 0.9];
/// In rad/s.
const LIFT_SPEED: f32 = 1.2;

struct Ball {
    body: BodyId,
    /// Where its rope is tied.
    pivot: Vec2,
    grip: Grip,
}

impl Ball {
    /// From straight down, in radians, positive to the right.
    fn angle(&self, world: &World) -> f32 {
        let rope = (world.body(self.body)).map_or(-Vec2::Y, |ball| ball.position() - self.pivot);
        libm::atan2f(rope.x, -rope.y)
    }
}

pub struct Cradle {
    balls: heapless::Vec<Ball, MAX_BALLS>,
    hand: Grip,
    /// How many balls a button lifts.
    count: usize,
    /// How far out the left and the right side are held, in radians.
    lifts: [Option<f32>; 2],
    clicks: u32,
}

impl Cradle {
    /// Raises each side whose button is down. After a tap it rises a little way by itself.
    fn raise(&mut self, controls: &Controls, world: &World) {
        let ends = [self.balls.first(), self.balls.last()];
        let sides = [(Keys::B_OR_LEFT, -1.0), (Keys::Y_OR_RIGHT, 1.0)];
        for ((lift, end), (keys, outwards)) in self.lifts.iter_mut().zip(ends).zip(sides) {
            let held = controls.held(keys);
            let caught = || {
                end.filter(|_| held)
                    .map(|ball| outwards * ball.angle(world))
            };
            let rising = lift
                .or_else(caught)
                .filter(|&angle| held || angle < LIFTS[0]);
            *lift = rising.map(|angle| (angle + LIFT_SPEED * TICK).clamp(0.0, LIFTS[1]));
        }
    }

    fn hold_raised_balls(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let first_on_right = self.balls.len() - self.count;
        for (index, ball) in self.balls.iter_mut().enumerate() {
            let left = self.lifts[0].filter(|_| index < self.count);
            let right = self.lifts[1].filter(|_| index >= first_on_right);
            let Some(angle) = left.map(|angle| -angle).or(right) else {
                ball.grip.release(&mut lab.world);
                continue;
            };
            if ball.grip.body(&lab.world).is_none() {
                let center = lab.world.body(ball.body)?.position();
                ball.grip.take(lab, ball.body, center, STRENGTH);
            }
            let target = ball.pivot - Rotation::from_angle(angle).y_axis() * ROPE;
            ball.grip.pull_to(&mut lab.world, target)?;
        }
        Ok(())
    }
}

impl Scene for Cradle {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        let mut engine = lab.world.settings();
        engine.bounce_threshold = BOUNCE_THRESHOLD;
        lab.world.set_settings(engine)?;
        let beam = lab.world.add_body(Body::fixed(), &[])?;
        let count = lab.settings.whole(&BALLS);
        let balls = (0..count).map(|index| {
            let place = index as f32 - 0.5 * (count - 1) as f32;
            let center = Vec2::X * (place * (2.0 * RADIUS + GAP));
            let pivot = center + Vec2::Y * ROPE;
            let ball = Body::dynamic().at(center).mass(MASS).lock_rotation();
            let body = lab
                .world
                .add_body(ball, &[Shape::circle(RADIUS).events()])?;
            lab.world
                .add_joint(Joint::rope(beam, body, pivot, center))?;
            let grip = Grip::default();
            Ok(Ball { body, pivot, grip })
        });
        let mut scene = Self {
            balls: balls.collect::<Result<_, Error>>()?,
            hand: Grip::default(),
            count: 1,
            lifts: [None; 2],
            clicks: 0,
        };
        scene.apply_settings(lab)?;
        Ok(scene)
    }

    fn apply_settings(&mut self, lab: &mut Lab) -> Result<(), Error> {
        Room::set_material(&mut lab.world, 0.0, lab.settings.number(&RESTITUTION))
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Keys::ACTION) {
            self.count = self.count % (self.balls.len() - 1) + 1;
        }
        self.raise(controls, &lab.world);
        self.hold_raised_balls(lab)?;
        let camera = view::camera(self, lab);
        self.hand.follow_pointer(controls, &camera, lab, STRENGTH)?;

        // One click runs down the whole row at once, and the faintest cannot be heard.
        let mut clicked = false;
        lab.world.step_with_events(TICK, |event| {
            clicked |= event.kind == EventKind::Hit && event.speed > 0.3;
        })?;
        self.clicks = self.clicks.wrapping_add(clicked.into());
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Lift ←",
            x: "Count",
            y: "Lift →",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, 0.0, row);
        let angle = |ball: Option<&Ball>| ball.map_or(0.0, |ball| ball.angle(&lab.world));
        row("left_angle", angle(self.balls.first()));
        row("right_angle", angle(self.balls.last()));
        row("clicks", self.clicks as f32);
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.integer(self.count as u32);
        hash.integer(self.clicks);
        hash.floats(self.lifts.map(|lift| lift.unwrap_or(-1.0)));
    }
}
