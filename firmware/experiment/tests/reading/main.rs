//! Files and values as people write them, rightly and wrongly.

mod files;
mod mistakes;
mod quantities;

use tumblebox_experiment::ExperimentError;
use tumblebox_experiment::plan::Experiment;

const INCLINE: &str = r#"format = 1
name = "Incline"
help = "Raise the slope until the block slips."
gravity = 9.81                          # downward; it's the "default"
view = { center = [0, 0.5], width = 7 }
plot = ["block.speed", "energy"]

[settings]
slope = { value = "20 deg", min = 0, max = "60 deg" }
grip = { value = 0.3, min = 0, max = 1.5 }

[[body]]
name = "ramp"
kind = "fixed"
angle = "slope"
rectangle = [6, 0.2]
friction = "grip"

[[body]]
name = "block"
on = "ramp"
at = [2, 0.3]
square = 0.4
mass = 2
velocity = [-0.5, 0]
trail = true

[[joint]]
kind = "distance"
bodies = ["ramp", "block"]
stiffness = 40
"#;

fn load(file: impl AsRef<[u8]>) -> Result<&'static Experiment<'static>, ExperimentError> {
    tumblebox_experiment::read::load(file.as_ref())
}

/// Property tests that try the same cases each time.
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
