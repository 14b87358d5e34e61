//! The connection to the display: whether there is one, how large it is, and its events.

use std::env;

use anyhow::{Result, anyhow};
use embedded_graphics::prelude::Size;
use sdl2::{EventPump, VideoSubsystem};

use super::event::Event;
use crate::message;

/// SDL falls back on these when it finds no display. They would run for ever, unseen.
const BLIND_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

/// A connection to a real display.
pub struct Desktop {
    pub video: VideoSubsystem,
    pump: EventPump,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        // A click that brings the window forward counts like any other.
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        let sdl = sdl2::init().map_err(no_display)?;
        let video = sdl.video().map_err(no_display)?;

        let driver = video.current_video_driver();
        if BLIND_DRIVERS.contains(&driver) {
            let cause = format!("SDL's {driver} driver shows nothing");
            if !env::var("SDL_VIDEODRIVER").is_ok_and(|chosen| chosen == driver) {
                return Err(no_display(cause));
            }
            message::warn(format_args!("{cause}; --headless is faster"));
        }
        let pump = sdl.event_pump().map_err(no_display)?;
        let desktop = Self { video, pump };
        desktop.take_text(false);
        Ok(desktop)
    }

    /// The room there is for a window, if the system will say.
    pub fn size(&self) -> Option<Size> {
        let bounds = self.video.display_usable_bounds(0).ok()?;
        Some(Size::new(bounds.width(), bounds.height()))
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.pump.poll_iter().flat_map(Event::from_sdl)
    }

    /// Turns typing on or off. While it is on, a held letter may bring up a menu of accents.
    pub fn take_text(&self, wanted: bool) {
        let text_input = self.video.text_input();
        match (wanted, text_input.is_active()) {
            (true, false) => text_input.start(),
            (false, true) => text_input.stop(),
            _ => {}
        }
    }
}

fn no_display(cause: String) -> anyhow::Error {
    anyhow!(
        "there is no display to open a window on ({cause}).\n\
         Use --headless to run without one, such as: --headless --set count=20 --png boxes.png"
    )
}
