//! What a run starts from.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, SceneInfo, Screen, SettingError, Settings};

/// With its [steps](crate::Step), this decides everything that happens in a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The scene, and its settings.
    pub settings: Settings,
    /// Of everything random.
    pub seed: u64,
    /// Size of the arena, in bytes.
    pub memory: usize,
    /// The screen, which decides what lies under the pointer.
    pub screen: Screen,
}

impl Setup {
    /// A start with the board's seed, memory and screen.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            seed: DEFAULT_SEED,
            memory: ARENA_BYTES,
            screen: Screen::default(),
        }
    }

    /// Starts the app in `arena`, which should be [`memory`](Self::memory) long.
    pub fn start<'a>(&self, arena: &'a mut [u8]) -> App<'a> {
        App::new(arena, self.screen, self.settings, self.seed)
    }

    /// Makes each assignment. A preset comes before the settings that refine it, whichever is given
    /// first. An error comes with the index of the assignment at fault.
    pub fn assign(&mut self, assignments: &[Assignment]) -> Result<(), (usize, SettingError)> {
        let mut numbered: Vec<_> = assignments.iter().enumerate().collect();
        numbered.sort_by_key(|(_, assignment)| assignment.rank(self.settings.scene()));
        for (index, Assignment { name, value }) in numbered {
            (self.settings.set(name, value)).map_err(|error| (index, error))?;
        }
        Ok(())
    }
}

/// `NAME=VALUE`, not yet checked against a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Assignment {
    /// Takes any text. What could not stand on one line of a recording becomes `?`, which no name
    /// or value may hold.
    pub fn new(name: &str, value: &str) -> Self {
        let clean = |text: &str| {
            let is_unsafe = |c: char| c.is_control() && c != '\t' || c == '#' || c == '=';
            text.trim().replace(is_unsafe, "?")
        };
        Self {
            name: clean(name),
            value: clean(value),
        }
    }

    fn rank(&self, scene: &SceneInfo) -> usize {
        let mut settings = scene.settings().iter();
        let rank = settings.position(|setting| setting.name().eq_ignore_ascii_case(&self.name));
        rank.unwrap_or(usize::MAX)
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
