//! The command line, and what it asks to have measured.

use std::num::NonZeroU16;
use std::process;

use bench_runner::measure::Plan;
use bench_runner::program::Engine;
use bench_runner::scene::scaling::CASES;
use bench_runner::scene::{Choice, DEFAULT_SEED, SCENES};
use lexopt::prelude::*;

const HELP: &str = "\
Usage: scripts/bench [--check] [--csv] [--engine NAME]... [--scene NAME]... [OPTION]...
       scripts/bench --page [--check]

Counts instructions per 1/60 s on QEMU's Cortex-M33. With no choice made, measures everything.
With only --engine tumblebox, measures all that needs no peer and no firmware.

  --check        exit with 1 if a target is missed
  --csv          print the engines' table as CSV, in instructions, bytes and metres
  --engine NAME  tumblebox, box2d, rapier, chipmunk or chipmunk-8x2
  --scene NAME   coming to rest: pile20, pile70, pile70-precise, pile700, pyramid, balls, bridge, asleep
                 busy: tilt, marbles, drum, gas, flip, shot, level, ragdolls
                 scaling: tile-bodies, tile-shapes, sleepers, sleepers-events, row-and-column,
                          impacts, add-body, add-shape, ray, shape-cast
  --seed N       the seed of the heap's sizes, angles and speeds (default 1)
  --seeds COUNT  judge Tumblebox by the worst of that many seeds, counting up from the first
                 (default 5 with --check or with no scene named, but 1 with --seed)
  --scaling      also run every scaling case
  --no-fpu       also run tilt as built for a Cortex-M0+
  --code         also size the boxes-only program and the inner loops
  --firmware     also measure the firmware on the emulated board
  --page         measure everything, and update docs/performance.md and its chart";

/// How many seeds a target must hold for.
const SEEDS: u16 = 5;

#[derive(Default)]
pub struct Options {
    pub check: bool,
    pub csv: bool,
    pub page: bool,
    pub plan: Plan,
    seed: Option<u64>,
    seeds: Option<NonZeroU16>,
    all_scaling: bool,
}

impl Options {
    pub fn parse() -> Result<Self, lexopt::Error> {
        Self::read(lexopt::Parser::from_env())?.with_defaults()
    }

    fn read(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let mut options = Self::default();
        let plan = &mut options.plan;
        while let Some(argument) = parser.next()? {
            match argument {
                Long("check") => options.check = true,
                Long("csv") => options.csv = true,
                Long("page") => options.page = true,
                Long("seed") => options.seed = Some(parser.value()?.parse()?),
                Long("seeds") => options.seeds = Some(parser.value()?.parse()?),
                Long("scaling") => options.all_scaling = true,
                Long("no-fpu") => plan.no_fpu = true,
                Long("code") => plan.code = true,
                Long("firmware") => plan.firmware = true,
                Long("engine") => plan
                    .engines
                    .push(parser.value()?.parse_with(Engine::parse)?),
                Long("scene") => match parser.value()?.parse_with(Choice::parse)? {
                    Choice::Scene(scene) => plan.scenes.push(scene),
                    Choice::Scaling(case) => plan.scaling.push(case),
                },
                Short('h') | Long("help") => {
                    println!("{HELP}");
                    process::exit(0);
                }
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(options)
    }

    fn with_defaults(mut self) -> Result<Self, lexopt::Error> {
        let plan = &mut self.plan;
        let all_engines = plan.engines.is_empty();
        let all_scenes = plan.scenes.is_empty() && plan.scaling.is_empty();
        let has_tumblebox = all_engines || plan.engines.contains(&Engine::Tumblebox);
        let is_reseeded = self.seed.is_some() || self.seeds.is_some();
        if self.page && (!all_engines || !all_scenes || self.csv || is_reseeded) {
            return Err("--page measures everything, so it takes no choices".into());
        }
        if !has_tumblebox && (self.check || self.all_scaling || !plan.scaling.is_empty()) {
            return Err("targets and scaling cases are for --engine tumblebox".into());
        }

        // CSV holds only the engines' table, so it asks for no more unless that is to be checked.
        let is_thorough = self.check || (has_tumblebox && all_scenes && !self.csv);
        let is_complete = is_thorough && all_scenes;
        if all_engines {
            plan.engines = Engine::ALL.into();
        }
        if all_scenes {
            plan.scenes = SCENES.into();
        }
        if self.all_scaling || is_complete {
            plan.scaling = CASES.into();
        }
        plan.short_memory = is_thorough;
        plan.no_fpu |= is_complete;
        plan.code |= is_complete;
        plan.firmware |= is_complete && all_engines;

        let usual_seeds = if is_thorough && self.seed.is_none() {
            SEEDS
        } else {
            1
        };
        let seeds = u64::from(self.seeds.map_or(usual_seeds, NonZeroU16::get));
        plan.seed = self.seed.unwrap_or(DEFAULT_SEED);
        plan.other_seeds = (1..seeds)
            .map(|later| plan.seed.wrapping_add(later))
            .collect();
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(line: &str) -> Result<Plan, lexopt::Error> {
        let parser = lexopt::Parser::from_args(line.split_whitespace());
        Ok(Options::read(parser)?.with_defaults()?.plan)
    }

    #[test]
    fn tumblebox_alone_gets_all_but_the_firmware() -> Result<(), lexopt::Error> {
        let alone = plan("--engine tumblebox")?;
        assert!(alone.code && alone.no_fpu && alone.short_memory && !alone.firmware);
        assert_eq!(alone.scaling.len(), CASES.len());
        assert!(plan("")?.firmware && !plan("--csv")?.code);
        Ok(())
    }

    #[test]
    fn one_scene_runs_one_seed_unless_it_is_checked() -> Result<(), lexopt::Error> {
        assert_eq!(plan("--scene tilt")?.other_seeds, []);
        assert_eq!(plan("--scene tilt --check")?.other_seeds, [2, 3, 4, 5]);
        assert_eq!(plan("--scene tilt --check --seed 7")?.other_seeds, []);
        assert_eq!(plan("--scene tilt --seed 7 --seeds 3")?.other_seeds, [8, 9]);
        Ok(())
    }

    #[test]
    fn choices_that_make_no_sense_are_refused() {
        for line in [
            "--page --seed 2",
            "--check --engine box2d",
            "--seeds 0",
            "--scene tlit",
        ] {
            assert!(plan(line).is_err(), "{line}");
        }
    }
}
