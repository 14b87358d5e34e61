//! A slingshot, towers to knock down, and a score made of hit events.

mod info;
mod sling;
mod towers;
mod view;

pub use info::INFO;
use info::STONES;
use sling::Sling;
use towers::{GEM, gems_left};
use tumblebox::{Error, Event, EventKind, Vec2};

use super::grip::Grip;
use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::{Lab, Legends, Row, Scene, report_world};
use crate::{Keys, TICK};

/// The first aim, in radians. At full draw it strikes the first tower.
const FIRST_AIM: f32 = 0.35;
/// For each N s of a hit.
const POINTS_PER_IMPULSE: f32 = 10.0;
const POINTS_PER_GEM: u32 = 500;
const POINTS_PER_SPARE_STONE: u32 = 1_000;
/// A gem that is hit at this speed shatters, in m/s.
const SHATTERING_SPEED: f32 = 2.5;
/// Ticks from a shot until it is judged.
const FLIGHT: u8 = 200;
/// Ticks for which a spark shows.
const SPARK_LIFE: u8 = 14;
/// How hard the pointer pulls at a block, in newtons.
const HAND_STRENGTH: f32 = 150.0;
/// Metres. Whatever is thrown off the end of the ground is removed this far down.
const ABYSS: f32 = -5.0;

/// A flash where something was hit.
#[derive(Clone, Copy, Default)]
struct Spark {
    point: Vec2,
    ticks_left: u8,
    is_gem: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Aiming,
    /// The ticks until the shot is judged.
    Flying(u8),
    Won,
    Lost,
}

pub struct Slingshot {
    sling: Sling,
    hand: Grip,
    phase: Phase,
    /// From zero.
    level: u32,
    stones: u32,
    score: u32,
    best: u32,
    sparks: [Spark; 8],
}

impl Slingshot {
    fn new(lab: &mut Lab, level: u32, aim: f32) -> Result<Self, Error> {
        lab.world.clear();
        towers::build(&mut lab.world, level)?;
        Ok(Self {
            sling: Sling::new(&mut lab.world, aim)?,
            hand: Grip::default(),
            phase: Phase::Aiming,
            level,
            stones: lab.settings.whole(&STONES) as u32,
            score: 0,
            best: 0,
            sparks: Default::default(),
        })
    }

    /// Goes on to the next level, or after a loss back to the first.
    fn play_again(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let (level, score) = match self.phase {
            Phase::Won => (self.level.wrapping_add(1), self.score),
            _ => (0, 0),
        };
        *self = Self {
            score,
            best: self.best,
            ..Self::new(lab, level, self.sling.aim)?
        };
        Ok(())
    }

    fn shoot(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if self.sling.play(controls, &view::camera(lab), lab)? {
            self.stones -= 1;
            self.phase = Phase::Flying(FLIGHT);
        }
        Ok(())
    }

    fn judge_shot(&mut self, lab: &mut Lab) -> Result<Phase, Error> {
        if gems_left(&lab.world) == 0 {
            self.award(self.stones * POINTS_PER_SPARE_STONE);
            lab.say(&text!("Level {} cleared", self.level.saturating_add(1)));
            Ok(Phase::Won)
        } else if self.stones == 0 {
            lab.say("Out of stones");
            Ok(Phase::Lost)
        } else {
            self.hand.release(&mut lab.world);
            self.sling.load(&mut lab.world).map(|()| Phase::Aiming)
        }
    }

    /// Steps the world. Hits are scored as they come, and gems are removed once it is free again.
    fn step(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let gems = lab.world.bodies().filter(|body| body.tag() == GEM);
        let mut gems: heapless::Vec<_, 8> = gems.map(|gem| (gem.id(), false)).take(8).collect();
        let counts = matches!(self.phase, Phase::Flying(_));
        lab.world.step_with_events(TICK, |event| {
            if event.kind == EventKind::Hit && counts {
                self.score_hit(&event);
                for (gem, shatters) in &mut gems {
                    *shatters |= event.speed >= SHATTERING_SPEED && event.bodies.contains(gem);
                }
            }
        })?;
        for (gem, shatters) in gems {
            let point = lab.world.body(gem)?.center_of_mass();
            if shatters || point.y < ABYSS {
                lab.world.remove_body(gem)?;
                self.award(POINTS_PER_GEM);
                self.spark(point, true);
            }
        }
        Ok(())
    }

    fn score_hit(&mut self, hit: &Event) {
        self.award((hit.impulse * POINTS_PER_IMPULSE) as u32);
        if hit.speed >= SHATTERING_SPEED {
            self.spark(hit.point, false);
        }
    }

    fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
        self.best = self.best.max(self.score);
    }

    fn spark(&mut self, point: Vec2, is_gem: bool) {
        if let Some(oldest) = self.sparks.iter_mut().min_by_key(|spark| spark.ticks_left) {
            *oldest = Spark {
                point,
                ticks_left: SPARK_LIFE,
                is_gem,
            };
        }
    }
}

impl Scene for Slingshot {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        Self::new(lab, 0, FIRST_AIM)
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        let camera = view::camera(lab);
        self.sling.turn(controls);
        match self.phase {
            Phase::Aiming => self.shoot(controls, lab)?,
            Phase::Flying(0) => self.phase = self.judge_shot(lab)?,
            Phase::Flying(left) => self.phase = Phase::Flying(left - 1),
            _ if controls.pressed(Keys::ACTION) || controls.click().is_some() => {
                self.play_again(lab)?
            }
            _ => {}
        }
        if !self.sling.is_drawn() {
            self.hand
                .follow_pointer(controls, &camera, lab, HAND_STRENGTH)?;
        }
        for spark in &mut self.sparks {
            spark.ticks_left = spark.ticks_left.saturating_sub(1);
        }
        self.step(lab)
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Aim ↑",
            x: match self.phase {
                Phase::Aiming => "Pull",
                Phase::Flying(_) => "",
                Phase::Won => "Next",
                Phase::Lost => "Again",
            },
            y: "Aim ↓",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world(&lab.world, 0.0, row);
        row("score", self.score as f32);
        row("level", self.level as f32 + 1.0);
        row("stones", self.stones as f32);
        row("gems", gems_left(&lab.world) as f32);
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.sling.aim]);
        for count in [self.level, self.stones, self.score, self.best] {
            hash.integer(count);
        }
    }
}
