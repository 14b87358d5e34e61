//! The command line: its flags, their allowed values, and the help text.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use clap::Parser;
use tumblebox_app::{
    ARENA_BYTES, DEFAULT_SEED, SCENES, SceneInfo, Screen, Settings, TICKS_PER_SECOND,
};
use tumblebox_notebook::{Assignment, Setup, parse};

use crate::experiment_file::ExperimentFile;
use crate::keyboard::KEYS;

const MAX_SCALE: u32 = 8;
/// A year.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

/// The Tumblebox physics lab, in a desktop window or headless
#[derive(Parser)]
#[command(name = "tumblebox-sim", version, allow_negative_numbers = true, after_help = scenes_and_keys())]
pub struct Arguments {
    /// The scene to start in, from the list below, or an experiment file [default: boxes]
    #[arg(value_name = "SCENE|FILE.toml")]
    scene: Option<PathBuf>,

    /// Change one of the scene's settings; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse::assignment)]
    set: Vec<Assignment>,

    #[arg(long, value_name = "N", value_parser = parse::seed)]
    #[arg(help = format!("Seed of everything random [default: {DEFAULT_SEED}]"))]
    seed: Option<u64>,

    #[arg(long, value_name = "BYTES", value_parser = parse::memory)]
    #[arg(help = format!("Size of the arena [default: {ARENA_BYTES}, as on the Pico 2]"))]
    memory: Option<usize>,

    /// Size of the simulated screen, in pixels; 240x280,touch,corners=40 has no buttons and rounded
    /// corners [default: 320x240]
    #[arg(long, value_name = "WxH", value_parser = parse::screen)]
    screen: Option<Screen>,

    /// Magnification, 1 to 8 [default: 2 for pictures, up to 3 for the window]
    #[arg(long, value_name = "N", value_parser = parse_scale)]
    pub scale: Option<u32>,

    /// Save the run's input as text, for --replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Play a recording again, bit for bit; it brings its own scene and settings
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["record", "scene", "set", "seed", "memory", "screen"])]
    pub replay: Option<PathBuf>,

    /// Open no window, and run as fast as possible
    #[arg(long)]
    pub headless: bool,

    /// End after this much simulated time [default when headless: 10, or the whole recording]
    #[arg(long = "seconds", value_name = "S", value_parser = parse_seconds_as_ticks)]
    pub ticks: Option<u64>,

    /// Write the scene's measurements, a row per 1/60 s; - is standard output
    #[arg(long, value_name = "FILE|-")]
    pub csv: Option<PathBuf>,

    /// Write one clean table for each run into this folder, with its units and settings
    #[arg(long, value_name = "FOLDER")]
    pub data: Option<PathBuf>,

    /// With --data: add a table of where each moving body is, such as each box
    #[arg(long, requires = "data")]
    pub poses: bool,

    /// Save the last frame
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,

    /// Save the run as an animation, at 30 frames per second
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
}

impl Arguments {
    /// The start that the flags describe, and the file that it comes from, if any.
    pub fn setup(&self) -> Result<(Setup, Option<ExperimentFile>)> {
        let (scene, file) = match &self.scene {
            Some(argument) => find_scene(argument)?,
            None => (Settings::default().scene(), None),
        };
        let mut setup = Setup::new(Settings::new(scene));
        let refused =
            |(index, error)| Error::new(error).context(format!("--set {}", self.set[index]));
        setup.assign(&self.set).map_err(refused)?;
        setup.settings.check()?;
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.memory = self.memory.unwrap_or(setup.memory);
        setup.screen = self.screen.unwrap_or(setup.screen);
        Ok((setup, file))
    }
}

fn find_scene(argument: &Path) -> Result<(&'static SceneInfo, Option<ExperimentFile>)> {
    let name = argument.to_string_lossy();
    let is_a_path = name.contains(['.', '/', '\\']) || argument.exists();
    match parse::scene(&name) {
        Ok(scene) => Ok((scene, None)),
        Err(_) if is_a_path => {
            let file = ExperimentFile::open(argument)?;
            Ok((file.scene()?, Some(file)))
        }
        Err(scenes) => Err(anyhow!("there is no scene or file `{name}`; {scenes}")),
    }
}

fn parse_scale(text: &str) -> Result<u32, String> {
    parse::whole(text, 1..=MAX_SCALE)
}

fn parse_seconds_as_ticks(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))
        .map(|seconds: f64| (seconds * f64::from(TICKS_PER_SECOND)).round() as u64)
        .ok_or_else(|| format!("expected a number of seconds from 0 to {MAX_SECONDS}, such as 2.5"))
}

fn scenes_and_keys() -> String {
    let mut help = String::from("Scenes, with their settings and their keys in the window:\n");
    for scene in SCENES {
        help += &format!("\n  {}: {}\n", scene.name(), scene.summary());
        for setting in scene.settings() {
            let assignment = format!("--set {}={}", setting.name(), setting.default_value());
            let (about, allowed) = (setting.about(), setting.allowed());
            help += &format!("    {assignment:<26} {about} ({allowed})\n");
        }
        help += &key_lines(scene.keys());
    }
    help + "\nKeys in every scene (button A opens the menu):\n" + &key_lines(KEYS)
}

fn key_lines(keys: &[(&str, &str)]) -> String {
    keys.iter()
        .map(|(key, effect)| format!("    {key:<26} {effect}\n"))
        .collect()
}
