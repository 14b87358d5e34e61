//! The program behind `scripts/bench`.

use std::io::{self, Write};
use std::process::{self, ExitCode};

use bench_common::scene::{SCENES, Scene};
use bench_runner::measure::{self, Results};
use bench_runner::program::Engine;
use bench_runner::{Result, exit_code, parse_scene, table, targets};
use lexopt::prelude::*;

const HELP: &str = "\
Usage: scripts/bench [--csv] [--engine NAME]... [--scene NAME]... [--code]

Counts instructions per 1/60 s on QEMU's Cortex-M33. With no choice made, measures everything.

  --csv          print the engines' table as CSV, in instructions, bytes and metres
  --engine NAME  tumblebox, box2d, rapier or chipmunk
  --scene NAME   pile20, pile70, pile70-precise, pile700, pyramid, balls, bridge or asleep
  --code         also size the boxes-only program and the inner loops";

#[derive(Default)]
struct Options {
    csv: bool,
    code: bool,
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
                Long("engine") => options
                    .engines
                    .push(parser.value()?.parse_with(Engine::parse)?),
                Long("scene") => options
                    .scenes
                    .push(parser.value()?.parse_with(parse_scene)?),
                Short('h') | Long("help") => {
                    println!("{HELP}");
                    process::exit(0);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        options.code |= options.engines.is_empty() && options.scenes.is_empty() && !options.csv;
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
    let results = Results {
        rows: measure::rows(&options.engines, &options.scenes)?,
        code: options.code.then(measure::code_size).transpose()?,
    };
    let mut output = io::stdout();
    if options.csv {
        for row in &results.rows {
            if let Err(reason) = &row.outcome {
                eprintln!("{} on {}: {reason}", row.engine.name(), row.scene);
            }
        }
        return Ok(write!(output, "{}", table::csv(&results))?);
    }
    writeln!(
        output,
        "Instructions per 1/60 s on QEMU's Cortex-M33; they are not cycles.\n"
    )?;
    write!(output, "{}", table::engines(&results))?;
    if let Some(targets) = targets::judge(&results) {
        write!(output, "\n{targets}")?;
    }
    Ok(())
}
