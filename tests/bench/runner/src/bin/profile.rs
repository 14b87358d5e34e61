//! The program behind `scripts/profile`.

use std::io::{self, Write};
use std::ops::Range;
use std::process::{self, ExitCode};

use bench_common::record::{Activity, Count};
use bench_runner::accuracy::Accuracy;
use bench_runner::profile::{Profile, Trace};
use bench_runner::program::{Engine, Program};
use bench_runner::scene::scaling::SIZES;
use bench_runner::scene::{Choice, DEFAULT_SEED};
use bench_runner::script::Script;
use bench_runner::{Result, exit_code, qemu, table};
use lexopt::prelude::*;

const HELP: &str = "\
Usage: scripts/profile SCENE [--ticks FROM..TO] [--least PERCENT] [--lines] [--asm NAME]...
       scripts/profile SCENE [--ticks FROM..TO] --per-tick

Shows where a benchmark scene's instructions go: by function, with inlined functions indented.
A function's count leaves out the calls it makes. `entries` is how often its first instruction ran.
SCENE may be a scaling case; where that counts additions or casts, each one is a tick here.

  --seed N          the seed of the heap's sizes and angles (default 1)
  --size N          for a scaling case, its size (default 1000)
  --ticks FROM..TO  only these of the counted ticks
  --least PERCENT   hide anything smaller (default 0.5)
  --lines           also by source line
  --asm NAME        also each instruction of the functions whose names contain NAME
  --per-tick        instead, each tick's instructions, overlap and step report
  --engine NAME     profile a peer";

struct Options {
    script: Script,
    is_scaling: bool,
    engine: Engine,
    ticks: Range<usize>,
    least: f64,
    lines: bool,
    disassembled: Vec<String>,
    per_tick: bool,
}

impl Options {
    fn parse() -> std::result::Result<Self, lexopt::Error> {
        let (mut scene, mut engine, mut ticks) = (None, Engine::Tumblebox, None);
        let (mut seed, mut size) = (DEFAULT_SEED, SIZES[1]);
        let (mut least, mut lines, mut disassembled, mut per_tick) =
            (0.5, false, Vec::new(), false);
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Value(name) if scene.is_none() => scene = Some(name.parse_with(Choice::parse)?),
                Long("engine") => engine = parser.value()?.parse_with(Engine::parse)?,
                Long("ticks") => ticks = Some(parser.value()?.parse_with(parse_ticks)?),
                Long("size") => size = parser.value()?.parse_with(parse_size)?,
                Long("seed") => seed = parser.value()?.parse()?,
                Long("least") => least = parser.value()?.parse()?,
                Long("lines") => lines = true,
                Long("asm") => disassembled.push(parser.value()?.string()?),
                Long("per-tick") => per_tick = true,
                Short('h') | Long("help") => {
                    println!("{HELP}");
                    process::exit(0);
                }
                _ => return Err(argument.unexpected()),
            }
        }
        let scene = scene.ok_or("name a scene, such as pile70")?;
        let script = match scene {
            Choice::Scene(scene) => scene.script(seed),
            Choice::Scaling(case) => case.script(size),
        };
        let counted = script.counted().len();
        let ticks = ticks.unwrap_or(0..counted);
        if ticks.end > counted {
            return Err(format!("give a range of ticks within 0..{counted}").into());
        }
        Ok(Self {
            script,
            is_scaling: matches!(scene, Choice::Scaling(_)),
            engine,
            ticks,
            least,
            lines,
            disassembled,
            per_tick,
        })
    }
}

fn parse_size(text: &str) -> std::result::Result<usize, String> {
    let (size, most) = (text.parse().ok(), SIZES[1]);
    size.filter(|size| (1..=most).contains(size))
        .ok_or_else(|| format!("give a size from 1 to {most}"))
}

fn parse_ticks(text: &str) -> std::result::Result<Range<usize>, &'static str> {
    text.split_once("..")
        .and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?))
        .filter(|ticks| !ticks.is_empty())
        .ok_or("give a range of ticks, such as 40..60")
}

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<()> {
    let options = Options::parse()?;
    let program = match options.engine {
        Engine::Tumblebox if options.is_scaling => Program::for_games()?,
        engine => engine.build()?,
    };
    let text = if options.per_tick {
        per_tick(&program, &options)?
    } else {
        profile(&program, &options)?
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn profile(program: &Program, options: &Options) -> Result<String> {
    let profile = Profile::new(
        program,
        Trace::record(program, &options.script, options.ticks.clone())?,
    )?;
    let mut parts = vec![profile.summary(), profile.functions(options.least)];
    parts.extend(options.lines.then(|| profile.lines(options.least)));
    parts.extend(
        options
            .disassembled
            .iter()
            .map(|name| profile.disassembly(name)),
    );
    Ok(parts.join("\n"))
}

fn per_tick(program: &Program, options: &Options) -> Result<String> {
    let run = qemu::run(program, &options.script)?;
    if run.poses.len() < run.counts.len() {
        return Err("this case counts more than ticks, so --per-tick does not apply".into());
    }
    let accuracy = Accuracy::of(&options.script, &run.poses)?;
    let row = |tick: usize| {
        let Count {
            instructions,
            activity,
        } = run.counts[tick];
        let Activity {
            awake,
            contacts,
            impacts,
            uncached,
        } = activity;
        let overlap = table::millimetres(accuracy.overlaps[tick]);
        let cells: [&dyn ToString; 7] = [
            &tick,
            &instructions,
            &overlap,
            &awake,
            &contacts,
            &impacts,
            &uncached,
        ];
        cells.map(ToString::to_string)
    };
    let header = [
        "tick",
        "instructions",
        "overlap, mm",
        "awake",
        "contacts",
        "impacts",
        "uncached",
    ];
    Ok(table::markdown(
        header,
        0,
        &options.ticks.clone().map(row).collect::<Vec<_>>(),
    ))
}
