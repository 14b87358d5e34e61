//! The stone, and the band that throws it: a spring joint, cut as the stone passes the fork.

use tumblebox::draw::Camera;
use tumblebox::{Body, BodyId, Error, Joint, JointId, Rotation, Shape, Vec2, World};

use super::super::grip::{self, Grip};
use crate::input::Controls;
use crate::scene::Lab;
use crate::{Key, Keys, TICK};

/// Where the stone rests, in metres.
pub const FORK: Vec2 = Vec2::new(0.0, 1.15);
/// Of the stone, in metres.
pub const RADIUS: f32 = 0.17;
/// The shortest pull that shoots, and the longest, in metres.
pub const PULLS: [f32; 2] = [0.12, 0.8];
/// The band's angular frequency in rad/s, which is also the speed that each metre of pull gives.
pub const SNAP: f32 = 13.0;
/// Of the stone, in kg.
const MASS: f32 = 2.0;
/// The band's slack length, in metres: next to none.
const SLACK: f32 = 0.005;
/// How hard the stone is pulled, in newtons.
const STRENGTH: f32 = 1_000.0;
/// How fast a button draws the band, in m/s.
const DRAW_SPEED: f32 = 0.8;
/// How fast a button turns the aim, in rad/s, and the lowest and highest aim.
const AIM_SPEED: f32 = 0.6;
const AIMS: [f32; 2] = [-0.3, 1.35];

pub struct Sling {
    pub stone: BodyId,
    /// Above the level, in radians.
    pub aim: f32,
    post: BodyId,
    band: Option<JointId>,
    grip: Grip,
    /// How far a button has drawn the band, in metres.
    drawn: f32,
    is_held_by_pointer: bool,
    is_snapping: bool,
}

impl Sling {
    pub fn new(world: &mut World, aim: f32) -> Result<Self, Error> {
        let stone = Body::dynamic().at(FORK).mass(MASS).angular_damping(2.0);
        let mut sling = Self {
            post: world.add_body(Body::fixed(), &[])?,
            stone: world.add_body(stone, &[Shape::circle(RADIUS).restitution(0.2)])?,
            aim,
            band: None,
            grip: Grip::default(),
            drawn: 0.0,
            is_held_by_pointer: false,
            is_snapping: false,
        };
        sling.load(world)?;
        Ok(sling)
    }

    /// Puts the stone at rest in the pouch, which bears its weight.
    pub fn load(&mut self, world: &mut World) -> Result<(), Error> {
        let seat = FORK - Vec2::Y * SLACK;
        let mut stone = world.body_mut(self.stone)?;
        stone.teleport(seat, 0.0)?;
        stone.set_velocity(Vec2::ZERO)?;
        stone.set_spin(0.0)?;
        stone.set_gravity_scale(0.0)?;
        if self.band.is_none() {
            let band = Joint::distance(self.post, self.stone, FORK, seat);
            let band = band.stiffness(MASS * SNAP * SNAP, 0.0);
            self.band = Some(world.add_joint(band)?);
        }
        Ok(())
    }

    pub fn is_loaded(&self) -> bool {
        self.band.is_some()
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn > 0.0 || self.is_held_by_pointer
    }

    /// From the fork to the stone in the pouch.
    pub fn pull(&self, world: &World) -> Vec2 {
        let stone = world.body(self.stone).ok().filter(|_| self.is_loaded());
        stone.map_or(Vec2::ZERO, |stone| stone.position() - FORK)
    }

    pub fn turn(&mut self, controls: &Controls) {
        let turn = controls.axis(Keys::DOWN | Key::Y, Keys::UP | Key::B) * AIM_SPEED * TICK;
        self.aim = (self.aim + turn).clamp(AIMS[0], AIMS[1]);
    }

    /// Draws the band or lets it go. Returns whether the stone has just left.
    pub fn play(
        &mut self,
        controls: &Controls,
        camera: &Camera,
        lab: &mut Lab,
    ) -> Result<bool, Error> {
        if self.is_snapping {
            return self.cut_at_fork(&mut lab.world);
        }
        let was_drawn = self.is_drawn();
        if let Some(pull) = self.wanted_pull(controls, camera) {
            if !was_drawn {
                let center = FORK + self.pull(&lab.world);
                self.grip.take(lab, self.stone, center, STRENGTH);
            }
            self.grip.pull_to(&mut lab.world, FORK + pull)?;
        } else if was_drawn {
            self.grip.release(&mut lab.world);
            self.is_snapping = self.pull(&lab.world).length() >= PULLS[0];
            if self.is_snapping {
                lab.world.body_mut(self.stone)?.set_velocity(Vec2::ZERO)?;
            } else {
                self.load(&mut lab.world)?;
            }
        }
        Ok(false)
    }

    fn wanted_pull(&mut self, controls: &Controls, camera: &Camera) -> Option<Vec2> {
        let pointed = grip::pointer(controls, camera).map(|point| point - FORK);
        let may_take = self.is_held_by_pointer || controls.click().is_some();
        let pointed =
            pointed.filter(|pull| self.is_held_by_pointer || may_take && pull.length() < PULLS[1]);
        self.is_held_by_pointer = pointed.is_some();

        let keys = Keys::ACTION | Keys::LEFT;
        let is_drawing = controls.pressed(keys) || self.drawn > 0.0 && controls.held(keys);
        let drawn = (self.drawn + DRAW_SPEED * TICK).clamp(0.0, PULLS[1]);
        self.drawn = if is_drawing { drawn } else { 0.0 };
        match pointed {
            Some(pull) => Some(pull * (PULLS[1] / pull.length().clamp(PULLS[1], f32::MAX))),
            None => is_drawing.then(|| Rotation::from_angle(self.aim).x_axis() * -drawn),
        }
    }

    /// Cuts the band in the tick in which the stone is nearest the fork, or has been stopped.
    fn cut_at_fork(&mut self, world: &mut World) -> Result<bool, Error> {
        let velocity = world.body(self.stone)?.velocity();
        if (self.pull(world) + velocity * (0.5 * TICK)).dot(velocity) < 0.0 {
            return Ok(false);
        }
        self.is_snapping = false;
        if let Some(band) = self.band.take() {
            world.remove_joint(band)?;
        }
        world.body_mut(self.stone)?.set_gravity_scale(1.0)?;
        Ok(true)
    }
}
