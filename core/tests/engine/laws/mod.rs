//! Four laws that hold in any scene, each tested on known hard cases and on random ones.
//!
//! 1. No [`energy`] comes from nothing, in [`drums`], on [`flaps`] or in [`sprung`] rigs either, and none
//!    is lost by [`swings`], [`spins`] or [`loads`].
//! 2. Joints hold: [`holding`], [`bridges`] and [`webs`], also under [`shots`].
//! 3. [`restitution`] is the material's, also in random [`blows`] and [`grazes`], in [`toys`], and
//!    on [`stacks`], [`footings`], [`rows`], [`trampolines`] and [`motors`].
//! 4. Nothing passes through [`walls`] or [`nets`], or out of [`cages`].
//!
//! The first three hold for masses within 30 to 1 by default, and within 1,000 to 1 with `precise`.
//! The last holds for any masses, in a buffer of any size. [`pinball`] needs all four.

mod blows;
mod bridges;
mod cages;
mod drums;
mod energy;
mod flaps;
mod footings;
mod grazes;
mod holding;
mod loads;
mod mechanism;
mod motors;
mod nets;
mod pinball;
mod restitution;
mod rows;
mod shots;
mod spins;
mod sprung;
mod stacks;
mod swings;
mod toys;
mod trampolines;
mod walls;
mod webs;
mod wrecking;

use tumblebox::{Body, BodyId, Settings, Shape, Vec2, World};

use crate::joints::{G, add_bar, add_ground, join};
use crate::readings::{Reading, check_cases};
use crate::rig::{self, Dice, seeds};

/// The widest that a joint may open, in metres.
const MAX_GAP: f32 = 0.005;
/// The furthest that a locked angle may give, in radians.
const MAX_TWIST: f32 = 0.01;

/// Each preset, with the ratio of masses up to which it keeps the laws.
const PRESETS: [(&str, Settings, f32); 2] = [
    ("fast", Settings::fast(), 30.0),
    ("precise", Settings::precise(), 1000.0),
];

/// One run of a random scene: an empty world with a preset, and the dice to fill it by.
struct Trial {
    world: World<'static>,
    dice: Dice,
    /// The greatest mass that the preset must cope with, in kg. The least is 1.
    heaviest: f32,
}

impl Trial {
    /// A mass in kg. The extremes are the hard cases, so each comes up a third of the time.
    fn mass(&mut self) -> f32 {
        let between = self.dice.magnitude(1.0, self.heaviest);
        self.dice.pick(&[1.0, between, self.heaviest])
    }

    fn remove_gravity(&mut self) {
        self.world.set_gravity(Vec2::ZERO).unwrap();
    }
}

/// Checks the readings of `scene` for each seed, with each preset and its range of masses.
#[track_caller]
fn check_law<const N: usize>(count: u64, scene: impl Fn(&mut Trial) -> [Reading; N]) {
    check_law_for(&seeds(count).map(|dice| dice.0).collect::<Vec<_>>(), scene);
}

/// The same for chosen seeds, which give hard cases that few others do.
#[track_caller]
fn check_law_for<const N: usize>(seeds: &[u64], scene: impl Fn(&mut Trial) -> [Reading; N]) {
    let scene = &scene;
    check_cases(PRESETS.into_iter().flat_map(|(name, settings, heaviest)| {
        seeds.iter().copied().map(Dice).map(move |dice| {
            let (case, world) = (format!("{name}, seed {}", dice.0), rig::world(settings));
            (
                case,
                scene(&mut Trial {
                    world,
                    dice,
                    heaviest,
                }),
            )
        })
    }));
}

/// The room that a buffer has left for contacts, in bytes.
#[derive(Clone, Copy)]
struct Buffer(usize);

impl Buffer {
    fn holding(self, world: &World<'_>) -> World<'static> {
        rig::cramped(world, self.0)
    }
}

/// Checks the readings of `scene` for each seed and preset: with room for all contacts, for a few,
/// and for none. The scene is built in an empty world, and then run in a copy in the buffer.
#[track_caller]
fn check_in_any_buffer<const N: usize>(
    count: u64,
    scene: impl Fn(&mut World<'_>, &mut Dice, Buffer) -> [Reading; N],
) {
    check_in_any_buffer_for(&seeds(count).map(|dice| dice.0).collect::<Vec<_>>(), scene);
}

/// The same for chosen seeds.
#[track_caller]
fn check_in_any_buffer_for<const N: usize>(
    seeds: &[u64],
    scene: impl Fn(&mut World<'_>, &mut Dice, Buffer) -> [Reading; N],
) {
    let mut cases = Vec::new();
    for (name, settings, _) in PRESETS {
        for &seed in seeds {
            for spare in [32 << 10, 4 * Dice(!seed).count(1, 150), 0] {
                let readings = scene(&mut rig::world(settings), &mut Dice(seed), Buffer(spare));
                cases.push((
                    format!("{name}, seed {seed}, {spare} bytes spare"),
                    readings,
                ));
            }
        }
    }
    check_cases(cases);
}

fn on_earth() -> World<'static> {
    rig::world(Settings::default())
}

fn weightless() -> World<'static> {
    let mut world = on_earth();
    world.set_gravity(Vec2::ZERO).unwrap();
    world
}

fn add(world: &mut World<'_>, body: Body, shape: Shape<'_>) -> BodyId {
    world.add_body(body, &[shape]).unwrap()
}

fn position(world: &World<'_>, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

fn velocity(world: &World<'_>, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

/// The mass of all dynamic bodies, in kg.
fn total_mass(world: &World<'_>) -> f32 {
    rig::dynamic_bodies(world).map(|body| body.mass()).sum()
}
