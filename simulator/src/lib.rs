//! The Tumblebox physics lab on a desktop: the app that the board runs, in a window or headless.
//!
//! This crate is mainly the `tumblebox-sim` command; `tumblebox-sim --help` describes it. As a
//! library it reads and writes that command's [`Recording`]s.
//!
//! ```text
//! keys, mouse or a recording -> steps -> App -> window, tables, CSV, PNG, GIF, recording
//! ```

mod arguments;
mod command;
mod experiment_file;
mod headless;
mod keyboard;
mod message;
mod output;
mod recording;
mod session;
#[cfg_attr(not(window), path = "window/missing.rs")]
mod window;

pub use command::run;
pub use recording::Recording;
pub use tumblebox_notebook::RecordingError;
