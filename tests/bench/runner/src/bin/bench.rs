//! The program behind `scripts/bench`.

use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::thread;

use bench_runner::measure::{self, Results};
use bench_runner::program::Engine;
use bench_runner::scene::{DEFAULT_SEED, SCENES, Scene};
use bench_runner::{Result, exit_code, firmware, page, table, targets};
use lexopt::prelude::*;

const HELP: &str = "\
Usage: scripts/bench [--csv] [--engine NAME]... [--scene NAME]... [--code] [--firmware]
       scripts/bench --page

Counts instructions per 1/60 s on QEMU's Cortex-M33. With no choice made, measures everything.

  --csv          print the engines' table as CSV, in instructions, bytes and metres
  --engine NAME  tumblebox, box2d, rapier, chipmunk or chipmunk-8x2
  --scene NAME   pile20, pile70, pile70-precise, pile700, pyramid, balls, bridge, asleep,
                 tilt, marbles, drum, gas, flip, shot, level or ragdolls
  --seed N       the seed of the heap's sizes and angles (default 1)
  --code         also size the boxes-only program and the inner loops
  --firmware     also measure the firmware on the emulated board
  --page         measure everything, and update docs/performance.md and its chart";

#[derive(Default)]
struct Options {
    csv: bool,
    code: bool,
    firmware: bool,
    page: bool,
    seed: Option<u64>,
    engines: Vec<Engine>,
    scenes: Vec<Scene>,
}

impl Options {
    fn parse() -> Result<Self> {
        let mut options = Self::default();
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("csv") => options.csv = true,
                Long("code") => options.code = true,
                Long("firmware") => options.firmware = true,
                Long("page") => options.page = true,
                Long("seed") => options.seed = Some(parser.value()?.parse()?),
                Long("engine") => options
                    .engines
                    .push(parser.value()?.parse_with(Engine::parse)?),
                Long("scene") => options
                    .scenes
                    .push(parser.value()?.parse_with(Scene::parse)?),
                Short('h') | Long("help") => {
                    println!("{HELP}");
                    process::exit(0);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        let is_complete = options.engines.is_empty() && options.scenes.is_empty() && !options.csv;
        if options.page && !is_complete {
            return Err(
                lexopt::Error::from("--page measures everything, so it stands alone").into(),
            );
        }
        options.code |= is_complete;
        options.firmware |= is_complete;
        if options.engines.is_empty() {
            options.engines = Engine::ALL.into();
        }
        if options.scenes.is_empty() {
            options.scenes = SCENES.into();
        }
        Ok(options)
    }
}

fn main() -> ExitCode {
    exit_code(Options::parse().and_then(run))
}

fn run(options: Options) -> Result<()> {
    // The firmware takes longest, so it gets a thread of its own.
    let firmware = options.firmware.then(|| thread::spawn(firmware::measure));
    let rows = measure::rows(
        &options.engines,
        &options.scenes,
        options.seed.unwrap_or(DEFAULT_SEED),
    );
    let code = options.code.then(measure::code_size).transpose();
    let firmware = firmware.map(|thread| thread.join().expect("it does not panic"));

    let mut results = Results {
        rows: rows?,
        code: code?,
        firmware: Vec::new(),
    };
    // If only the firmware failed, the rest is still worth showing.
    let outcome = firmware
        .transpose()
        .map(|readings| results.firmware.extend(readings.into_iter().flatten()));
    print(&results, options.csv)?;
    outcome?;
    if options.page {
        page::update(&results)
    } else {
        Ok(())
    }
}

fn print(results: &Results, as_csv: bool) -> Result<()> {
    let mut output = io::stdout();
    if as_csv {
        for row in &results.rows {
            if let Err(reason) = &row.outcome {
                eprintln!("{} on {}: {reason}", row.engine.name(), row.scene);
            }
        }
        return Ok(write!(output, "{}", table::csv(results))?);
    }
    writeln!(
        output,
        "Instructions per 1/60 s on QEMU's Cortex-M33; they are not cycles.\n"
    )?;
    write!(output, "{}", table::engines(results))?;
    if let Some(targets) = targets::judge(results) {
        write!(output, "\n{targets}")?;
    }
    Ok(())
}
