//! Blocks in a frictionless room, moved by thrusters, a spring and gravity.

mod block;
mod info;
mod mode;
mod spring;
mod view;

use block::{Block, FLIGHT_KEYS, NOSE};
use heapless::Vec;
pub use info::INFO;
use info::{COUNT, DAMPING, ELASTICITY, GRAVITY, MASS, STIFFNESS, THRUST};
use mode::Mode;
use spring::Spring;
use tumblebox::{Body, BodyRef, Error, Vec2};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;
use crate::scene::{Lab, Legends, Room, Row, Scene, energy_above, report_body, report_world};
use crate::{Key, Keys, TICK};

const ROOM: Room = Room {
    min: Vec2::new(-6.0, -4.5),
    max: Vec2::new(6.0, 4.5),
};
const MAX_BLOCKS: usize = 6;
/// Blocks start in rows of up to three, this far apart in metres.
const SPACING: Vec2 = Vec2::new(3.6, 4.2);
/// The most that a block starts with: m/s along each axis, and rad/s.
const START_SPEED: f32 = 0.6;
const START_SPIN: f32 = 0.4;
/// How fast the buttons move the spring's free end, in m/s.
const PULL_SPEED: f32 = 3.0;

macro_rules! block_columns {
    ($($n:literal)*) => {
        [$([
            concat!("x", $n),
            concat!("y", $n),
            concat!("angle", $n),
            concat!("vx", $n),
            concat!("vy", $n),
            concat!("spin", $n),
        ]),*]
    };
}
const BLOCK_COLUMNS: [[&str; 6]; MAX_BLOCKS] = block_columns!(1 2 3 4 5 6);

pub struct Forces {
    blocks: Vec<Block, MAX_BLOCKS>,
    spring: Option<Spring>,
    mode: Mode,
    /// The index of the block that the buttons and the joystick act on.
    picked: usize,
    /// The energy that fills the bar, in joules.
    full_bar: f32,
}

impl Forces {
    fn bodies<'w>(&self, lab: &'w Lab) -> impl Iterator<Item = BodyRef<'w>> {
        (self.blocks.iter()).filter_map(|block| lab.world.body(block.body).ok())
    }

    fn fire_thrusters(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let buttons = self.mode.thruster_keys();
        for (index, (block, keys)) in self.blocks.iter_mut().zip(FLIGHT_KEYS).enumerate() {
            let buttons = if index == self.picked {
                buttons
            } else {
                [Keys::NONE; 4]
            };
            block.fire(&mut lab.world, |way| {
                controls.held(buttons[way] | keys[way])
            })?;
        }
        if self.picked >= FLIGHT_KEYS.len() && buttons.iter().any(|&keys| controls.pressed(keys)) {
            lab.say("Only 1 and 2 have thrusters");
        }
        Ok(())
    }

    fn work_spring(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let pointer = controls.pointer().map(|at| view::camera(lab).to_world(at));
        let pull = self.mode.pull(controls);
        let clicked = pointer.filter(|_| controls.click().is_some());
        let picked = self.blocks[self.picked].body;
        let let_go = |spring: &mut Spring| match spring.held_by_pointer {
            true => pointer.is_none() || clicked.is_some(),
            false => pull.is_none() || spring.body != picked,
        };
        if let Some(spring) = self.spring.take_if(let_go) {
            spring.untie(&mut lab.world)?;
        }

        if self.spring.is_none() {
            let poses = self.bodies(lab).map(|body| body.pose());
            if let Some((index, grip)) = clicked.and_then(|at| spring::grab(poses, at)) {
                self.picked = index;
                self.tie_spring(lab, grip, true)?;
            } else if pull.is_some() {
                self.tie_spring(lab, NOSE, false)?;
            }
        }

        let Some(spring) = &mut self.spring else {
            return Ok(());
        };
        let target = match pointer {
            Some(pointer) if spring.held_by_pointer => pointer,
            _ => spring.anchor + pull.unwrap_or_default() * (PULL_SPEED * TICK),
        };
        spring.pull_to(&mut lab.world, target)
    }

    fn tie_spring(&mut self, lab: &mut Lab, grip: Vec2, by_pointer: bool) -> Result<(), Error> {
        match Spring::tie(
            &mut lab.world,
            self.blocks[self.picked].body,
            grip,
            lab.settings.number(&STIFFNESS),
            by_pointer,
        ) {
            Err(Error::OutOfMemory { .. }) => lab.say("No memory for the spring"),
            tied => self.spring = Some(tied?),
        }
        Ok(())
    }

    /// The bar holds its scale while energy drains, so that the loss shows, until little is left.
    fn rescale_bar(&mut self, lab: &Lab) {
        let total = energy_above(&lab.world, ROOM.min.y).total();
        if total > self.full_bar {
            self.full_bar = 1.25 * total;
        } else if total < self.full_bar / 16.0 && self.full_bar > 1.0 {
            self.full_bar /= 4.0;
        }
    }
}

