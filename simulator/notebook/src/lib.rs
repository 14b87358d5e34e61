//! What is written down about a run of the Tumblebox physics lab: how it began, what was done, and
//! what was measured.
//!
//! It needs a heap but not `std`, and touches no file, so every front end can share it. A run is a
//! [`Setup`] and then one [`Step`] after another:
//!
//! ```
//! use tumblebox_app::{Input, SceneInfo, Settings};
//! use tumblebox_notebook::{Command, Recording, Setup, Step, Tables};
//!
//! let file = "format = 1\nname = 'Drop'\n[[body]]\nname = 'ball'\ncircle = 0.1";
//! let setup = Setup::new(Settings::new(SceneInfo::from_experiment(file.as_bytes())?));
//! let mut arena = vec![0; setup.memory];
//! let mut app = setup.start(&mut arena);
//! let (mut recording, mut tables) = (Recording::new(setup), Tables::new(&setup));
//! let mut files = std::collections::BTreeMap::<String, String>::new();
//! let mut append = |name: &str, text: &str| *files.entry(name.into()).or_default() += text;
//!
//! tables.observe(&app, &mut append);
//! for step in [Step::Tick(Input::default()), Step::Command(Command::SingleStep)] {
//!     recording.record(&app, &step);
//!     step.apply(&mut app)?;
//!     tables.observe(&app, &mut append);
//! }
//! recording.finish(&app);
//! tables.finish(&mut append);
//!
//! assert_eq!(files["001-drop.csv"].lines().count(), 4);
//! assert_eq!(Recording::read(recording.to_string().as_bytes())?.ticks(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod parse;
mod recording;
mod replay;
mod setup;
mod step;
mod tables;

pub use recording::{Recording, RecordingError};
pub use replay::Replay;
pub use setup::{Assignment, Setup};
pub use step::{Command, Step};
pub use tables::Tables;
