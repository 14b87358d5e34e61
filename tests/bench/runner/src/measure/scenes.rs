//! Runs the engines on the scenes.

use rayon::prelude::*;

use super::arena::{Arena, ArenaSearch};
use super::{Outcome, Plan};
use crate::accuracy::Accuracy;
use crate::program::{Engine, Program};
use crate::scene::Scene;
use crate::script::Script;
use crate::{Result, qemu};

/// What one run shows: instructions per tick, bytes and metres.
#[derive(Clone, Copy)]
pub struct Performance {
    pub mean: u32,
    pub worst: u32,
    pub stack: u32,
    /// See [`Engine::peak_memory`](bench_common::engine::Engine::peak_memory).
    pub memory: u32,
    pub overlap_deepest: f64,
    pub overlap_final: f64,
    /// The widest gap of any joint in any tick, if there are joints.
    pub joint_gap: Option<f64>,
}

impl Performance {
    pub(super) fn of(program: &Program, script: &Script) -> Outcome<Self> {
        let run = qemu::run(program, script).map_err(|error| error.to_string())?;
        let accuracy = Accuracy::of(script, &run.poses).map_err(|error| error.to_string())?;
        Ok(Self {
            mean: run.mean(),
            worst: run.worst(),
            stack: run.summary.stack,
            memory: run.summary.memory,
            overlap_deepest: accuracy.deepest_overlap(),
            overlap_final: accuracy.final_overlap(),
            joint_gap: accuracy.widest_gap(),
        })
    }
}

/// All that one engine needs for one scene. Sizes are in bytes.
#[derive(Clone, Copy)]
pub struct Figures {
    pub run: Performance,
    pub ram: u32,
    pub flash: u32,
    /// Tumblebox's, which is part of `ram`.
    pub arena: Option<Arena>,
}

/// A line of the engines' table.
pub struct Row {
    pub scene: Scene,
    pub seed: u64,
    pub engine: Engine,
    pub outcome: Outcome<Figures>,
}

impl Row {
    pub(super) fn trial(&self) -> Trial {
        Trial {
            scene: self.scene,
            seed: self.seed,
            outcome: self.outcome.clone().map(|figures| figures.run),
        }
    }
}

/// One run of a scene by Tumblebox.
#[derive(Clone)]
pub struct Trial {
    pub scene: Scene,
    pub seed: u64,
    pub outcome: Outcome<Performance>,
}

/// The programs of the engines that have a scene to run.
pub(super) struct Contestants {
    programs: Vec<(Engine, Outcome<Program>)>,
    baseline: Program,
    arena_search: Option<ArenaSearch>,
}

impl Contestants {
    /// A peer that cannot be built is no error: its rows say so.
    pub fn build(plan: &Plan) -> Result<Self> {
        let (mut programs, mut arena_search) = (Vec::new(), None);
        for &engine in &plan.engines {
            if !plan.scenes.iter().any(|scene| engine.runs(scene)) {
                continue;
            }
            let program = if engine == Engine::Tumblebox {
                arena_search = Some(ArenaSearch::build()?);
                Ok(engine.build()?)
            } else {
                engine
                    .build()
                    .map_err(|error| format!("could not be installed: {error}"))
            };
            programs.push((engine, program));
        }
        Ok(Self {
            programs,
            baseline: Program::baseline()?,
            arena_search,
        })
    }

    pub fn tumblebox(&self) -> Option<&Program> {
        let ours = self
            .programs
            .iter()
            .find(|(engine, _)| *engine == Engine::Tumblebox);
        ours?.1.as_ref().ok()
    }

    pub fn missing_peers(&self) -> Vec<Engine> {
        let missing = self.programs.iter().filter(|(_, program)| program.is_err());
        missing.map(|(engine, _)| *engine).collect()
    }

    pub fn rows(&self, plan: &Plan) -> Vec<Row> {
        let rows_of = |&scene: &Scene| {
            eprintln!("Running {}", scene.name);
            let runners = self
                .programs
                .par_iter()
                .filter(move |(engine, _)| engine.runs(&scene));
            runners.map(move |(engine, program)| Row {
                scene,
                seed: plan.seed,
                engine: *engine,
                outcome: self.figures(*engine, program, scene, plan.seed),
            })
        };
        plan.scenes.par_iter().flat_map(rows_of).collect()
    }

    /// Tumblebox on the seeded scenes, with the plan's other seeds.
    pub fn trials(&self, plan: &Plan) -> Vec<Trial> {
        let Some(program) = self.tumblebox() else {
            return Vec::new();
        };
        let trials_of = |&scene: &Scene| {
            plan.other_seeds.par_iter().map(move |&seed| Trial {
                scene,
                seed,
                outcome: Performance::of(program, &scene.script(seed)),
            })
        };
        let seeded = plan.scenes.par_iter().filter(|scene| scene.is_seeded());
        seeded.flat_map(trials_of).collect()
    }

    fn figures(
        &self,
        engine: Engine,
        program: &Outcome<Program>,
        scene: Scene,
        seed: u64,
    ) -> Outcome<Figures> {
        let program = program.as_ref()?;
        let run = Performance::of(program, &scene.script(seed))?;
        let search = self
            .arena_search
            .as_ref()
            .filter(|_| engine == Engine::Tumblebox);
        let arena = search.map(|search| search.run(scene, seed)).transpose();
        let arena = arena.map_err(|error| error.to_string())?;
        let statics = program.statics - self.baseline.statics;
        Ok(Figures {
            run,
            ram: statics + run.memory + arena.map_or(0, |arena| arena.smallest),
            flash: program.flash - self.baseline.flash,
            arena,
        })
    }
}
