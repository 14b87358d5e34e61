//! The project's targets for speed and size, set against what was measured.

mod peers;

use crate::measure::{CodeSize, Performance, Results, Trial};
use crate::program::Engine;
use crate::reading::Reading;
use crate::scene::scaling::SIZES;
use crate::table;

/// What a scene may cost on any seed: mean and worst tick in thousands of instructions, and the
/// deepest overlap in millimetres.
const BUDGETS: [(&str, [f64; 3]); 8] = [
    ("tilt", [320.0, 600.0, 15.0]),
    ("marbles", [280.0, 500.0, 15.0]),
    ("drum", [360.0, 600.0, 15.0]),
    ("gas", [120.0, 200.0, 5.0]),
    ("flip", [280.0, 1000.0, 25.0]),
    ("shot", [240.0, 900.0, 15.0]),
    ("level", [12.0, 25.0, 5.0]),
    ("pile70", [220.0, 450.0, 15.0]),
];

/// Scenes with a limit on the mean alone, in thousands of instructions. The bridge may cost no
/// more than it did in the first release.
const MEANS: [(&str, f64); 3] = [
    ("pile70-precise", 2000.0),
    ("bridge", 159.22),
    ("asleep", 5.0),
];

/// Scaling cases with a limit on the mean tick, and on the worst if they have one, in thousands of
/// instructions.
const CASE_BUDGETS: [(&str, f64, Option<f64>); 2] =
    [("tile-map", 12.0, Some(25.0)), ("character", 15.0, None)];

/// How much dearer a scaling case's unit may be at 1,000 than at 100. This is the ratio of their
/// logarithms: a tree, a heap or a sort passes, and a walk over everything does not.
const GROWTH: f64 = 1.5;

/// Every target that some results can judge, and the figures that are only reported.
pub struct Verdict(Vec<Reading>);

impl Verdict {
    pub fn of(results: &Results) -> Self {
        let trials: Vec<_> = results.our_trials().collect();
        let sections = [
            budgets(&trials),
            pile(results),
            means(results),
            peers::judge(results),
            scaling(results),
            case_budgets(results),
            without_fpu(results),
            stack(&trials).into_iter().collect(),
            results.code.iter().flat_map(code).collect(),
            results.firmware.clone(),
            failures(results, &trials),
        ];
        Self(sections.concat())
    }

    /// Empty if there is nothing to judge.
    pub fn table(&self) -> String {
        let rows: Vec<_> = self.0.iter().map(Reading::cells).collect();
        table::markdown(["measure", "measured", "target", "result"], 1, &rows)
    }

    /// Fails with a list of the targets that are missed, if there are any.
    pub fn check(&self) -> Result<(), String> {
        let missed = self
            .0
            .iter()
            .filter(|reading| reading.is_met() == Some(false));
        let lines: Vec<_> = missed
            .map(Reading::cells)
            .map(|[name, measured, target, _]| format!("  {name}: {measured} (target: {target})"))
            .collect();
        match lines.is_empty() {
            true => Ok(()),
            false => Err(format!("targets missed:\n{}", lines.join("\n"))),
        }
    }
}

/// Names a trial in a way that says how to run it again.
fn label(trial: &Trial) -> String {
    match trial.scene.is_seeded() {
        true => format!("{}, seed {}", trial.scene.name, trial.seed),
        false => trial.scene.name.into(),
    }
}

/// The label and the run of the trial that has the largest `figure`.
fn worst_of<'t>(
    trials: impl IntoIterator<Item = &'t Trial>,
    figure: fn(&Performance) -> f64,
) -> Option<(String, Performance)> {
    let runs = trials
        .into_iter()
        .filter_map(|trial| Some((label(trial), *trial.outcome.as_ref().ok()?)));
    runs.max_by(|(_, a), (_, b)| figure(a).total_cmp(&figure(b)))
}

fn budgets(trials: &[Trial]) -> Vec<Reading> {
    let judge = |(scene, [mean, worst, overlap]): (&str, [f64; 3])| {
        let by = |figure| {
            worst_of(
                trials.iter().filter(|trial| trial.scene.name == scene),
                figure,
            )
        };
        let dearest = by(|run| run.mean.into())?;
        let roughest = by(|run| run.worst.into())?;
        let deepest = by(|run| run.overlap_deepest)?;
        Some([
            Reading::thousands(dearest.0 + ", mean", dearest.1.mean).at_most(mean),
            Reading::thousands(roughest.0 + ", worst tick", roughest.1.worst).at_most(worst),
            Reading::millimetres(deepest.0 + ", deepest overlap", deepest.1.overlap_deepest)
                .at_most(overlap),
        ])
    };
    BUDGETS.into_iter().filter_map(judge).flatten().collect()
}

