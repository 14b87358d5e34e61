//! Stands in for the window in a build that has none, and says how to get it.

use anyhow::{Result, bail};

use crate::experiment_file::ExperimentFile;
use crate::session::Session;

pub fn play(_: &mut Session, _scale: Option<u32>, _: Option<ExperimentFile>) -> Result<()> {
    if !cfg!(feature = "window") {
        bail!("this build has no window, since its `window` feature is off. Use --headless.");
    }
    bail!(
        "the window needs SDL2, which was not found when this program was built.

Install it, then repeat the `cargo run` or `cargo install`:
  Debian, Ubuntu   sudo apt-get install libsdl2-dev
  Fedora           sudo dnf install SDL2-devel
  Arch             sudo pacman -S sdl2
  macOS            brew install sdl2 pkgconf
Or, on any system with CMake, Windows included, add --features bundled-sdl2 to that command.

--headless works without SDL2."
    )
}
