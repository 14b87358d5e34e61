//! The targets that are set by the peers' figures.

use crate::measure::Results;
use crate::program::Engine;
use crate::reading::Reading;

/// Scenes whose target is to beat the peers.
pub(super) const COMPARED: [&str; 6] =
    ["pile20", "pile700", "pyramid", "balls", "bridge", "asleep"];

pub(super) fn judge(results: &Results) -> Vec<Reading> {
    let compared = COMPARED.iter().flat_map(|scene| ahead_on(results, scene));
    compared.chain(ragdolls(results)).collect()
}

fn ahead_on(results: &Results, scene: &str) -> Vec<Reading> {
    let Some(ours) = results.run(scene, Engine::Tumblebox) else {
        return Vec::new();
    };
    let name = |measure| format!("{scene}, {measure}");
    let mut readings = Vec::new();
    let peers = Engine::ALL[1..]
        .iter()
        .filter_map(|&peer| results.run(scene, peer));
    if let Some(best) = peers.map(|peer| peer.mean).min() {
        readings.push(
            Reading::ratio(name("speed against the best peer"), best, ours.mean).at_least(1.0),
        );
    }
    if let Some(box2d) = results.run(scene, Engine::Box2d) {
        readings.extend([
            Reading::ratio(name("speed against Box2D"), box2d.mean, ours.mean).at_least(2.5),
            Reading::millimetres(name("deepest overlap"), ours.overlap_deepest)
                .at_most(box2d.overlap_deepest * 1000.0),
            Reading::millimetres(name("final overlap"), ours.overlap_final)
                .at_most(box2d.overlap_final * 1000.0),
        ]);
    }
    readings
}

fn ragdolls(results: &Results) -> Vec<Reading> {
    let both = [Engine::Tumblebox, Engine::Box2d].map(|engine| results.run("ragdolls", engine));
    let [Some(ours), Some(box2d)] = both else {
        return Vec::new();
    };
    let speed =
        Reading::ratio("ragdolls, speed against Box2D", box2d.mean, ours.mean).at_least(2.0);
    let gap = ours.joint_gap.zip(box2d.joint_gap).map(|(ours, box2d)| {
        Reading::millimetres("ragdolls, widest joint gap", ours).below(box2d * 1000.0)
    });
    [speed].into_iter().chain(gap).collect()
}