/// What `pile70` must do beyond its budget, and what is measured against it.
fn pile(results: &Results) -> Vec<Reading> {
    let Some(pile) = results.get("pile70", Engine::Tumblebox) else {
        return Vec::new();
    };
    let mut readings =
        vec![Reading::millimetres("pile70, final overlap", pile.run.overlap_final).at_most(2.0)];
    if let Some(arena) = pile.arena {
        readings.push(Reading::bytes("pile70, smallest arena", arena.smallest).at_most(32_000.0));
    }
    if let Some(outcome) = &results.short_memory {
        let name = "pile70, cost with half the room for contacts";
        readings.push(match outcome {
            Ok(cramped) => Reading::ratio(name, cramped.mean, pile.run.mean).at_most(3.0),
            Err(reason) => Reading::failure(name, reason),
        });
    }
    if let Some(large) = results.get("pile700", Engine::Tumblebox) {
        readings.extend([
            Reading::ratio(
                "pile700, instructions against pile70",
                large.run.mean,
                pile.run.mean,
            )
            .at_most(11.0),
            Reading::ratio("pile700, memory against pile70", large.ram, pile.ram).at_most(11.0),
        ]);
    }
    readings
}

fn means(results: &Results) -> Vec<Reading> {
    let judge = |(scene, limit)| {
        let mean = results.run(scene, Engine::Tumblebox)?.mean;
        Some(Reading::thousands(format!("{scene}, mean"), mean).at_most(limit))
    };
    MEANS.into_iter().filter_map(judge).collect()
}

fn scaling(results: &Results) -> Vec<Reading> {
    let [few, many] = SIZES;
    let readings = results.scaling.iter().map(|growth| {
        let name = format!("{}, {many} against {few}", growth.case.name);
        match &growth.costs {
            Ok([small, large]) => Reading::ratio(name, *large, *small).at_most(GROWTH),
            Err(reason) => Reading::failure(name, reason),
        }
    });
    readings.collect()
}

fn case_budgets(results: &Results) -> Vec<Reading> {
    let judge = |(name, mean, worst): (&str, f64, Option<f64>)| {
        let growth = results
            .scaling
            .iter()
            .find(|growth| growth.case.name == name)?;
        let [small, large] = growth.costs.clone().ok()?;
        let roughest = Reading::thousands(format!("{name}, worst tick"), growth.worst);
        Some([
            Reading::thousands(format!("{name}, mean"), small.max(large) as u32).at_most(mean),
            worst.into_iter().fold(roughest, Reading::at_most),
        ])
    };
    CASE_BUDGETS
        .into_iter()
        .filter_map(judge)
        .flatten()
        .collect()
}

fn without_fpu(results: &Results) -> Vec<Reading> {
    match &results.no_fpu {
        Some(Ok(run)) => vec![
            Reading::thousands("tilt without an FPU, mean", run.mean),
            Reading::thousands("tilt without an FPU, worst tick", run.worst),
        ],
        Some(Err(reason)) => vec![Reading::failure("tilt without an FPU", reason)],
        None => Vec::new(),
    }
}

fn stack(trials: &[Trial]) -> Option<Reading> {
    let (label, run) = worst_of(trials, |run| run.stack.into())?;
    Some(Reading::bytes(format!("stack in a step (deepest: {label})"), run.stack).at_most(2_000.0))
}

fn code(size: &CodeSize) -> [Reading; 2] {
    let whole = table::thousands(size.whole_step);
    let loops = format!("inner loops (99 % of pile70; all of it: {whole} kB)");
    [
        Reading::bytes("flash, boxes only", size.boxes_only).at_most(50_000.0),
        Reading::bytes(loops, size.inner_loops).at_most(16_000.0),
    ]
}

/// A missing figure would otherwise take its targets with it, unnoticed.
fn failures(results: &Results, trials: &[Trial]) -> Vec<Reading> {
    let ours = trials.iter().filter_map(|trial| {
        Some(Reading::failure(
            label(trial),
            trial.outcome.as_ref().err()?,
        ))
    });
    let peers = results.missing_peers.iter();
    ours.chain(peers.map(|peer| Reading::failure(peer.name(), "could not be installed")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    fn tilt(seed: u64, mean: u32) -> Trial {
        let run = Performance {
            mean,
            worst: mean,
            stack: 0,
            memory: 0,
            overlap_deepest: 0.0,
            overlap_final: 0.0,
            joint_gap: None,
        };
        let scene = Scene::named("tilt").expect("it is a scene");
        Trial {
            scene,
            seed,
            outcome: Ok(run),
        }
    }

    fn check(trials: &[Trial]) -> Result<(), String> {
        Verdict::of(&Results {
            trials: trials.into(),
            ..Results::default()
        })
        .check()
    }

    #[test]
    fn one_bad_seed_misses_the_target_and_is_named() {
        let (good, dear) = (tilt(1, 1_000), tilt(2, 500_000));
        let lost = Trial {
            outcome: Err("lost a body".into()),
            ..tilt(3, 0)
        };
        assert_eq!(check(std::slice::from_ref(&good)), Ok(()));
        assert!(check(&[dear, good.clone()]).is_err_and(|it| it.contains("seed 2, mean")));
        assert!(check(&[good, lost]).is_err_and(|it| it.contains("seed 3: lost a body")));
    }

    #[test]
    fn every_target_names_a_scene() {
        let limited = BUDGETS
            .map(|it| it.0)
            .into_iter()
            .chain(MEANS.map(|it| it.0));
        for name in limited.chain(peers::COMPARED) {
            assert!(Scene::named(name).is_ok(), "{name}");
        }
    }
}
