//! Runs the game in a window, where the keys A, B, X and Y are the buttons.

use std::collections::HashSet;
use std::error::Error;

use embedded_graphics::prelude::*;
use embedded_graphics_simulator::sdl2::Keycode;
use embedded_graphics_simulator::{
    OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};

use crate::game::{ARENA_BYTES, Controls, Game};

const SCREEN: Size = Size::new(320, 240);

pub fn main() -> Result<(), Box<dyn Error>> {
    let mut arena = vec![0; ARENA_BYTES];
    let mut game = Game::new(&mut arena)?;
    let mut screen = SimulatorDisplay::new(SCREEN);
    let mut window = Window::new(
        env!("CARGO_PKG_NAME"),
        &OutputSettingsBuilder::new().scale(3).build(),
    );
    let mut held = HashSet::new();
    loop {
        game.draw(&mut screen)?;
        // This also waits for the next sixtieth of a second.
        window.update(&screen);

        // A key that goes down and up between two ticks still counts for one.
        let mut touched = HashSet::new();
        for event in window.events() {
            match event {
                SimulatorEvent::Quit => return Ok(()),
                SimulatorEvent::KeyDown { keycode, .. } => {
                    held.insert(keycode);
                    touched.insert(keycode);
                }
                SimulatorEvent::KeyUp { keycode, .. } => {
                    held.remove(&keycode);
                }
                _ => {}
            }
        }
        let [a, b, x, y] = [Keycode::A, Keycode::B, Keycode::X, Keycode::Y]
            .map(|key| held.contains(&key) || touched.contains(&key));
        game.tick(Controls { a, b, x, y })?;
    }
}
