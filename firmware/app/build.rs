//! Turns experiment files into plans in flash, so that a board runs them with no heap.
//!
//! The files are those in `experiments/`, and the one that `TUMBLEBOX_EXPERIMENT` names, if any.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tumblebox_experiment::read;

const OWN_EXPERIMENT: &str = "TUMBLEBOX_EXPERIMENT";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-check-cfg=cfg(own_experiment)");
    println!("cargo::rerun-if-env-changed={OWN_EXPERIMENT}");
    println!("cargo::rerun-if-changed=experiments");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for entry in fs::read_dir("experiments")? {
        let (file, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if file.extension().is_some_and(|it| it == "toml") {
            compile(&file, &out.join(name).with_extension("rs"));
        }
    }
    if let Some(file) = env::var_os(OWN_EXPERIMENT).filter(|path| !path.is_empty()) {
        let file = PathBuf::from(file);
        if file.is_relative() {
            println!("cargo::error={OWN_EXPERIMENT} must be an absolute path");
            return Ok(());
        }
        println!("cargo::rerun-if-changed={}", file.display());
        println!("cargo::rustc-cfg=own_experiment");
        compile(&file, &out.join("own-experiment.rs"));
    }
    Ok(())
}

/// A mistake in the file fails the build, with its message.
fn compile(file: &Path, source: &Path) {
    let write = || -> Result<(), Box<dyn Error>> {
        let plan = read::load(&fs::read(file)?)?;
        Ok(fs::write(source, read::to_rust(plan))?)
    };
    if let Err(error) = write() {
        println!("cargo::error={}: {error}", file.display());
    }
}
