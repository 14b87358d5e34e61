//! From a plan to a scene in the list: the experiments that ship, and the user's own.

use tumblebox_experiment::plan::Experiment as Plan;

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting};

/// The scene of a plan that the build script has written to `NAME.rs`.
macro_rules! compiled {
    ($name:literal, $icon:expr) => {{
        #[allow(clippy::approx_constant, reason = "the numbers come from a file")]
        const PLAN: &Plan = &include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        static SETTINGS: [Setting; PLAN.settings.len()] = settings_of(PLAN);
        static INFO: SceneInfo = scene_of(PLAN, &SETTINGS, $icon);
        &INFO
    }};
}

/// The experiment that the app was built with, if any.
pub const OWN: &[&SceneInfo] = &[
    #[cfg(own_experiment)]
    compiled!("own-experiment", FLASK),
];

pub const SHIPPED: &[&SceneInfo] = &[
    compiled!("collision", COLLISION),
    compiled!("landing", LANDING),
    compiled!("incline", INCLINE),
    compiled!("pendulum", PENDULUM),
    compiled!("spring", SPRING),
    compiled!("projectile", PROJECTILE),
];

/// Ends the help page of every experiment.
pub const HELP: &str = "\
# Controls
Pick goes from body to body. The picked one shows its velocity in white, and the forces on it, all to one scale.
Again starts over. Zoom puts the plots away.
Point at a body to pick it, and drag to move it.
A trail has 20 dots to the second.";

const KEYS: &[(&str, &str)] = &[
    ("Click", "pick a body"),
    ("Drag", "move it"),
    ("Space, Enter", "again"),
];

#[cfg(feature = "experiment-files")]
impl SceneInfo {
    /// The size limit of an experiment file: 64 KiB.
    pub const MAX_EXPERIMENT_BYTES: usize = tumblebox_experiment::read::MAX_BYTES;

    /// Reads the bytes of an experiment file.
    ///
    /// Like every scene, it stays in memory for good: a few times the size of its file. A file
    /// with a mistake leaves nothing behind.
    ///
    /// ```
    /// # use tumblebox_app::SceneInfo;
    /// let file = "format = 1\nname = 'Free fall'\n[[body]]\ncircle = '5 cm'";
    /// assert_eq!(SceneInfo::from_experiment(file.as_bytes())?.name(), "free_fall");
    /// # Ok::<(), tumblebox_app::ExperimentError>(())
    /// ```
    pub fn from_experiment(file: &[u8]) -> Result<&'static Self, crate::ExperimentError> {
        use alloc::boxed::Box;
        let plan = tumblebox_experiment::read::load(file)?;
        let settings: Box<[_]> = plan.settings.iter().map(Setting::declared).collect();
        Ok(Box::leak(Box::new(scene_of(
            plan,
            Box::leak(settings),
            FLASK,
        ))))
    }
}

const fn settings_of<const N: usize>(plan: &'static Plan) -> [Setting; N] {
    let (mut settings, mut index) = ([Setting::switch("", false); N], 0);
    while index < N {
        settings[index] = Setting::declared(&plan.settings[index]);
        index += 1;
    }
    settings
}

const fn scene_of(
    plan: &'static Plan,
    settings: &'static [Setting],
    icon: &'static [Mark],
) -> SceneInfo {
    SceneInfo {
        name: plan.name,
        title: plan.title,
        summary: plan.summary,
        icon,
        help: plan.help,
        keys: KEYS,
        actions: &[],
        settings,
        experiment: Some(plan),
    }
}

#[cfg(any(own_experiment, feature = "experiment-files"))]
const FLASK: &[Mark] = &[
    Mark::Quad([(13, 4), (19, 4), (19, 14), (13, 14)], Color::SLATE),
    Mark::Quad([(13, 13), (19, 13), (27, 28), (5, 28)], Color::SLATE),
    Mark::Quad([(11, 19), (21, 19), (25, 27), (7, 27)], Color::TEAL),
];
const COLLISION: &[Mark] = &[
    Mark::Path(&[(1, 13), (4, 13)], Color::SLATE),
    Mark::Path(&[(1, 19), (4, 19)], Color::SLATE),
    Mark::Disc((12, 16), 7, Color::SKY),
    Mark::Disc((24, 16), 5, Color::ORANGE),
];
const LANDING: &[Mark] = &[
    Mark::Quad([(2, 27), (30, 27), (30, 30), (2, 30)], Color::WALL),
    Mark::Quad([(11, 5), (26, 11), (20, 27), (5, 21)], Color::ORANGE),
    Mark::Path(&[(20, 27), (20, 16), (15, 16)], Color::INK),
];
const INCLINE: &[Mark] = &[
    Mark::Quad([(2, 13), (30, 27), (30, 29), (2, 29)], Color::WALL),
    Mark::Quad([(7, 8), (15, 12), (12, 18), (4, 14)], Color::ORANGE),
    Mark::Disc((23, 19), 4, Color::TEAL),
];
const PENDULUM: &[Mark] = &[
    Mark::Quad([(6, 2), (22, 2), (22, 5), (6, 5)], Color::WALL),
    Mark::Path(&[(14, 4), (22, 23)], Color::SLATE),
    Mark::Disc((22, 23), 5, Color::ORANGE),
];
const SPRING: &[Mark] = &[
    Mark::Quad([(8, 2), (24, 2), (24, 5), (8, 5)], Color::WALL),
    Mark::Path(
        &[(16, 5), (20, 8), (12, 11), (20, 14), (12, 17), (16, 20)],
        Color::PINK,
    ),
    Mark::Quad([(11, 20), (21, 20), (21, 30), (11, 30)], Color::ORANGE),
];
const PROJECTILE: &[Mark] = &[
    Mark::Quad([(2, 27), (30, 27), (30, 30), (2, 30)], Color::WALL),
    Mark::Path(
        &[(3, 26), (7, 16), (11, 10), (16, 8), (21, 10), (25, 16)],
        Color::SLATE,
    ),
    Mark::Disc((25, 17), 4, Color::ORANGE),
];
