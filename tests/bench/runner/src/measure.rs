//! Takes the measurements.

use bench_common::scene::Scene;

use crate::firmware::Reading;
use crate::profile::Trace;
use crate::program::{self, Engine, Program};
use crate::qemu::{self, Run};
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
pub fn rows(engines: &[Engine], scenes: &[Scene]) -> Result<Vec<Row>> {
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
            if scene.precise && *engine != Engine::Tumblebox {
                continue;
            }
            let outcome = match program {
                Ok(program) => {
                    figures(*engine, program, &baseline, scene).map_err(|error| error.to_string())
                }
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
) -> Result<Figures> {
    let Run {
        ticks,
        overlaps,
        summary,
    } = qemu::run(program, scene)?;
    let counts = ticks.iter().map(|tick| tick.instructions);
    let arena = if engine == Engine::Tumblebox {
        smallest_arena(scene)?
    } else {
        0
    };
    Ok(Figures {
        mean: (counts.clone().map(u64::from).sum::<u64>() / ticks.len() as u64) as u32,
        worst: counts.max().unwrap_or(0),
        ram: arena + summary.memory + program.statics - baseline.statics,
        stack: summary.stack,
        flash: program.flash - baseline.flash,
        overlap_deepest: overlaps.iter().copied().fold(0.0, f64::max),
        overlap_final: overlaps.last().copied().unwrap_or(0.0),
        arena,
    })
}

/// Searched on the host, where a world has the same bytes and runs a hundred times as fast.
fn smallest_arena(scene: &Scene) -> Result<u32> {
    let mut cargo = program::cargo("run");
    cargo.args([
        "--bin",
        "smallest-arena",
        "--features",
        "tumblebox",
        scene.name,
    ]);
    Ok(output_of(&mut cargo)?.trim().parse()?)
}

pub fn code_size() -> Result<CodeSize> {
    eprintln!("Sizing the code");
    let scene = crate::parse_scene("pile70")?;
    let trace = Trace::record(&Engine::Tumblebox.build()?, &scene, 0..usize::MAX)?;
    Ok(CodeSize {
        boxes_only: Program::boxes_only()?.flash - Program::baseline()?.flash,
        inner_loops: trace.hottest_bytes(0.99),
        whole_step: trace.hottest_bytes(1.0),
    })
}
