//! A run and jump game on a tile map, with checkpoints that save the whole world.

mod hero;
mod info;
mod level;
mod view;

use hero::{Hero, Wishes};
pub use info::INFO;
use level::{CHECKPOINT, COIN, GOAL};
use tumblebox::{Error, EventKind, ShapeId, Vec2, World};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, Fixed, text};
use crate::scene::{Lab, Legends, Row, Scene, report_world};
use crate::{Keys, TICK};

/// Ticks for which the hero sinks into the lava.
const SINKING: u8 = 36;
/// The share of the way to the hero that the camera moves in a tick.
const CAMERA_RESPONSE: f32 = 0.09;
/// The camera looks this many metres ahead of the hero.
const CAMERA_LEAD: f32 = 0.8;

pub struct Platformer {
    hero: Hero,
    /// What the camera looks at, in metres.
    focus: Vec2,
    /// Ticks since the start, up to the goal.
    clock: u32,
    falls: u32,
    /// Ticks for which the hero has been in the lava.
    sunk: u8,
    has_checkpoint: bool,
    has_finished: bool,
}

/// The coins that have been collected, and how many there are.
fn coins(world: &World) -> (usize, usize) {
    let all = level::places(COIN).count();
    (
        all - world.shapes().filter(|shape| shape.tag() == COIN).count(),
        all,
    )
}

impl Platformer {
    fn feet(&self, world: &World) -> Result<Vec2, Error> {
        Ok(world.body(self.hero.character.body())?.position())
    }

    /// Puts the world back as it was at the last checkpoint: crates, coins, lift and all. Without one,
    /// the level starts again.
    fn go_back(&mut self, lab: &mut Lab) -> Result<(), Error> {
        if self.has_checkpoint {
            lab.world.load(lab.checkpoint)?;
            self.hero = Hero::standing(self.hero.character);
        } else {
            lab.world.clear();
            level::build(&mut lab.world)?;
            self.hero = Hero::add(&mut lab.world)?;
        }
        self.sunk = 0;
        Ok(())
    }

    /// Steps, and then acts on all that the hero has touched.
    fn step(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let mut touched = heapless::Vec::<(ShapeId, u32), 8>::new();
        lab.world.step_with_events(TICK, |event| {
            let sides = event.shapes.into_iter().zip(event.shape_tags);
            for side in sides.filter(|side| side.1 != 0 && event.kind == EventKind::Begin) {
                _ = touched.push(side);
            }
        })?;
        for (shape, tag) in touched {
            lab.world.remove_shape(shape)?;
            if tag == CHECKPOINT {
                let is_saved = lab.world.save(lab.checkpoint).is_ok();
                lab.say(if is_saved {
                    "Checkpoint saved"
                } else {
                    "No room for a checkpoint"
                });
                self.has_checkpoint |= is_saved;
            } else if tag == GOAL {
                let (coins, all) = coins(&lab.world);
                lab.say(&text!(
                    "{coins} of {all} coins in {} s",
                    Fixed(self.seconds(), 1)
                ));
                self.has_finished = true;
            }
        }
        Ok(())
    }

    fn seconds(&self) -> f32 {
        self.clock as f32 * TICK
    }
}

impl Scene for Platformer {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        level::build(&mut lab.world)?;
        let hero = Hero::add(&mut lab.world)?;
        Ok(Self {
            focus: lab.world.body(hero.character.body())?.position(),
            hero,
            clock: 0,
            falls: 0,
            sunk: 0,
            has_checkpoint: false,
            has_finished: false,
        })
    }

    fn act(&mut self, _: usize, lab: &mut Lab) -> Result<(), Error> {
        self.has_finished = false;
        self.go_back(lab)
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if self.has_finished && controls.pressed(Keys::ACTION) {
            lab.begin_run();
            *self = Self::start(lab)?;
            return Ok(());
        }
        self.clock = self.clock.saturating_add(u32::from(!self.has_finished));
        if self.sunk == SINKING {
            self.falls = self.falls.saturating_add(1);
            self.go_back(lab)?;
        } else if self.sunk > 0 {
            self.sunk += 1;
            return Ok(());
        }

        level::steer_lift(&mut lab.world)?;
        let (camera, feet) = (view::layout(self, lab).1, self.feet(&lab.world)?);
        let pointer = controls
            .pointer()
            .map(|pixel| camera.to_world(pixel) - feet);
        let wishes = if self.has_finished {
            Wishes::default()
        } else {
            Wishes::of(controls, pointer)
        };
        self.sunk = self.hero.run(wishes, lab)?.into();
        self.step(lab)?;
        let aim = self.feet(&lab.world)? + Vec2::X * (self.hero.facing * CAMERA_LEAD);
        self.focus += (aim - self.focus) * CAMERA_RESPONSE;
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        let x = if self.has_finished { "Again" } else { "Jump" };
        Legends {
            b: "Left",
            x,
            y: "Right",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, 0.0, row);
        let feet = self.feet(&lab.world).unwrap_or_default();
        row("x", feet.x);
        row("y", feet.y);
        row("on_floor", u8::from(self.hero.is_on_floor()).into());
        row("coins", coins(&lab.world).0 as f32);
        row("falls", self.falls as f32);
        row("clock", self.seconds());
        row("finished", u8::from(self.has_finished).into());
    }

    fn hash(&self, hash: &mut StateHash) {
        self.hero.hash(hash);
        hash.floats([self.focus.x, self.focus.y]);
        hash.integer(self.clock);
        hash.integer(self.falls);
        hash.integer(self.sunk);
        hash.integer(self.has_checkpoint);
        hash.integer(self.has_finished);
    }
}
