//! The project's targets for speed and size, set against what was measured.

use crate::firmware::{Limit, Reading};
use crate::measure::{Figures, Results};
use crate::program::Engine;
use crate::table;

/// Scenes whose target is to beat the peers.
const COMPARED: [&str; 6] = ["pile20", "pile700", "pyramid", "balls", "bridge", "asleep"];

#[derive(Default)]
struct Targets(Vec<[String; 4]>);

impl Targets {
    fn add(&mut self, name: &str, measured: String, target: String, met: bool) {
        self.0.push([
            name.into(),
            measured,
            target,
            if met { "met" } else { "MISSED" }.into(),
        ]);
    }

    fn at_most(&mut self, name: &str, value: f64, limit: f64, unit: &str) {
        let limit_text = format!("at most {} {unit}", (limit * 10.0).round() / 10.0);
        self.add(
            name,
            format!("{value:.1} {unit}"),
            limit_text,
            value <= limit,
        );
    }

    fn at_least(&mut self, name: &str, value: f64, limit: f64, unit: &str) {
        self.add(
            name,
            format!("{value:.2} {unit}"),
            format!("at least {limit} {unit}"),
            value >= limit,
        );
    }

    fn thousands(&mut self, name: &str, count: u32, limit: f64) {
        self.at_most(name, f64::from(count) / 1000.0, limit, "k");
    }

    fn bytes(&mut self, name: &str, count: u32, limit: u32) {
        self.add(
            name,
            format!("{count} B"),
            format!("at most {limit} B"),
            count <= limit,
        );
    }

    fn overlaps(&mut self, scene: &str, ours: Figures, [deepest, last]: [f64; 2]) {
        self.at_most(
            &format!("{scene}, deepest overlap"),
            ours.overlap_deepest * 1e3,
            deepest * 1e3,
            "mm",
        );
        self.at_most(
            &format!("{scene}, final overlap"),
            ours.overlap_final * 1e3,
            last * 1e3,
            "mm",
        );
    }

    fn firmware(
        &mut self,
        Reading {
            name,
            value,
            unit,
            limit,
        }: &Reading,
    ) {
        let (name, measured) = (format!("firmware, {name}"), format!("{value} {unit}"));
        match *limit {
            Some(Limit::AtMost(most)) => self.add(
                &name,
                measured,
                format!("at most {most} {unit}"),
                *value <= most,
            ),
            Some(Limit::AtLeast(least)) => self.add(
                &name,
                measured,
                format!("at least {least} {unit}"),
                *value >= least,
            ),
            None => self.0.push([name, measured, String::new(), String::new()]),
        }
    }

    fn against_peers(&mut self, results: &Results, scene: &str, ours: Figures) {
        let peers = Engine::ALL[1..]
            .iter()
            .filter_map(|&peer| results.get(scene, peer));
        if let Some(best) = peers.map(|peer| peer.mean).min() {
            self.at_least(
                &format!("{scene}, speed against the best peer"),
                ratio(best, ours.mean),
                1.0,
                "×",
            );
        }
        if let Some(box2d) = results.get(scene, Engine::Box2d) {
            self.at_least(
                &format!("{scene}, speed against Box2D"),
                ratio(box2d.mean, ours.mean),
                2.5,
                "×",
            );
            self.overlaps(scene, ours, [box2d.overlap_deepest, box2d.overlap_final]);
        }
    }
}

fn ratio(count: u32, to: u32) -> f64 {
    f64::from(count) / f64::from(to.max(1))
}

/// A table of every target that `results` can judge, if there is any.
pub fn judge(results: &Results) -> Option<String> {
    let ours = |scene| results.get(scene, Engine::Tumblebox);
    let mut targets = Targets::default();
    if let Some(pile) = ours("pile70") {
        targets.thousands("pile70, mean", pile.mean, 250.0);
        targets.thousands("pile70, worst tick", pile.worst, 450.0);
        targets.overlaps("pile70", pile, [0.015, 0.002]);
        targets.bytes("pile70, smallest arena", pile.arena, 32_000);
        if let Some(large) = ours("pile700") {
            targets.at_most(
                "pile700, instructions against pile70",
                ratio(large.mean, pile.mean),
                11.0,
                "×",
            );
            targets.at_most(
                "pile700, memory against pile70",
                ratio(large.ram, pile.ram),
                11.0,
                "×",
            );
        }
    }
    for (scene, limit) in [("pile70-precise", 2000.0), ("asleep", 5.0)] {
        if let Some(figures) = ours(scene) {
            targets.thousands(&format!("{scene}, mean"), figures.mean, limit);
        }
    }
    for scene in COMPARED {
        if let Some(figures) = ours(scene) {
            targets.against_peers(results, scene, figures);
        }
    }
    for row in results
        .rows
        .iter()
        .filter(|row| row.engine == Engine::Tumblebox)
    {
        if let Err(reason) = &row.outcome {
            targets.add(row.scene, reason.clone(), "runs".into(), false);
        }
    }
    if let Some(stack) = results
        .rows
        .iter()
        .filter_map(|row| Some(ours(row.scene)?.stack))
        .max()
    {
        targets.bytes("stack in a step", stack, 2_000);
    }
    if let Some(code) = &results.code {
        targets.bytes("flash, boxes only", code.boxes_only, 40_000);
        let whole = table::thousands(code.whole_step);
        let name = format!("inner loops (99 % of pile70; all of it: {whole} kB)");
        targets.bytes(&name, code.inner_loops, 16_000);
    }
    results
        .firmware
        .iter()
        .for_each(|reading| targets.firmware(reading));
    (!targets.0.is_empty())
        .then(|| table::markdown(["measure", "measured", "target", "result"], 1, &targets.0))
}
