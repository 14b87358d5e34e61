//! Tower: drop blocks from a moving crane until they stand above the line. One button.
//!
//! This file needs neither `std` nor a heap, so it runs on a board as it is.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_10X20};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Line;
use embedded_graphics::text::{Baseline, Text};
use tumblebox::draw::{Camera, Style};
use tumblebox::{
    Aabb, Body, BodyId, Error, EventKind, Joint, JointId, QueryFilter, Shape, StepReport, Vec2,
    World,
};

/// The size of the buffer that the game needs.
pub const ARENA_BYTES: usize = 8 * 1024;
/// The seconds that each call of [`Tower::tick`] stands for.
pub const TICK: f32 = 1.0 / 60.0;

/// The part of the world that is shown, with room for text on the left. All lengths are in metres,
/// from the top of the island.
const VIEW: Aabb = Aabb {
    min: Vec2::new(-6.6, -0.6),
    max: Vec2::new(3.4, 4.4),
};
const GOAL_HEIGHT: f32 = 2.3;
const SEA_LEVEL: f32 = -0.45;
const RAIL_HEIGHT: f32 = 4.3;
/// How far the trolley runs to either side.
const RAIL_REACH: f32 = 2.0;
const ROPE_LENGTH: f32 = 0.6;
/// In 1/s, so that the swings from one turn of the trolley and the next do not add up.
const SWING_DAMPING: f32 = 1.0;
const BLOCK_HEIGHT: f32 = 0.5;
/// The blocks of one level, in the order in which they come.
const BLOCK_WIDTHS: [f32; 9] = [1.6, 1.3, 1.4, 1.0, 1.2, 0.9, 1.1, 0.8, 1.0];
const LEVELS: u8 = 5;
const LIVES: u8 = 3;
/// The ticks after a drop at which play goes on even if the tower still wobbles.
const PATIENCE: u32 = 300;

/// The collision layer of blocks, which lets a query skip the scenery.
const BLOCKS: u32 = 1 << 1;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The button, to let go of a block.
    Aiming { block: BodyId, ropes: [JointId; 2] },
    /// The tower, to come to rest.
    Settling { ticks: u32 },
    /// The button, to start the next level.
    Cleared,
    /// The button, to start again after the last level.
    Won,
    /// The button, to start again after running out of lives or blocks.
    Lost,
}

/// The whole game.
pub struct Tower<'a> {
    world: World<'a>,
    scenery: Scenery,
    phase: Phase,
    level: u8,
    lives: u8,
    blocks_used: usize,
    was_held: bool,
}

/// The bodies that the rules refer to.
struct Scenery {
    trolley: BodyId,
    sea: BodyId,
}

impl Scenery {
    /// With each level the island is narrower and the trolley faster.
    fn build(world: &mut World, level: u8) -> Result<Self, Error> {
        world.clear();
        let half = 1.5 - 0.2 * f32::from(level);
        let island = [
            (-half, 0.0),
            (half, 0.0),
            (0.5 * half, -1.0),
            (-0.5 * half, -1.0),
        ];
        world.add_body(Body::fixed(), &[Shape::polygon(&island.map(Vec2::from))])?;
        // Any faster, and turning round would swing the block over the trolley.
        let speed = 0.75 + 0.15 * f32::from(level);
        let trolley = Body::kinematic()
            .at((-RAIL_REACH, RAIL_HEIGHT))
            .velocity((speed, 0.0));
        let depths = Shape::rectangle(100.0, 1.0).sensor().mask(BLOCKS);
        Ok(Self {
            trolley: world.add_body(trolley, &[Shape::rectangle(0.6, 0.2)])?,
            sea: world.add_body(Body::fixed().at((0.0, -2.5)), &[depths])?,
        })
    }
}

