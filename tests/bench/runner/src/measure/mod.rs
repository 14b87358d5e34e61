//! Takes the measurements. Programs are built one by one, and then run on all cores.

mod arena;
mod code;
mod scaling;
mod scenes;
mod variants;

use std::thread;

pub(crate) use self::code::CodeSize;
pub(crate) use self::scaling::Growth;
use self::scenes::Contestants;
pub(crate) use self::scenes::{Figures, Performance, Row, Trial};
use crate::program::{Engine, Program};
use crate::reading::Reading;
use crate::scene::Scene;
use crate::scene::scaling::Case;
use crate::{Result, firmware};

/// A measurement, or why there is none.
pub(crate) type Outcome<T> = std::result::Result<T, String>;

/// What to measure.
#[derive(Default)]
pub struct Plan {
    pub engines: Vec<Engine>,
    pub scenes: Vec<Scene>,
    /// The seed of the engines' table.
    pub seed: u64,
    /// More seeds on which Tumblebox runs the seeded scenes.
    pub other_seeds: Vec<u64>,
    pub scaling: Vec<Case>,
    /// Whether `pile70`, if it is among the scenes, also runs in a short arena.
    pub short_memory: bool,
    pub no_fpu: bool,
    pub code: bool,
    pub firmware: bool,
}

#[derive(Default)]
pub struct Results {
    pub(crate) rows: Vec<Row>,
    /// Tumblebox on the plan's other seeds.
    pub(crate) trials: Vec<Trial>,
    pub(crate) scaling: Vec<Growth>,
    /// `pile70` with half the room that its contacts want.
    pub(crate) short_memory: Option<Outcome<Performance>>,
    /// `tilt` on a processor with no FPU.
    pub(crate) no_fpu: Option<Outcome<Performance>>,
    pub(crate) code: Option<CodeSize>,
    pub(crate) firmware: Vec<Reading>,
    /// The peers that could not be built.
    pub(crate) missing_peers: Vec<Engine>,
    /// If only the firmware failed, the rest is still worth showing.
    pub firmware_error: Option<String>,
}

impl Results {
    pub fn measure(plan: &Plan) -> Result<Self> {
        // The firmware takes longest, so it starts first, on a thread of its own.
        let firmware = plan.firmware.then(|| thread::spawn(firmware::measure));
        let results = Self::under_qemu(plan);
        let firmware = firmware.map(|thread| thread.join().expect("it does not panic"));
        let mut results = results?;
        match firmware.transpose() {
            Ok(readings) => results.firmware = readings.unwrap_or_default(),
            Err(error) => results.firmware_error = Some(error.to_string()),
        }
        Ok(results)
    }

    fn under_qemu(plan: &Plan) -> Result<Self> {
        let contestants = Contestants::build(plan)?;
        let code_programs = plan.code.then(code::Programs::build).transpose()?;
        let scaler = (!plan.scaling.is_empty())
            .then(Program::for_games)
            .transpose()?;
        let no_fpu = plan.no_fpu.then(Program::without_fpu).transpose()?;

        let (mut results, mut code) = (Self::default(), None);
        rayon::scope_fifo(|jobs| {
            jobs.spawn_fifo(|_| code = code_programs.map(|programs| programs.measure()));
            jobs.spawn_fifo(|_| results.no_fpu = no_fpu.map(|it| variants::tilt(&it, plan.seed)));
            jobs.spawn_fifo(|_| {
                results.scaling =
                    scaler.map_or(Vec::new(), |it| scaling::measure(&it, &plan.scaling))
            });
            jobs.spawn_fifo(|_| results.rows = contestants.rows(plan));
            jobs.spawn_fifo(|_| results.trials = contestants.trials(plan));
        });
        results.code = code.transpose()?;
        results.missing_peers = contestants.missing_peers();
        if plan.short_memory {
            let arena = results
                .get("pile70", Engine::Tumblebox)
                .and_then(|pile| pile.arena);
            let runnable = contestants.tumblebox().zip(arena);
            results.short_memory =
                runnable.map(|(program, arena)| variants::cramped_pile(program, arena));
        }
        Ok(results)
    }

    pub(crate) fn get(&self, scene: &str, engine: Engine) -> Option<Figures> {
        self.row(scene, engine)?.outcome.as_ref().ok().copied()
    }

    pub(crate) fn run(&self, scene: &str, engine: Engine) -> Option<Performance> {
        Some(self.get(scene, engine)?.run)
    }

    pub(crate) fn row(&self, scene: &str, engine: Engine) -> Option<&Row> {
        self.rows
            .iter()
            .find(|row| row.scene.name == scene && row.engine == engine)
    }

    /// Every run of a scene by Tumblebox, on all seeds.
    pub(crate) fn our_trials(&self) -> impl Iterator<Item = Trial> {
        let ours = self
            .rows
            .iter()
            .filter(|row| row.engine == Engine::Tumblebox);
        ours.map(Row::trial).chain(self.trials.iter().cloned())
    }
}
