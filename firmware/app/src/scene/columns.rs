//! The units of the measurements. A name means the same in every scene.

use crate::SceneInfo;

const UNITS: &[(&str, &[&str])] = &[
    ("s", &["time", "clock"]),
    (
        "J",
        &[
            "potential",
            "translational",
            "rotational",
            "energy",
            "spring",
        ],
    ),
    ("kg m/s", &["momentum"]),
    ("kg m²/s", &["angular_momentum"]),
    ("m", &["x", "y", "overlap", "sag", "arm"]),
    ("m/s", &["vx", "vy", "speed"]),
    ("rad", &["angle", "tilt", "left_angle", "right_angle"]),
    ("rad/s", &["spin"]),
    ("rad/s²", &["acceleration"]),
    ("kg", &["load"]),
    ("N", &["tension"]),
    ("N m", &["torque"]),
];

impl SceneInfo {
    /// The SI unit of a column of the scene's [report](crate::App::report). Counts and other plain
    /// numbers have none.
    pub fn unit_of(&self, column: &str) -> &'static str {
        let mut bodies = self.experiment.iter().flat_map(|plan| plan.bodies);
        let quantity = if bodies.any(|body| body.columns.contains(&column)) {
            column.rsplit('_').next().unwrap_or_default()
        } else {
            // `x2` is the x of block 2, and `ghost_spin_x` is a part of a spin.
            let name = column.trim_end_matches(|c: char| c.is_ascii_digit());
            let whole = ["_x", "_y", "_z"]
                .iter()
                .find_map(|part| name.strip_suffix(part));
            whole.unwrap_or(name).trim_start_matches("ghost_")
        };
        let found = UNITS.iter().find(|(_, names)| names.contains(&quantity));
        found.map_or("", |&(unit, _)| unit)
    }
}
