//! Plays a session in a desktop window, in real time.

mod controls;
mod desktop;
mod keymap;
mod view;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use embedded_graphics_simulator::SimulatorEvent;
use tumblebox_app::Pacer;

use self::controls::Controls;
use self::desktop::Desktop;
use self::view::View;
use crate::session::Session;

/// How often a hidden window looks whether it is back.
const HIDDEN_POLL: Duration = Duration::from_millis(50);

/// Plays until the session ends or the window is closed.
pub fn play(session: &mut Session, scale: Option<u32>) -> Result<()> {
    let screen = session.app().screen();
    let desktop = Desktop::connect()?;
    let mut view = View::new(screen, scale, desktop.size())?;
    let mut controls = Controls::new(screen);
    let mut pacer = Pacer::new();

    view.show(session.app(), pacer.pace());
    let mut last_frame = Instant::now();
    while !session.is_over() {
        for event in view.events() {
            if event == SimulatorEvent::Quit {
                return Ok(());
            }
            controls.handle(event);
        }
        if desktop.window_is_hidden() {
            thread::sleep(HIDDEN_POLL);
            last_frame = Instant::now();
            continue;
        }

        let now = Instant::now();
        let micros = (now - last_frame).as_micros();
        last_frame = now;
        let ticks = pacer.advance(micros.try_into().unwrap_or(u32::MAX));
        for _ in 0..ticks {
            if !session.is_over() {
                session.tick(controls.next_input());
            }
        }
        if ticks > 0 {
            view.show(session.app(), pacer.pace());
        }
        let next_tick = now + Duration::from_micros(pacer.micros_to_next_tick().into());
        thread::sleep(next_tick.saturating_duration_since(Instant::now()));
    }
    Ok(())
}