/// Where block `index` of `count` starts.
fn start_position(index: usize, count: usize) -> Vec2 {
    let (column, row) = (index % 3, index / 3);
    let (columns, rows) = ((count - 3 * row).min(3), count.div_ceil(3));
    let from_middle = |index: usize, count: usize| index as f32 - 0.5 * (count - 1) as f32;
    Vec2::new(
        SPACING.x * from_middle(column, columns),
        SPACING.y * from_middle(row, rows),
    )
}

impl Scene for Forces {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        let mut engine = tumblebox::Settings::precise();
        engine.bounce_threshold = 0.0;
        engine.sleep = false;
        lab.world.set_settings(engine)?;
        ROOM.build(&mut lab.world)?;

        let count = lab.settings.whole(&COUNT);
        let add_block = |index| {
            let [vx, vy, spin] =
                [START_SPEED, START_SPEED, START_SPIN].map(|most| lab.random.within(most));
            let body = Body::dynamic().at(start_position(index, count));
            let body = body.velocity((vx, vy)).spin(spin);
            Block::add(&mut lab.world, body)
        };
        let mut scene = Self {
            blocks: (0..count).map(add_block).collect::<Result<_, _>>()?,
            spring: None,
            mode: Mode::Thrust,
            picked: 0,
            full_bar: 0.0,
        };
        scene.apply_settings(lab)?;
        Ok(scene)
    }

    fn apply_settings(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let (settings, world) = (&lab.settings, &mut lab.world);
        world.set_gravity((0.0, -settings.number(&GRAVITY)))?;
        Room::set_material(world, 0.0, settings.number(&ELASTICITY))?;
        for (index, block) in self.blocks.iter_mut().enumerate() {
            if index < FLIGHT_KEYS.len() {
                block.fit_thrusters(world, settings.number(&THRUST))?;
            }
            let mass = if index == 0 {
                settings.number(&MASS)
            } else {
                1.0
            };
            block.set_mass_and_damping(world, mass, settings.number(&DAMPING))?;
        }
        if let Some(spring) = &mut self.spring {
            spring.set_stiffness(world, settings.number(&STIFFNESS))?;
        }
        self.rescale_bar(lab);
        Ok(())
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Key::X | Key::Space) {
            self.mode = self.mode.next();
        }
        let picked = self.picked as i32 + self.mode.pick(controls);
        self.picked = picked.rem_euclid(self.blocks.len() as i32) as usize;
        self.fire_thrusters(controls, lab)?;
        self.work_spring(controls, lab)?;
        lab.world.step(TICK)?;
        self.rescale_bar(lab);
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        self.mode.legends()
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, ROOM.min.y, row);
        row("spring", lab.world.energy().spring);
        for (body, names) in self.bodies(lab).zip(BLOCK_COLUMNS) {
            report_body(&body, &names, row);
        }
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.integer(self.mode as u8);
        hash.integer(self.picked as u8);
    }
}
