//! Every scene, described once for all engines.

mod busy;
mod games;
mod parts;
mod ragdoll;
pub mod scaling;
mod settling;

use fastrand::Rng;

use self::scaling::{CASES, Case};
use crate::script::Script;

pub const DEFAULT_SEED: u64 = 1;

/// One case of the benchmark.
#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    /// Whether things keep moving in it, or come to rest.
    pub is_busy: bool,
    /// Whether the peers run it too.
    pub has_peers: bool,
    author: Author,
}

#[derive(Clone, Copy)]
enum Author {
    Plain(fn() -> Script),
    Seeded(fn(&mut Rng) -> Script),
}

/// All scenes, in the order of the table.
pub const SCENES: [Scene; 16] = [
    Scene::settling("pile20", settling::pile20),
    Scene::settling("pile70", settling::pile70),
    Scene {
        has_peers: false,
        ..Scene::settling("pile70-precise", settling::pile70_precise)
    },
    Scene::settling("pile700", settling::pile700),
    Scene::settling("pyramid", settling::pyramid),
    Scene::settling("balls", settling::balls),
    Scene::settling("bridge", settling::bridge),
    Scene::settling("asleep", settling::asleep),
    Scene::busy("tilt", Author::Seeded(busy::tilt)),
    Scene::busy("marbles", Author::Seeded(busy::marbles)),
    Scene::busy("drum", Author::Seeded(busy::drum)),
    Scene::busy("gas", Author::Seeded(busy::gas)),
    Scene::busy("flip", Author::Seeded(busy::flip)),
    Scene::busy("shot", Author::Seeded(busy::shot)),
    Scene::busy("level", Author::Plain(busy::level)),
    Scene::busy("ragdolls", Author::Plain(busy::ragdolls)),
];

impl Scene {
    const fn settling(name: &'static str, author: fn() -> Script) -> Self {
        Self {
            is_busy: false,
            ..Self::busy(name, Author::Plain(author))
        }
    }

    const fn busy(name: &'static str, author: Author) -> Self {
        Self {
            name,
            is_busy: true,
            has_peers: true,
            author,
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let found = SCENES.into_iter().find(|scene| scene.name == name);
        found.ok_or_else(|| {
            format!(
                "the scenes are {}",
                SCENES.map(|scene| scene.name).join(", ")
            )
        })
    }

    pub fn is_seeded(&self) -> bool {
        matches!(self.author, Author::Seeded(_))
    }

    pub fn script(&self, seed: u64) -> Script {
        match self.author {
            Author::Plain(write) => write(),
            Author::Seeded(write) => write(&mut Rng::with_seed(seed)),
        }
    }
}

/// What a command line may name as a scene.
#[derive(Clone, Copy)]
pub enum Choice {
    Scene(Scene),
    Scaling(Case),
}

impl Choice {
    pub fn parse(name: &str) -> Result<Self, String> {
        if let Some(case) = CASES.into_iter().find(|case| case.name == name) {
            return Ok(Self::Scaling(case));
        }
        Scene::named(name).map(Self::Scene).map_err(|scenes| {
            let cases = CASES.map(|case| case.name).join(", ");
            format!("{scenes}; the scaling cases are {cases}")
        })
    }
}