impl<'a> Tower<'a> {
    /// A new game in a buffer of [`ARENA_BYTES`].
    pub fn new(buffer: &'a mut [u8]) -> Result<Self, Error> {
        let mut world = World::new(buffer);
        let mut game = Self {
            scenery: Scenery::build(&mut world, 1)?,
            world,
            phase: Phase::Lost,
            level: 1,
            lives: LIVES,
            blocks_used: 0,
            was_held: false,
        };
        game.phase = game.hang_block()?;
        Ok(game)
    }

    /// Plays for one [`TICK`].
    pub fn tick(&mut self, button_held: bool) -> Result<(), Error> {
        let pressed = button_held && !self.was_held;
        self.was_held = button_held;
        self.turn_trolley()?;
        let report = self.step()?;
        self.phase = match self.phase {
            Phase::Aiming { .. } | Phase::Settling { .. } if self.lives == 0 => Phase::Lost,
            Phase::Aiming { block, ropes } if pressed => self.let_go(block, ropes)?,
            Phase::Settling { ticks } => self.judge(ticks, report.awake)?,
            Phase::Cleared if pressed => self.start(self.level + 1, self.lives)?,
            Phase::Won | Phase::Lost if pressed => self.start(1, LIVES)?,
            unchanged => unchanged,
        };
        Ok(())
    }

    fn start(&mut self, level: u8, lives: u8) -> Result<Phase, Error> {
        self.scenery = Scenery::build(&mut self.world, level)?;
        (self.level, self.lives, self.blocks_used) = (level, lives, 0);
        self.hang_block()
    }

    fn turn_trolley(&mut self) -> Result<(), Error> {
        let trolley = self.world.body(self.scenery.trolley)?;
        let (x, velocity) = (trolley.position().x, trolley.velocity());
        if x.abs() > RAIL_REACH && x * velocity.x > 0.0 {
            self.world
                .body_mut(self.scenery.trolley)?
                .set_velocity(-velocity)?;
        }
        Ok(())
    }

    /// Each block that sinks costs a life. The world is borrowed during a step, so they are noted
    /// first and removed after it.
    fn step(&mut self) -> Result<StepReport, Error> {
        let mut sunk = [None; BLOCK_WIDTHS.len()];
        let mut slots = sunk.iter_mut();
        let report = self.world.step_with_events(TICK, |event| {
            if event.kind == EventKind::Begin
                && let Some(slot) = slots.next()
            {
                *slot = event.other(self.scenery.sea);
            }
        })?;
        for block in sunk.into_iter().flatten() {
            self.world.remove_body(block)?;
            self.lives = self.lives.saturating_sub(1);
        }
        Ok(report)
    }

    fn hang_block(&mut self) -> Result<Phase, Error> {
        let Some(&width) = BLOCK_WIDTHS.get(self.blocks_used) else {
            return Ok(Phase::Lost);
        };
        let trolley = self.world.body(self.scenery.trolley)?;
        let hook = trolley.position();
        let eye = hook - Vec2::Y * ROPE_LENGTH;
        let body = Body::dynamic()
            .at(eye - Vec2::Y * (0.5 * BLOCK_HEIGHT))
            .velocity(trolley.velocity())
            .linear_damping(SWING_DAMPING);
        let shape = Shape::rectangle(width, BLOCK_HEIGHT).layers(BLOCKS);
        let block = self.world.add_body(body, &[shape])?;
        // Two ropes side by side keep it level as it swings.
        let mut tie = |side: Vec2| {
            let rope = Joint::rope(self.scenery.trolley, block, hook + side, eye + side);
            self.world.add_joint(rope)
        };
        let ropes = [tie(Vec2::X * -0.25)?, tie(Vec2::X * 0.25)?];
        Ok(Phase::Aiming { block, ropes })
    }

    fn let_go(&mut self, block: BodyId, ropes: [JointId; 2]) -> Result<Phase, Error> {
        for rope in ropes {
            self.world.remove_joint(rope)?;
        }
        let mut block = self.world.body_mut(block)?;
        block.set_velocity(Vec2::ZERO)?;
        block.set_linear_damping(0.0)?;
        self.blocks_used += 1;
        Ok(Phase::Settling { ticks: 0 })
    }

