//! The simulator, tested as users meet it: as a process, with files, pipes and a real window.

mod arguments;
mod csv;
mod data;
mod experiments;
mod files;
mod pictures;
mod recordings;
mod support;
mod template;
mod window;
