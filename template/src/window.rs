//! Runs the game in a window. The keys A, B, X and Y are the buttons, the left and right arrows tilt
//! the screen, and the mouse is a finger.

use std::collections::HashSet;
use std::error::Error;
use std::time::{Duration, Instant};

use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{
    OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use sdl2::keyboard::Scancode;
use tumblebox::Vec2;

use crate::game::{ARENA_BYTES, Controls, Game};

const SCREEN: Size = Size::new(320, 240);

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Beyond this a slow frame makes the game play slower, rather than the next frame slower still.
const MOST_TICKS_PER_FRAME: u32 = 6;

/// How far an arrow key tilts the screen, in radians.
const ARROW_TILT: f32 = 0.5;

pub fn main() -> Result<(), Box<dyn Error>> {
    let mut arena = vec![0; ARENA_BYTES];
    let mut game = Game::new(&mut arena)?;
    let mut screen = SimulatorDisplay::new(SCREEN);
    let mut window = Window::new(
        env!("CARGO_PKG_NAME"),
        &OutputSettingsBuilder::new().scale(3).build(),
    );
    let mut devices = Devices::default();
    let (mut owed, mut then) = (Duration::ZERO, Instant::now());
    loop {
        game.draw(&mut screen)?;
        // This also keeps the frames to sixty a second at most.
        window.update(&screen);
        for event in window.events() {
            if event == SimulatorEvent::Quit {
                return Ok(());
            }
            devices.follow(event);
        }

        let now = Instant::now();
        owed += (now - then).min(MOST_TICKS_PER_FRAME * TICK);
        then = now;
        while owed >= TICK {
            owed -= TICK;
            game.tick(devices.read())?;
        }
    }
}

/// The keyboard and the mouse. Keys go by their place, so they work in any layout.
#[derive(Default)]
struct Devices {
    held: HashSet<Scancode>,
    pointer: Option<Point>,
    /// A press that comes and goes between two ticks still counts for one.
    pressed: HashSet<Scancode>,
    clicked: Option<Point>,
}

impl Devices {
    fn follow(&mut self, event: SimulatorEvent) {
        match event {
            SimulatorEvent::KeyDown { keycode, .. } => {
                self.held.extend(Scancode::from_keycode(keycode));
                self.pressed.extend(Scancode::from_keycode(keycode));
            }
            SimulatorEvent::KeyUp { keycode, .. } => {
                let place = Scancode::from_keycode(keycode);
                self.held.retain(|&key| Some(key) != place);
            }
            SimulatorEvent::MouseButtonDown { point, .. } => {
                (self.pointer, self.clicked) = (Some(point), Some(point));
            }
            SimulatorEvent::MouseMove { point } => self.pointer = self.pointer.and(Some(point)),
            SimulatorEvent::MouseButtonUp { .. } => self.pointer = None,
            _ => {}
        }
    }

    fn read(&mut self) -> Controls {
        let pressed = std::mem::take(&mut self.pressed);
        let is_down = |key| self.held.contains(&key) || pressed.contains(&key);
        let lean = i8::from(is_down(Scancode::Right)) - i8::from(is_down(Scancode::Left));
        let (sin, cos) = (f32::from(lean) * ARROW_TILT).sin_cos();
        let [a, b, x, y] = [Scancode::A, Scancode::B, Scancode::X, Scancode::Y].map(is_down);
        Controls {
            a,
            b,
            x,
            y,
            down: Some(Vec2::new(sin, -cos)),
            touch: self.clicked.take().or(self.pointer),
        }
    }
}
