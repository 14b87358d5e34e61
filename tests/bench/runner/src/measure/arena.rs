//! Sizes Tumblebox's arena on the host, where a world has the same bytes and runs a hundred times
//! as fast.

use std::path::PathBuf;
use std::process::Command;

use crate::scene::Scene;
use crate::{Result, output_of, program};

const PROGRAM: &str = "smallest-arena";

/// In bytes.
#[derive(Clone, Copy)]
pub struct Arena {
    /// The least in which no step reports an uncached contact.
    pub smallest: u32,
    /// The part of that which the bodies, shapes and joints take.
    pub used: u32,
}

/// The program that searches. It is apart from the runner, which does not link the engine.
pub(super) struct ArenaSearch(PathBuf);

impl ArenaSearch {
    pub fn build() -> Result<Self> {
        output_of(program::cargo("build").args(["--bin", PROGRAM, "--features", "tumblebox"]))?;
        Ok(Self(program::target_folder().join("debug").join(PROGRAM)))
    }

    pub fn run(&self, scene: Scene, seed: u64) -> Result<Arena> {
        let mut search = Command::new(&self.0);
        let answer = output_of(search.args([scene.name, &seed.to_string()]))?;
        let (smallest, used) = answer.trim().split_once(' ').ok_or("expected two sizes")?;
        Ok(Arena {
            smallest: smallest.parse()?,
            used: used.parse()?,
        })
    }
}
