//! The guest programs: building them, and their size.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::scene::Scene;
use crate::{Result, output_of};

const CORTEX_M33: &str = "thumbv8m.main-none-eabihf";
/// The first Pico's processor, which has no FPU. A Cortex-M33 runs its instructions unchanged.
const CORTEX_M0: &str = "thumbv6m-none-eabi";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Tumblebox,
    Box2d,
    Rapier,
    Chipmunk,
    /// At eight steps a tick of two sweeps, where it overlaps about as little as Tumblebox.
    Chipmunk8x2,
}

impl Engine {
    pub const ALL: [Self; 5] = [
        Self::Tumblebox,
        Self::Box2d,
        Self::Rapier,
        Self::Chipmunk,
        Self::Chipmunk8x2,
    ];

    /// Its name in tables and on the command line, and the guest's feature that links it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tumblebox => "tumblebox",
            Self::Box2d => "box2d",
            Self::Rapier => "rapier",
            Self::Chipmunk => "chipmunk",
            Self::Chipmunk8x2 => "chipmunk-8x2",
        }
    }

    pub fn parse(name: &str) -> std::result::Result<Self, String> {
        let found = Self::ALL.into_iter().find(|engine| engine.name() == name);
        found.ok_or_else(|| format!("the engines are {}", Self::ALL.map(Self::name).join(", ")))
    }

    pub fn runs(self, scene: &Scene) -> bool {
        match self {
            Self::Tumblebox => true,
            Self::Box2d | Self::Rapier | Self::Chipmunk => scene.has_peers,
            Self::Chipmunk8x2 => scene.is_busy,
        }
    }

    /// The name under which `fetch-peer` knows its source, if it is written in C.
    fn c_source(self) -> Option<&'static str> {
        match self {
            Self::Tumblebox | Self::Rapier => None,
            Self::Box2d => Some("box2d"),
            Self::Chipmunk | Self::Chipmunk8x2 => Some("chipmunk"),
        }
    }

    pub fn build(self) -> Result<Program> {
        let mut build = Build::new(self.name(), self.name(), CORTEX_M33);
        if let Some(source) = self.c_source() {
            let folder = output_of(Command::new(root().join("fetch-peer")).arg(source))?;
            build
                .cargo
                .env(format!("{}_SOURCE", source.to_uppercase()), folder.trim());
        }
        build.finish()
    }
}

pub struct Program {
    pub elf: PathBuf,
    /// Code, constants and initial data, in bytes.
    pub flash: u32,
    /// Static data in RAM, in bytes.
    pub statics: u32,
}

impl Program {
    /// The harness with no engine in it.
    pub fn baseline() -> Result<Self> {
        Build::new("baseline", "", CORTEX_M33).finish()
    }

    /// Tumblebox with every optional feature off.
    pub fn boxes_only() -> Result<Self> {
        Build::new("boxes-only", "boxes-only", CORTEX_M33).finish()
    }

    /// Tumblebox with its casts, tile maps and character mover linked.
    pub fn for_games() -> Result<Self> {
        Build::new("games", "games", CORTEX_M33).finish()
    }

    /// Tumblebox with floating point in software.
    pub fn without_fpu() -> Result<Self> {
        Build::new("no-fpu", "tumblebox", CORTEX_M0).finish()
    }
}

/// One build of the guest. They run one at a time, as every feature builds to the same path.
struct Build {
    name: &'static str,
    target: &'static str,
    cargo: Command,
}

impl Build {
    fn new(name: &'static str, feature: &str, target: &'static str) -> Self {
        let mut cargo = cargo("build");
        cargo.args(["--release", "--package", "bench-guest"]);
        cargo.args(["--target", target, "--features", feature]);
        Self {
            name,
            target,
            cargo,
        }
    }

    fn finish(mut self) -> Result<Program> {
        eprintln!("Building {}", self.name);
        output_of(&mut self.cargo)?;
        let built = target_folder()
            .join(self.target)
            .join("release/bench-guest");
        let elf = target_folder().join(self.name).with_extension("elf");
        fs::copy(built, &elf)?;

        let sizes = output_of(Command::new("arm-none-eabi-size").arg(&elf))?;
        let numbers = sizes
            .split_whitespace()
            .filter_map(|word| word.parse().ok());
        let [text, data, bss, ..] = numbers.collect::<Vec<u32>>()[..] else {
            return Err(format!("cannot read the sizes in: {sizes}").into());
        };
        Ok(Program {
            elf,
            flash: text + data,
            statics: data + bss,
        })
    }
}

/// The benchmark's workspace.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the runner lies in the workspace")
}

pub(crate) fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

pub(crate) fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(root())
        .env("CARGO_TARGET_DIR", target_folder())
        .args([subcommand, "--quiet"]);
    cargo
}
