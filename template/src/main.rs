//! The game is in `game.rs`. The other two files run it, on the board and on the desktop.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
mod board;
mod game;
#[cfg(not(target_os = "none"))]
mod window;

#[cfg(not(target_os = "none"))]
use window::main;
