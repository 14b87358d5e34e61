//! The files that can be opened, and how they are told apart.

use alloc::string::String;

use tumblebox_app::{ExperimentError, SCENES, SceneInfo};
use tumblebox_experiment::read::decode;

use crate::problem::{Outcome, Problem};

pub enum File {
    Experiment(&'static SceneInfo),
    /// The text of an experiment with a mistake, which the editor can help to mend.
    Draft(String),
    Recording,
}

impl File {
    /// Goes by the contents where the name leaves a doubt: mail and editors add `.txt`.
    pub fn recognise(name: &str, bytes: &[u8]) -> Outcome<Self> {
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(Problem::new(
                "it is not text, as experiments and recordings are",
            ));
        }
        let has_tables = text.lines().any(|line| line.trim_start().starts_with('['));
        let is_toml = name.to_ascii_lowercase().contains(".toml");
        if !has_tables && !is_toml {
            return Ok(Self::Recording);
        }
        match experiment(bytes) {
            Ok(scene) => Ok(Self::Experiment(scene)),
            Err(error) if bytes.len() > SceneInfo::MAX_EXPERIMENT_BYTES => Err(error.into()),
            Err(_) => Ok(Self::Draft(text)),
        }
    }
}

/// Reads an experiment. The text of one that ships gives that very scene, whose link is short.
pub fn experiment(bytes: &[u8]) -> Result<&'static SceneInfo, ExperimentError> {
    let has_this_text = |scene: &&SceneInfo| scene.source().map(str::as_bytes) == Some(bytes);
    let shipped = SCENES.iter().copied().find(has_this_text);
    shipped.map_or_else(|| SceneInfo::from_experiment(bytes), Ok)
}

/// What a new experiment begins as.
pub fn starter() -> &'static SceneInfo {
    experiment(include_bytes!("starter.toml")).expect("a test reads this file")
}
