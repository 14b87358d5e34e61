//! What every scene is given to work with.

use tumblebox::World;

use super::History;
use crate::input::Plumb;
use crate::paint::{Rect, Style, Text, text};
use crate::random::Random;
use crate::{ARENA_BYTES, Settings, TICKS_PER_SECOND};

/// How long a message stays up, in ticks.
const MESSAGE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const CHECKPOINT_BYTES: usize = 6 * 1024;

/// The world, and all else that a scene may use but does not own.
pub struct Lab<'a> {
    pub world: World<'a>,
    pub settings: Settings,
    pub random: Random,
    /// Which way is down, for a scene that can be tilted.
    pub plumb: Plumb,
    /// Ticks since the scene started, counting the one under way.
    pub ticks: u64,
    /// How many runs have begun.
    pub runs: u64,
    /// The body that an experiment shows the forces on. It outlasts a restart.
    pub pick: usize,
    /// The part of the screen that belongs to the scene.
    pub stage: Rect,
    pub style: Style,
    /// For a scene's plots. It is kept here because a scene is copied on the stack as it starts.
    pub history: History,
    /// Room for a saved world. An arena that is smaller than the board's has none to spare.
    pub checkpoint: &'a mut [u8],
    message: Text,
    message_ticks: u32,
}

impl<'a> Lab<'a> {
    pub fn new(arena: &'a mut [u8], settings: Settings, stage: Rect, style: Style) -> Self {
        let spared = if arena.len() < ARENA_BYTES {
            0
        } else {
            CHECKPOINT_BYTES
        };
        let (arena, checkpoint) = arena.split_at_mut(arena.len() - spared);
        Self {
            world: World::new(arena),
            settings,
            random: Random::new(0),
            plumb: Plumb::new(),
            ticks: 0,
            runs: 0,
            pick: 0,
            stage,
            style,
            history: History::new(),
            checkpoint,
            message: Text::new(),
            message_ticks: 0,
        }
    }

    /// Forgets all that the last scene did.
    pub fn reset(&mut self, seed: u64) {
        self.begin_run();
        self.random = Random::new(seed);
        self.message_ticks = 0;
    }

    /// Empties the world, and turns the clock back to 0. A scene that starts itself again calls
    /// this, and ends that tick without a step.
    pub fn begin_run(&mut self) {
        self.world.reset();
        self.ticks = 0;
        self.runs += 1;
    }

    /// Puts a short message over the scene for a moment, such as why something was refused.
    pub fn say(&mut self, message: &str) {
        self.message = text!("{message}");
        self.message_ticks = MESSAGE_TICKS;
    }

    pub fn message(&self) -> Option<&str> {
        (self.message_ticks > 0).then_some(&self.message)
    }

    pub fn age_message(&mut self) {
        self.message_ticks = self.message_ticks.saturating_sub(1);
    }
}