    fn judge(&mut self, ticks: u32, awake: u32) -> Result<Phase, Error> {
        if awake > 0 && ticks < PATIENCE {
            return Ok(Phase::Settling { ticks: ticks + 1 });
        }
        let above_goal = Aabb::new((VIEW.min.x, GOAL_HEIGHT), VIEW.max);
        let only_blocks = QueryFilter::new().mask(BLOCKS);
        if self.world.overlap_aabb(above_goal, only_blocks)?.count() == 0 {
            self.hang_block()
        } else if self.level < LEVELS {
            Ok(Phase::Cleared)
        } else {
            Ok(Phase::Won)
        }
    }

    /// Draws on a cleared target of 128 by 64 pixels or more. Text and guides are drawn in `ink`.
    pub fn draw<D: DrawTarget>(
        &self,
        target: &mut D,
        style: &Style<D::Color>,
        ink: D::Color,
    ) -> Result<(), D::Error> {
        let camera = Camera::fit(VIEW, target.bounding_box());
        let mut dots = |from: Vec2, to: Vec2| dotted_line(target, &camera, from, to, ink);
        for (height, reach) in [(RAIL_HEIGHT, 2.4), (GOAL_HEIGHT, 1.5), (SEA_LEVEL, 20.0)] {
            dots(Vec2::new(-reach, height), Vec2::new(reach, height))?;
        }
        if let Some((from, to)) = self.plumb_line() {
            dots(from, to)?;
        }
        self.world.draw(target, &camera, style)?;
        self.draw_text(target, ink)
    }

    /// From the hanging block down to what lies under it.
    fn plumb_line(&self) -> Option<(Vec2, Vec2)> {
        let Phase::Aiming { block, .. } = self.phase else {
            return None;
        };
        let from = self.world.body(block).ok()?.position();
        let down = Vec2::new(0.0, SEA_LEVEL - from.y);
        let hit = self
            .world
            .cast_ray(from, down, QueryFilter::new().ignore(block));
        Some((from, hit.ok()?.map_or(from + down, |hit| hit.point)))
    }

    fn draw_text<D: DrawTarget>(&self, target: &mut D, ink: D::Color) -> Result<(), D::Error> {
        let screen = target.bounding_box();
        let font = if screen.size.width < 320 {
            &FONT_5X8
        } else {
            &FONT_10X20
        };
        let (style, cell) = (MonoTextStyle::new(font, ink), font.character_size);
        let mut write = |text: &str, column: u32, row: u32| {
            let corner = screen.top_left + cell / 4 + cell.component_mul(Size::new(column, row));
            Text::with_baseline(text, corner, style, Baseline::Top)
                .draw(target)
                .map(drop)
        };
        let counts = [
            ("Level", self.level.into()),
            ("Lives", self.lives.into()),
            ("Blocks", BLOCK_WIDTHS.len() - self.blocks_used),
        ];
        for (row, (name, count)) in (0..).zip(counts) {
            write(name, 0, row)?;
            write(&"0123456789"[count..=count], 7, row)?;
        }
        let message = match self.phase {
            Phase::Aiming { .. } if self.blocks_used == 0 => "Build high!\nPress: drop",
            Phase::Aiming { .. } | Phase::Settling { .. } => "",
            Phase::Cleared => "Well done!\nPress: next",
            Phase::Won => "You win!\nPress: again",
            Phase::Lost => "Game over\nPress: again",
        };
        write(message, 0, 4)
    }
}

fn dotted_line<D: DrawTarget>(
    target: &mut D,
    camera: &Camera,
    from: Vec2,
    to: Vec2,
    ink: D::Color,
) -> Result<(), D::Error> {
    let line = Line::new(camera.to_pixel(from), camera.to_pixel(to));
    let dots = line
        .points()
        .step_by(3)
        .filter(|&point| camera.screen().contains(point));
    target.draw_iter(dots.map(|point| Pixel(point, ink)))
}

#[cfg(test)]
#[path = "tests.rs"]
mod tests;
