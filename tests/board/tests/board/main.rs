//! The firmware on the emulated board. The pictures that the tests see are left in target/panels.

mod boxes;
mod buttons;
mod faults;
mod image;
mod scenes;
mod sending;
mod start_up;

mod template;
