//! What a run starts from, and the text form of each part, as flags and recordings share it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, SCENES, SceneInfo, Screen, Settings};

/// The largest arena, in bytes: 1 GiB, far more than a world can fill.
const MAX_MEMORY: usize = 1 << 30;

/// With the input by tick, this decides everything that happens in a run.
#[derive(Clone, Copy)]
pub struct Setup {
    pub settings: Settings,
    pub seed: u64,
    /// Size of the arena, in bytes.
    pub memory: usize,
    pub screen: Screen,
}

impl Setup {
    /// Fills in the defaults, which are the board's, for what was not given.
    pub fn new(
        settings: Settings,
        seed: Option<u64>,
        memory: Option<usize>,
        screen: Option<Screen>,
    ) -> Self {
        Self {
            settings,
            seed: seed.unwrap_or(DEFAULT_SEED),
            memory: memory.unwrap_or(ARENA_BYTES),
            screen: screen.unwrap_or_default(),
        }
    }

    pub fn start<'a>(&self, arena: &'a mut [u8]) -> App<'a> {
        App::new(arena, self.screen, self.settings, self.seed)
    }

    /// The smallest arena in which the scene starts, if the board's is enough. The engine's own
    /// error counts only the bytes missing for the first body that did not fit.
    pub fn least_memory(&self) -> Option<usize> {
        let mut arena = vec![0; ARENA_BYTES];
        let sizes: Vec<_> = (0..=ARENA_BYTES).collect();
        let too_small = |&size: &usize| self.start(&mut arena[..size]).fault().is_some();
        sizes.get(sizes.partition_point(too_small)).copied()
    }
}

/// `NAME=VALUE`, not yet checked against a scene.
#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl Assignment {
    /// Sorting by this puts a preset before the settings that refine it, whichever was written
    /// first.
    pub fn rank(&self, scene: &SceneInfo) -> Option<usize> {
        let mut settings = scene.settings().iter();
        settings.position(|setting| setting.name().eq_ignore_ascii_case(&self.name))
    }
}

pub fn parse_assignment(text: &str) -> Result<Assignment, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("expected NAME=VALUE, such as count=5")?;
    Ok(Assignment {
        name: name.trim().to_owned(),
        value: value.trim().to_owned(),
    })
}

pub fn parse_scene(text: &str) -> Result<&'static SceneInfo, String> {
    SceneInfo::find(text).ok_or_else(|| {
        let names: Vec<_> = SCENES.iter().map(|scene| scene.name()).collect();
        format!("the scenes are {}", names.join(", "))
    })
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    parse_whole(text, 0..=u64::MAX)
}

pub fn parse_memory(text: &str) -> Result<usize, String> {
    parse_whole(text, 0..=MAX_MEMORY).map_err(|expected| expected + " (bytes)")
}

pub fn parse_screen(text: &str) -> Result<Screen, String> {
    let pixels = |text: &str| text.trim().parse().ok();
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| pixels(width).zip(pixels(height)))
        .ok_or("expected WIDTHxHEIGHT in pixels, such as 240x240")?;
    Screen::new(width, height).map_err(|error| error.to_string())
}

pub fn parse_whole<T>(text: &str, allowed: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.parse().ok().filter(|number| allowed.contains(number));
    let (least, most) = allowed.into_inner();
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}
