//! What embedded-graphics-simulator does not tell: whether there is a display, how large it is, and
//! whether the window is on it.

use std::env;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use embedded_graphics::prelude::Size;
use sdl2::VideoSubsystem;
use sdl2::event::{Event, EventWatch, EventWatchCallback, WindowEvent};

use crate::message;

/// SDL falls back on these when it finds no display. They would run for ever, unseen.
const BLIND_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

/// A connection to a real display.
pub struct Desktop {
    hidden: Arc<AtomicBool>,
    // Declared before `video`, so that it is removed before SDL shuts down.
    _watch: EventWatch<'static, Visibility>,
    video: VideoSubsystem,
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
        // Otherwise a held letter may bring up an input method's accent menu.
        video.text_input().stop();

        let hidden = Arc::new(AtomicBool::new(false));
        let events = sdl.event().map_err(no_display)?;
        let _watch = events.add_event_watch(Visibility(Arc::clone(&hidden)));
        Ok(Self {
            hidden,
            _watch,
            video,
        })
    }

    /// The room there is for a window, if the system will say.
    pub fn size(&self) -> Option<Size> {
        let bounds = self.video.display_usable_bounds(0).ok()?;
        Some(Size::new(bounds.width(), bounds.height()))
    }

    pub fn window_is_hidden(&self) -> bool {
        self.hidden.load(Ordering::Relaxed)
    }
}

fn no_display(cause: String) -> anyhow::Error {
    anyhow!(
        "there is no display to open a window on ({cause}).\n\
         Use --headless to run without one, such as: --headless --set count=20 --png boxes.png"
    )
}

/// Keeps a flag that says whether the window is hidden.
struct Visibility(Arc<AtomicBool>);

impl EventWatchCallback for Visibility {
    fn callback(&mut self, event: Event) {
        use WindowEvent::{Hidden, Minimized, Restored, Shown};
        if let Event::Window { win_event, .. } = event {
            match win_event {
                Hidden | Minimized => self.0.store(true, Ordering::Relaxed),
                Shown | Restored => self.0.store(false, Ordering::Relaxed),
                _ => {}
            }
        }
    }
}
