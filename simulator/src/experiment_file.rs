//! An experiment file on disk: reading it, and noticing when it is saved.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tumblebox_app::SceneInfo;

use crate::recording::read_past;

pub struct ExperimentFile {
    path: PathBuf,
    /// What it held when it was last loaded, and at the last look.
    loaded: Vec<u8>,
    seen: Vec<u8>,
}

impl ExperimentFile {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            seen: bytes.clone(),
            loaded: bytes,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn scene(&self) -> Result<&'static SceneInfo> {
        SceneInfo::from_experiment(&self.loaded).with_context(|| self.path.display().to_string())
    }

    /// Looks at the file, and returns whether it has a new [`scene`](Self::scene).
    ///
    /// An editor may save in several writes, or by putting another file in its place. So the
    /// contents are compared, and count only once they are the same on two looks running.
    #[cfg_attr(not(window), expect(dead_code, reason = "only the window reloads"))]
    pub fn has_changed(&mut self) -> bool {
        // A pipe can be read only once.
        let Some(Ok(bytes)) = self.path.is_file().then(|| read(&self.path)) else {
            return false;
        };
        let is_new = bytes == self.seen && bytes != self.loaded;
        if is_new {
            self.loaded.clone_from(&bytes);
        }
        self.seen = bytes;
        is_new
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_past(SceneInfo::MAX_EXPERIMENT_BYTES, File::open(path)?)
}
