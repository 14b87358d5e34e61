//! A bridge of hinged planks, which snaps where its hinges report too great a force.

mod info;
mod view;

pub use info::INFO;
use info::{MASS, SAG, STRENGTH};
use tumblebox::{Aabb, Body, BodyRef, Error, Joint, JointKind, QueryFilter, Shape, Vec2, World};

use super::grip::Grip;
use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::{Lab, Legends, Row, Scene, report_world};
use crate::{Keys, TICK};

/// From the middle to each cliff, in metres. The cliffs' tops are at y = 0.
const HALF_SPAN: f32 = 2.4;
const PLANKS: u8 = 14;
/// In kg.
const PLANK_MASS: f32 = 5.0;
/// In metres.
const PLANK_THICKNESS: f32 = 0.1;
/// The side of a crate and the width of a barrel, in metres.
const LOAD_SIZE: f32 = 0.36;
/// The height from which loads drop, in metres.
const HOOK: f32 = 1.45;
/// In m/s.
const CRANE_SPEED: f32 = 2.5;
/// The river's surface, in metres.
const WATER: f32 = -1.3;
/// Loads below this are gone, in metres.
const RIVERBED: f32 = -2.5;
/// How hard the pointer pulls, in newtons.
const HAND_STRENGTH: f32 = 1_200.0;
/// The share of the way to the present tension that the gauge moves in a tick. Wood outlasts a
/// brief jolt.
const GAUGE_RESPONSE: f32 = 0.07;

/// What a body is, as its tag. The cliffs have none.
const PLANK: u32 = 1;
const CRATE: u32 = 2;
const BARREL: u32 = 3;

#[derive(Default)]
pub struct Bridge {
    hand: Grip,
    /// In metres from the middle.
    crane: f32,
    dropped: u32,
    /// The greatest force in a hinge, smoothed, in newtons.
    tension: f32,
    is_broken: bool,
    /// The most that a bridge has borne, in kg.
    best: f32,
}

fn build(world: &mut World, sag: f32) -> Result<(), Error> {
    let cliff = |side: f32| Shape::rectangle(6.0, 4.0).offset((side * (HALF_SPAN + 3.0), -2.0));
    let cliffs = world.add_body(Body::fixed(), &[cliff(-1.0), cliff(1.0)])?;
    // A parabola is close to the curve in which the planks come to hang.
    let hinge = |index: u8| {
        let along = 2.0 * f32::from(index) / f32::from(PLANKS) - 1.0;
        let drop = sag * (1.0 - along * along) + 0.5 * PLANK_THICKNESS;
        Vec2::new(along * HALF_SPAN, -drop)
    };
    let mut previous = cliffs;
    for index in 0..PLANKS {
        let (start, run) = (hinge(index), hinge(index + 1) - hinge(index));
        let plank = Body::dynamic()
            .at(start + run * 0.5)
            .angle(libm::atan2f(run.y, run.x));
        // The damping stands for the creak of old wood.
        let plank = plank.mass(PLANK_MASS).linear_damping(1.0).tag(PLANK);
        let plank = world.add_body(plank, &[Shape::rectangle(run.length(), PLANK_THICKNESS)])?;
        world.add_joint(Joint::hinge(previous, plank, start))?;
        previous = plank;
    }
    world
        .add_joint(Joint::hinge(previous, cliffs, hinge(PLANKS)))
        .map(drop)
}

fn is_load(body: &BodyRef) -> bool {
    matches!(body.tag(), CRATE | BARREL)
}

impl Bridge {
    /// The tag of what hangs from the hook.
    fn next_load(&self) -> u32 {
        if self.dropped % 4 == 3 { BARREL } else { CRATE }
    }

