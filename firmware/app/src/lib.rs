//! The Tumblebox physics lab: scenes, menu, drawing and frame pacing, for any small screen.
//!
//! The app knows no board and no window. A front end turns its devices into [`Input`] and elapsed
//! time, and carries pixels out:
//!
//! ```
//! use tumblebox_app::{App, DEFAULT_SEED, Input, Key, PALETTE, Pacer, Screen, Settings};
//!
//! let mut arena = [0; 16 * 1024];
//! let screen = Screen::new(160, 128)?;
//! let mut frame = [0; 160 * 128];
//! let mut app = App::new(&mut arena, screen, Settings::default(), DEFAULT_SEED);
//! let mut pacer = Pacer::new();
//!
//! // Once per frame:
//! let (elapsed_micros, input) = (20_000, Input::from(Key::X));
//! for _ in 0..pacer.advance(elapsed_micros) {
//!     app.tick(input);
//! }
//! app.draw(&mut frame, pacer.pace());
//! let colors = frame.iter().map(|&index| PALETTE[usize::from(index)]);
//! # assert_eq!(colors.count(), screen.pixels());
//! # assert_eq!(app.ticks(), 1);
//! # Ok::<(), tumblebox_app::ScreenError>(())
//! ```
//!
//! The state depends on nothing but the arguments of [`App::new`] and the input of each tick, so a
//! run replays bit for bit, on any target.
//!
//! # Experiments
//!
//! With the feature `experiment-files`, which needs a heap, `SceneInfo::from_experiment` reads an
//! experiment file. Without a heap, build with `TUMBLEBOX_EXPERIMENT` set to a file's absolute path:
//! that experiment is then the first of [`SCENES`], and the default of [`Settings`].
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "experiment-files")]
extern crate alloc;

mod app;
mod hash;
mod input;
mod pacer;
mod paint;
mod random;
mod remote;
mod scene;
mod scenes;
mod screen;
mod session;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;
mod ui;

pub use app::App;
pub use input::{Input, Key, Keys, Tilt};
pub use pacer::{Pace, Pacer};
pub use paint::PALETTE;
pub use scene::SceneInfo;
pub use scenes::SCENES;
pub use screen::{Screen, ScreenError};
pub use settings::{Setting, SettingError, Settings, Value};
#[cfg(feature = "experiment-files")]
pub use tumblebox_experiment::ExperimentError;

/// The size of the Pico 2's arena. The simulator takes the same, so it shows what the board does.
/// From this size on, the last 6 kB of an arena hold a game's checkpoint.
pub const ARENA_BYTES: usize = 326 * 1024;

/// The seed of a run for which none was chosen.
pub const DEFAULT_SEED: u64 = 1;

/// How many calls of [`App::tick`] make one second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
