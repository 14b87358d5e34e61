//! The firmware on the emulated board. The pictures that the tests see are left in target/panels.

mod boxes;
mod buttons;
mod csv;
mod data_sheets;
mod experiment;
mod faults;
mod image;
mod power;
mod scenes;
mod sending;
mod start_up;
mod template;
mod tilt;
mod touch;
