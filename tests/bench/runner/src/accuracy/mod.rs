//! How deep shapes overlap, and how far joints open. One routine judges every engine, in double
//! precision and from its poses alone.

mod frame;
mod solid;

use bench_common::command::{Body, BodyKind, Hinge};
use bench_common::record::Pose;

use self::frame::{Frame, difference, length, widen};
use self::solid::Solid;
use crate::Result;
use crate::script::Script;

/// In metres, after each counted tick.
pub struct Accuracy {
    /// The deepest overlap of any two shapes that are meant to collide.
    pub overlaps: Vec<f64>,
    /// The widest gap of any joint, if there are joints.
    pub gaps: Vec<Option<f64>>,
}

impl Accuracy {
    /// Fails if a body has become NaN or passed through a wall, where no overlap would show it.
    pub fn of(script: &Script, ticks: &[Vec<Pose>]) -> Result<Self> {
        let bodies: Vec<_> = script.bodies().collect();
        let (mut overlaps, mut gaps) = (Vec::new(), Vec::new());
        for poses in ticks {
            if poses.iter().any(|pose| is_lost(script, pose)) {
                return Err("lost a body".into());
            }
            let frames: Vec<_> = poses.iter().map(Frame::of).collect();
            overlaps.push(deepest_overlap(script, &bodies, &frames));
            let hinges = script.hinges().map(|hinge| gap(hinge, &bodies, &frames));
            gaps.push(hinges.reduce(f64::max));
        }
        Ok(Self { overlaps, gaps })
    }

    pub fn deepest_overlap(&self) -> f64 {
        self.overlaps.iter().copied().fold(0.0, f64::max)
    }

    pub fn final_overlap(&self) -> f64 {
        self.overlaps.last().copied().unwrap_or(0.0)
    }

    pub fn widest_gap(&self) -> Option<f64> {
        self.gaps.iter().flatten().copied().reduce(f64::max)
    }
}

fn is_lost(script: &Script, pose: &Pose) -> bool {
    let [across, up] = &script.bounds;
    !(across.contains(&pose.x) && up.contains(&pose.y) && (pose.cos + pose.sin).is_finite())
}

fn deepest_overlap(script: &Script, bodies: &[&Body], frames: &[Frame]) -> f64 {
    let solids: Vec<_> = script
        .shapes()
        .map(|(body, shape)| (body, Solid::new(shape, &frames[body])))
        .collect();
    let is_dynamic = |body: usize| bodies[body].kind == BodyKind::Dynamic;
    let are_hinged = |a, b| {
        script
            .hinges()
            .any(|hinge| [[a, b], [b, a]].contains(&hinge.bodies))
    };
    let mut deepest = 0.0;
    for (index, (a, first)) in solids.iter().enumerate() {
        for (b, second) in &solids[..index] {
            if (is_dynamic(*a) || is_dynamic(*b)) && first.is_near(second) {
                let overlap = first.overlap(second);
                if overlap > deepest && !are_hinged(*a, *b) {
                    deepest = overlap;
                }
            }
        }
    }
    deepest
}

/// How far apart the two bodies have carried the pin.
fn gap(hinge: &Hinge, bodies: &[&Body], frames: &[Frame]) -> f64 {
    let [first, second] = hinge.bodies.map(|body| {
        frames[body].to_world(difference(widen(hinge.pin), widen(bodies[body].position)))
    });
    length(difference(first, second))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{DEFAULT_SEED, SCENES, Scene};

    fn starting_poses(script: &Script) -> Vec<Pose> {
        let pose = |body: &Body| {
            let ([x, y], (sin, cos)) = (body.position, body.angle.sin_cos());
            Pose { x, y, cos, sin }
        };
        script.bodies().map(pose).collect()
    }

    #[test]
    fn every_scene_starts_with_no_overlap_and_no_gap() -> Result<()> {
        for scene in SCENES {
            let script = scene.script(DEFAULT_SEED);
            let accuracy = Accuracy::of(&script, &[starting_poses(&script)])?;
            assert!(accuracy.deepest_overlap() < 1e-5, "{}", scene.name);
            assert!(accuracy.widest_gap() < Some(1e-5), "{}", scene.name);
        }
        Ok(())
    }

    #[test]
    fn a_moved_limb_opens_its_hinge_and_then_is_lost() -> Result<()> {
        let script = Scene::named("ragdolls")?.script(DEFAULT_SEED);
        let moved_by = |distance| {
            let mut poses = starting_poses(&script);
            poses.last_mut().expect("there are bodies").x += distance;
            Accuracy::of(&script, &[poses])
        };
        let gap = moved_by(0.02)?.widest_gap().ok_or("no joints")?;
        assert!((gap - 0.02).abs() < 1e-5);
        assert!(moved_by(5.0).is_err());
        Ok(())
    }
}
