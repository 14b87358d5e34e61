//! A Raspberry Pi Pico 2 with an ST7789 panel and a few buttons, ready for a game loop.
//!
//! [`Handheld::start`] brings up the board that a [`Board`] describes. The program then reads
//! [`Buttons`], tilt and touch, and paints whole frames on a [`Canvas`]. The second core finds the
//! pixels that changed and sends them by DMA while the first computes the next frame. Nothing
//! allocates.
//!
//! The crate also supplies what every program for the board needs once: the boot block, the
//! memory layout, a watchdog, and panic and fault handlers that leave a message and restart.
//! It takes both cores, both PLLs, TIMER0, UART0, DMA channel 0, one SPI and, for a sensor, one I2C.
//!
//! The `template` folder of the repository is a whole game. This code has run only in emulation.

#![no_std]

mod alerts;
mod board;
pub mod boards;
mod chip;
mod fault;
mod handheld;
mod heartbeat;
mod input;
#[cfg(feature = "lab")]
pub mod lab;
mod power;
mod screen;
mod sensors;
mod service_screens;

pub use board::{Board, PanelPins, PanelRotation};
/// Marks the program's `fn main() -> !`.
pub use cortex_m_rt::entry;
pub use handheld::Handheld;
pub use input::{Button, Buttons};
pub use screen::Canvas;
pub use sensors::SensorAxis;
