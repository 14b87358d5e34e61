//! The firmware on the emulated board. The pictures that the tests see are left in target/panels.

mod buttons;
mod faults;
mod image;
mod start_up;