    /// The mass that is over the gorge and has come down from the hook, in kg.
    fn load(&self, world: &World) -> f32 {
        let is_borne = |body: &BodyRef| {
            let Vec2 { x, y } = body.position();
            !self.is_broken
                && x.abs() < HALF_SPAN
                && y > WATER
                && body.velocity().y > -1.0
                && y < HOOK - 0.1
        };
        let loads = world.bodies().filter(is_load).filter(is_borne);
        loads.fold(0.0, |sum, body| sum + body.mass())
    }

    /// How far the deck's lowest hinge is below its ends, in metres.
    fn sag(world: &World) -> f32 {
        let hinges = world.joints().filter(|it| it.kind() == JointKind::Hinge);
        let depths = hinges.map(|hinge| -hinge.anchors()[1].y - 0.5 * PLANK_THICKNESS);
        depths.max_by(f32::total_cmp).unwrap_or(0.0)
    }

    fn drop_load(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let at = Vec2::new(self.crane, HOOK);
        let room = Aabb::new(at, at).grown(0.5 * LOAD_SIZE);
        if lab
            .world
            .overlap_aabb(room, QueryFilter::new())?
            .next()
            .is_some()
        {
            lab.say("No room under the hook");
            return Ok(());
        }
        let shape = match self.next_load() {
            BARREL => Shape::circle(0.5 * LOAD_SIZE),
            _ => Shape::square(LOAD_SIZE),
        };
        let body = Body::dynamic().at(at).mass(lab.settings.number(&MASS));
        let body = body.angular_damping(1.0).tag(self.next_load());
        match lab.world.add_body(body, &[shape]) {
            Ok(_) => self.dropped = self.dropped.wrapping_add(1),
            Err(Error::OutOfMemory { .. }) => lab.say("No memory for another load"),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Follows the most strained hinge, and snaps it once that is too much.
    fn test_hinges(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let hinges = lab
            .world
            .joints()
            .filter(|it| it.kind() == JointKind::Hinge);
        let forces = hinges.map(|hinge| (hinge.id(), hinge.reaction_force().length()));
        let Some((weakest, force)) = forces.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Ok(());
        };
        self.tension += (force - self.tension) * GAUGE_RESPONSE;
        let load = self.load(&lab.world);
        if self.tension <= lab.settings.number(&STRENGTH) {
            self.best = load.clamp(self.best, f32::MAX);
        } else if !self.is_broken {
            self.is_broken = true;
            lab.world.remove_joint(weakest)?;
            lab.say(&text!("It snapped under {} kg", load as u32));
        }
        Ok(())
    }
}

impl Scene for Bridge {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        build(&mut lab.world, lab.settings.number(&SAG))?;
        Ok(Self::default())
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let travel = controls.axis(Keys::B_OR_LEFT, Keys::Y_OR_RIGHT) * CRANE_SPEED * TICK;
        self.crane = (self.crane + travel).clamp(-HALF_SPAN, HALF_SPAN);
        if controls.pressed(Keys::ACTION | Keys::DOWN) {
            if self.is_broken {
                lab.world.clear();
                *self = Self {
                    best: self.best,
                    crane: self.crane,
                    ..Self::start(lab)?
                };
            } else {
                self.drop_load(lab)?;
            }
        }
        let camera = view::camera(lab);
        self.hand
            .follow_pointer(controls, &camera, lab, HAND_STRENGTH)?;
        lab.world.step(TICK)?;
        self.test_hinges(lab)?;

        let sunk = lab
            .world
            .bodies()
            .filter(is_load)
            .find(|it| it.position().y < RIVERBED);
        match sunk.map(|body| body.id()) {
            Some(body) => lab.world.remove_body(body),
            None => Ok(()),
        }
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Left",
            x: if self.is_broken { "Mend" } else { "Drop" },
            y: "Right",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, RIVERBED, row);
        row("load", self.load(&lab.world));
        row("tension", self.tension);
        row("sag", Self::sag(&lab.world));
        row("broken", u8::from(self.is_broken).into());
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.crane, self.tension, self.best]);
        hash.integer(self.dropped);
        hash.integer(self.is_broken);
    }
}
