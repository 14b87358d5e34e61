//! Takes the measurements.

use crate::accuracy::Accuracy;
use crate::firmware::Reading;
use crate::profile::Trace;
use crate::program::{self, Engine, Program};
use crate::qemu;
use crate::scene::{DEFAULT_SEED, Scene};
use crate::{Result, output_of};

/// What one engine needs for one scene: instructions per tick, bytes and metres.
#[derive(Clone, Copy)]
pub struct Figures {
    pub mean: u32,
    pub worst: u32,
    pub ram: u32,
    pub stack: u32,
    pub flash: u32,
    pub overlap_deepest: f64,
    pub overlap_final: f64,
    /// The widest gap of any joint in any tick, if there are joints.
    pub joint_gap: Option<f64>,
    /// The part of `ram` that is Tumblebox's arena.
    pub arena: u32,
}

pub struct Row {
    pub scene: &'static str,
    pub engine: Engine,
    /// The figures, or why there are none.
    pub outcome: std::result::Result<Figures, String>,
}

/// Bytes of Tumblebox's code.
pub struct CodeSize {
    /// What it adds to a program with only boxes, with every optional feature off.
    pub boxes_only: u32,
    /// The fewest that account for 99 % of the instructions of `pile70`.
    pub inner_loops: u32,
    /// All that its steps ever run.
    pub whole_step: u32,
}

pub struct Results {
    pub rows: Vec<Row>,
    pub code: Option<CodeSize>,
    pub firmware: Vec<Reading>,
}

impl Results {
    pub fn get(&self, scene: &str, engine: Engine) -> Option<Figures> {
        self.row(scene, engine)?.outcome.as_ref().ok().copied()
    }

    pub fn failure(&self, scene: &str, engine: Engine) -> Option<&str> {
        Some(self.row(scene, engine)?.outcome.as_ref().err()?)
    }

    fn row(&self, scene: &str, engine: Engine) -> Option<&Row> {
        self.rows
            .iter()
            .find(|row| row.scene == scene && row.engine == engine)
    }
}

/// Runs each engine on each scene. A peer that cannot be built gets rows that say so.
pub fn rows(engines: &[Engine], scenes: &[Scene], seed: u64) -> Result<Vec<Row>> {
    let baseline = Program::baseline()?;
    let mut programs = Vec::new();
    for &engine in engines {
        eprintln!("Building {}", engine.name());
        match engine.build() {
            Err(error) if engine == Engine::Tumblebox => return Err(error),
            program => programs.push((engine, program)),
        }
    }

    let mut rows = Vec::new();
    for scene in scenes {
        eprintln!("Running {}", scene.name);
        for (engine, program) in &programs {
            if !engine.runs(scene) {
                continue;
            }
            let outcome = match program {
                Ok(program) => figures(*engine, program, &baseline, scene, seed)
                    .map_err(|error| error.to_string()),
                Err(error) => Err(format!("could not be installed: {error}")),
            };
            rows.push(Row {
                scene: scene.name,
                engine: *engine,
                outcome,
            });
        }
    }
    Ok(rows)
}

fn figures(
    engine: Engine,
    program: &Program,
    baseline: &Program,
    scene: &Scene,
    seed: u64,
) -> Result<Figures> {
    let script = scene.script(seed);
    let run = qemu::run(program, &script)?;
    let accuracy = Accuracy::of(&script, &run.poses)?;
    let arena = if engine == Engine::Tumblebox {
        smallest_arena(scene, seed)?
    } else {
        0
    };
    Ok(Figures {
        mean: run.mean(),
        worst: run.worst(),
        ram: arena + run.summary.memory + program.statics - baseline.statics,
        stack: run.summary.stack,
        flash: program.flash - baseline.flash,
        overlap_deepest: accuracy.deepest_overlap(),
        overlap_final: accuracy.final_overlap(),
        joint_gap: accuracy.widest_gap(),
        arena,
    })
}

/// Searched on the host, where a world has the same bytes and runs a hundred times as fast.
fn smallest_arena(scene: &Scene, seed: u64) -> Result<u32> {
    let mut cargo = program::cargo("run");
    cargo.args([
        "--bin",
        "smallest-arena",
        "--features",
        "tumblebox",
        scene.name,
        &seed.to_string(),
    ]);
    Ok(output_of(&mut cargo)?.trim().parse()?)
}

pub fn code_size() -> Result<CodeSize> {
    eprintln!("Sizing the code");
    let script = Scene::parse("pile70")?.script(DEFAULT_SEED);
    let trace = Trace::record(&Engine::Tumblebox.build()?, &script, 0..usize::MAX)?;
    Ok(CodeSize {
        boxes_only: Program::boxes_only()?.flash - Program::baseline()?.flash,
        inner_loops: trace.hottest_bytes(0.99),
        whole_step: trace.hottest_bytes(1.0),
    })
}
