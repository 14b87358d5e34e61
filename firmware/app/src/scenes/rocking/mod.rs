//! A block that rocks from corner to corner, with plots of its motion.

mod info;
mod view;

pub use info::INFO;
use info::{DRAG, HEIGHT, IMPACT, INERTIA, INTEGRATOR, INTEGRATORS, MASS, SPIN, STEP, TILT, WIDTH};
use tumblebox::models::{RockingBlock, RockingSettings};
use tumblebox::{Error, Vec2, limits};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;
use crate::scene::{Lab, Legends, Row, Scene};
use crate::{Keys, Settings, TICKS_PER_SECOND};

/// Time is counted in whole parts of a tick, so that steps and ticks never drift apart.
const PARTS_PER_TICK: u32 = 1_000_000;
const PARTS_PER_SECOND: f32 = (PARTS_PER_TICK * TICKS_PER_SECOND) as f32;
/// A nudge, as a share of the spin that would topple the upright block.
const NUDGE: f32 = 0.25;
const PLOT_SECONDS: u32 = 6;

pub struct Rocking {
    /// The block after the integrator's last whole step.
    stepped: RockingBlock,
    /// The time since that step, in parts of a tick.
    since_step: u32,
    /// The block now: `stepped`, and a part step that is never built on. So every reading is of the
    /// time that it claims, and the integrator still takes only steps of the chosen length.
    block: RockingBlock,
}

impl Rocking {
    /// Goes on from `block`, with a whole step.
    fn continue_from(&mut self, block: RockingBlock) {
        (self.stepped, self.block, self.since_step) = (block, block, 0);
    }

    fn advance(&mut self, step: f32) -> Result<(), Error> {
        let step_parts = libm::roundf(step * PARTS_PER_SECOND) as u32;
        self.since_step += PARTS_PER_TICK;
        while self.since_step >= step_parts {
            self.stepped.step(step)?;
            self.since_step -= step_parts;
        }
        self.block = self.stepped;
        let rest = self.since_step as f32 / PARTS_PER_SECOND;
        if rest >= limits::MIN_STEP {
            self.block.step(rest)?;
        }
        Ok(())
    }

    /// Pushes the block's top to the left (1) or the right (-1).
    fn nudge(&mut self, leftward: f32) -> Result<(), Error> {
        let mut block = self.block;
        let shape = block.settings();
        let rise = 0.5 * (Vec2::new(shape.width, shape.height).length() - shape.height);
        let toppling_spin = libm::sqrtf(2.0 * shape.mass * shape.gravity * rise / block.inertia());
        let spin = block.spin() + leftward * NUDGE * toppling_spin;
        block.set_state(
            block.tilt(),
            spin.clamp(-limits::MAX_SPIN, limits::MAX_SPIN),
        )?;
        self.continue_from(block);
        Ok(())
    }

    fn readings(&self) -> [f32; 3] {
        [
            self.block.tilt(),
            self.block.spin(),
            self.block.acceleration(),
        ]
    }

    /// The plots stop once the block has, and keep showing how it came to rest.
    fn record(&self, lab: &mut Lab) {
        let readings = view::plotted(self);
        if !self.block.is_at_rest() || lab.history.latest() != Some(readings) {
            lab.history.record(lab.ticks, readings);
        }
    }

    /// In joules, with heights counted from the floor.
    fn potential_energy(&self) -> f32 {
        let shape = self.block.settings();
        self.block.potential_energy() + 0.5 * shape.mass * shape.gravity * shape.height
    }

    /// From the pivot to the line of the weight, in metres to the right.
    fn arm(&self) -> f32 {
        match self.block.is_at_rest() {
            true => 0.0,
            false => self.block.pose().position.x - self.block.pivot().x,
        }
    }

    /// Of the weight about the pivot, in N m counter-clockwise.
    fn torque(&self) -> f32 {
        let shape = self.block.settings();
        0.0 - shape.mass * shape.gravity * self.arm()
    }

    fn energy(&self) -> f32 {
        self.potential_energy() + self.block.rotational_energy()
    }
}

fn model_settings(settings: &Settings) -> RockingSettings {
    let mut model = RockingSettings::default();
    model.width = settings.number(&WIDTH);
    model.height = settings.number(&HEIGHT);
    model.mass = settings.number(&MASS);
    model.inertia = settings.unless_auto(&INERTIA);
    model.drag = settings.number(&DRAG);
    model.impact = settings.unless_auto(&IMPACT);
    model.integrator = INTEGRATORS[settings.whole(&INTEGRATOR)];
    model
}

/// The block as it is let go.
fn released(settings: &Settings) -> Result<RockingBlock, Error> {
    let mut block = RockingBlock::new(model_settings(settings))?;
    block.set_state(settings.number(&TILT), settings.number(&SPIN))?;
    Ok(block)
}

impl Scene for Rocking {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        let block = released(&lab.settings)?;
        let scene = Self {
            stepped: block,
            since_step: 0,
            block,
        };
        lab.history.restart(PLOT_SECONDS);
        scene.record(lab);
        Ok(scene)
    }

    fn apply_settings(&mut self, lab: &mut Lab) -> Result<(), Error> {
        self.block.set_settings(model_settings(&lab.settings))?;
        self.continue_from(self.block);
        Ok(())
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Keys::ACTION) {
            lab.begin_run();
            return Self::start(lab).map(|again| *self = again);
        }
        let clicked_right = (controls.click())
            .map(|at| view::camera(&self.block, lab).to_world(at).x > self.block.pose().position.x);
        if controls.pressed(Keys::B_OR_LEFT) || clicked_right == Some(true) {
            self.nudge(1.0)?;
        }
        if controls.pressed(Keys::Y_OR_RIGHT) || clicked_right == Some(false) {
            self.nudge(-1.0)?;
        }
        self.advance(lab.settings.number(&STEP))?;
        self.record(lab);
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Push ←",
            x: "Again",
            y: "Push →",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, _: &Lab, row: &mut Row) {
        row("bodies", 1.0);
        row("awake", u8::from(!self.block.is_at_rest()).into());
        row("potential", self.potential_energy());
        row("rotational", self.block.rotational_energy());
        row("energy", self.energy());
        for (name, value) in ["tilt", "spin", "acceleration"]
            .into_iter()
            .zip(self.readings())
        {
            row(name, value);
        }
        row("arm", self.arm().abs());
        row("torque", self.torque());
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.stepped.tilt(), self.stepped.spin()]);
        hash.integer(self.since_step);
    }
}
