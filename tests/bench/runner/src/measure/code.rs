//! Sizes Tumblebox's code.

use crate::Result;
use crate::profile::Trace;
use crate::program::{Engine, Program};
use crate::scene::{DEFAULT_SEED, Scene};

/// In bytes.
pub struct CodeSize {
    /// What it adds to a program with only boxes, with every optional feature off.
    pub boxes_only: u32,
    /// The fewest that account for 99 % of the instructions of `pile70`.
    pub inner_loops: u32,
    /// All that its steps ever run.
    pub whole_step: u32,
}

pub(super) struct Programs {
    baseline: Program,
    boxes_only: Program,
    full: Program,
}

impl Programs {
    pub fn build() -> Result<Self> {
        Ok(Self {
            baseline: Program::baseline()?,
            boxes_only: Program::boxes_only()?,
            full: Engine::Tumblebox.build()?,
        })
    }

    pub fn measure(&self) -> Result<CodeSize> {
        eprintln!("Sizing the code");
        let script = Scene::named("pile70")?.script(DEFAULT_SEED);
        let trace = Trace::record(&self.full, &script, 0..usize::MAX)?;
        Ok(CodeSize {
            boxes_only: self.boxes_only.flash - self.baseline.flash,
            inner_loops: trace.hottest_bytes(0.99),
            whole_step: trace.hottest_bytes(1.0),
        })
    }
}
