//! A car with motors and suspension races over chain terrain.

mod buggy;
mod course;
mod info;
mod view;

use buggy::Buggy;
use course::{FLAGS, POND, RESTARTS, ROCK};
pub use info::INFO;
use info::{DAMPERS, SPRINGS, TORQUE};
use tumblebox::{Aabb, Error, EventKind, Vec2};

use super::grip::Grip;
use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, Fixed, text};
use crate::scene::{Lab, Legends, Row, Scene, report_world};
use crate::{Keys, TICK};

/// Where the car starts, in metres.
const GRID: f32 = 5.5;
/// In m/s.
const TOP_SPEED: f32 = 9.0;
/// The torque in each wheel when braking, and the drag when coasting, in N m.
const BRAKE: f32 = 200.0;
const COAST: f32 = 8.0;
/// A blow from the rock at more than this wrecks the car, in m/s.
const CRASH: f32 = 2.5;
/// How hard the pointer pulls, in newtons.
const HAND_STRENGTH: f32 = 4_000.0;
/// The share of the way to the car that the camera moves in a tick.
const CAMERA_RESPONSE: f32 = 0.1;
/// The camera aims where the car will be in this many seconds, so as to show the road ahead.
const CAMERA_LEAD: f32 = 0.35;

pub struct Car {
    buggy: Buggy,
    hand: Grip,
    /// What the camera looks at, in metres.
    focus: Vec2,
    /// Ticks since the first flag, up to the last.
    clock: u32,
    has_finished: bool,
    is_overturned: bool,
    is_wrecked: bool,
    /// The quickest run, in ticks.
    best: Option<u32>,
}

fn seconds(ticks: u32) -> f32 {
    ticks as f32 * TICK
}

impl Car {
    fn drive(&self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let throttle = controls.axis(Keys::B_OR_LEFT, Keys::Y_OR_RIGHT);
        let (speed, torque) =
            if self.has_finished || self.is_wrecked || controls.held(Keys::ACTION | Keys::DOWN) {
                (0.0, BRAKE)
            } else if throttle == 0.0 {
                (0.0, COAST)
            } else {
                (throttle * TOP_SPEED, lab.settings.number(&TORQUE))
            };
        self.buggy.drive(&mut lab.world, speed, torque)
    }

    /// Puts a new car on its wheels where the old one was, or before what wrecked that.
    fn recover(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let mut x = lab.world.body(self.buggy.chassis)?.position().x;
        if core::mem::take(&mut self.is_wrecked) {
            x = RESTARTS
                .into_iter()
                .rfind(|&restart| restart < x)
                .unwrap_or(GRID);
        }
        self.buggy.remove(&mut lab.world)?;
        let ground = course::point_near(x.clamp(GRID, FLAGS[1]));
        // High enough to clear any slope, and the seesaw.
        self.buggy = Buggy::new(&mut lab.world, ground + Vec2::Y * 1.2)?;
        self.apply_settings(lab)
    }

    fn wreck(&mut self, cause: &str, lab: &mut Lab) {
        if !core::mem::replace(&mut self.is_wrecked, true) {
            lab.say(cause);
        }
    }

    fn keep_time(&mut self, x: f32, lab: &mut Lab) {
        if self.has_finished || (self.clock == 0 && x < FLAGS[0]) {
            return;
        }
        self.clock = self.clock.saturating_add(1);
        if x >= FLAGS[1] {
            self.has_finished = true;
            self.best = Some(self.best.map_or(self.clock, |best| best.min(self.clock)));
            lab.say(&text!("Finished in {} s", Fixed(seconds(self.clock), 2)));
        }
    }
}

impl Scene for Car {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        course::build(&mut lab.world)?;
        let buggy = Buggy::new(&mut lab.world, course::point_near(GRID))?;
        let mut scene = Self {
            focus: lab.world.body(buggy.chassis)?.position(),
            buggy,
            hand: Grip::default(),
            clock: 0,
            has_finished: false,
            is_overturned: false,
            is_wrecked: false,
            best: None,
        };
        scene.apply_settings(lab)?;
        Ok(scene)
    }

    fn apply_settings(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let [springs, dampers] = [&SPRINGS, &DAMPERS].map(|setting| lab.settings.number(setting));
        self.buggy.tune(&mut lab.world, springs, dampers)
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Keys::ACTION) {
            if self.has_finished {
                lab.world.clear();
                *self = Self {
                    best: self.best,
                    ..Self::start(lab)?
                };
            } else if self.is_overturned || self.is_wrecked {
                self.recover(lab)?;
            }
        }
        self.drive(controls, lab)?;
        let camera = view::camera(self, lab);
        self.hand
            .follow_pointer(controls, &camera, lab, HAND_STRENGTH)?;
        let mut has_crashed = false;
        lab.world.step_with_events(TICK, |event| {
            let is_crash = event.kind == EventKind::Hit && event.speed > CRASH;
            has_crashed |= is_crash
                && event.shape_tags.contains(&ROCK)
                && event.other(self.buggy.chassis).is_some();
        })?;

        let chassis = lab.world.body(self.buggy.chassis)?;
        let (position, velocity) = (chassis.position(), chassis.velocity());
        self.is_overturned = chassis.rotation().y_axis().y < 0.3 && velocity.length_squared() < 4.0;
        // A camera that followed a dragged car would drag it further.
        if self.hand.body(&lab.world).is_none() {
            // In the air, it keeps the ground in view.
            let drop = (position.y - course::point_near(position.x).y - 1.0).clamp(0.0, 1.6);
            let aim = position + Vec2::new(velocity.x * CAMERA_LEAD, velocity.y * 0.1 - drop);
            self.focus += (aim - self.focus) * CAMERA_RESPONSE;
        }
        self.keep_time(position.x, lab);
        if has_crashed {
            self.wreck("Too fast for the hump", lab);
        } else if POND.overlaps(Aabb::new(position, position)) {
            self.wreck("Too slow for the pond", lab);
        }
        if position.y < course::point_near(position.x).y - 1.0 {
            self.recover(lab)?;
        }
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Reverse",
            x: match (self.has_finished, self.is_overturned) {
                (true, _) => "Again",
                _ if self.is_wrecked => "Retry",
                (_, true) => "Flip",
                _ => "Brake",
            },
            y: "Drive",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, 0.0, row);
        if let Ok(chassis) = lab.world.body(self.buggy.chassis) {
            row("x", chassis.position().x);
            row("y", chassis.position().y);
            row("angle", chassis.angle());
            row("speed", chassis.velocity().length());
        }
        row("clock", seconds(self.clock));
        row("finished", u8::from(self.has_finished).into());
        row("wrecked", u8::from(self.is_wrecked).into());
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.focus.x, self.focus.y]);
        hash.integer(self.clock);
        hash.integer(self.best.unwrap_or(0));
        hash.integer(self.has_finished);
        hash.integer(self.is_wrecked);
    }
}
