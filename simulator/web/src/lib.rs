//! The Tumblebox physics lab in a browser: the half of the page that is WebAssembly.
//!
//! Everything that is simulated, parsed or written to a file is on this side. The script in `page/`
//! turns the browser's events into requests, and shows the replies.
//!
//! ```text
//! page/*.ts -> boundary -> request -> lab -> run -> the app
//!                                      `-> link, data, picture, describe
//! ```
#![no_std]

extern crate alloc;

#[cfg(target_arch = "wasm32")]
mod boundary;
mod data;
mod describe;
mod field;
mod file;
mod inputs;
mod lab;
mod link;
mod picture;
mod problem;
mod request;
mod run;

pub use request::Desk;
