//! Plays a session in a desktop window, in real time.

mod controls;
mod desktop;
mod event;
mod keymap;
mod view;

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use sdl2::keyboard::Scancode;
use tumblebox_app::Pacer;
use tumblebox_notebook::{Command, Step};

use self::controls::Controls;
use self::desktop::Desktop;
use self::event::Event;
use self::view::View;
use crate::experiment_file::ExperimentFile;
use crate::message;
use crate::session::Session;

/// How often a hidden window looks whether it is back.
const HIDDEN_POLL: Duration = Duration::from_millis(50);
/// How often the experiment's file is looked at.
const FILE_POLL: Duration = Duration::from_millis(150);

/// Plays until the session ends or the window is closed. Reloads `file` whenever it is saved.
pub fn play(
    session: &mut Session,
    scale: Option<u32>,
    mut file: Option<ExperimentFile>,
) -> Result<()> {
    let screen = session.app().screen();
    let mut desktop = Desktop::connect()?;
    let canvas = view::open_window(&desktop, screen, scale)?;
    let textures = canvas.texture_creator();
    let mut window = Window {
        view: View::new(canvas, &textures, screen)?,
        controls: Controls::new(screen),
        is_open: true,
        is_visible: true,
    };
    let mut pacer = Pacer::new();

    window.view.show(session.app(), pacer.pace())?;
    let (mut last_frame, mut last_look) = (Instant::now(), Instant::now());
    while window.is_open && !session.is_over() {
        desktop.events().for_each(|event| window.handle(event));
        if !window.is_visible {
            thread::sleep(HIDDEN_POLL);
            last_frame = Instant::now();
            continue;
        }
        if let Some(file) = file.as_mut().filter(|_| last_look.elapsed() >= FILE_POLL) {
            last_look = Instant::now();
            window.reload_if_saved(file, session);
        }

        let now = Instant::now();
        let micros = (now - last_frame).as_micros();
        last_frame = now;
        let ticks = pacer.advance(micros.try_into().unwrap_or(u32::MAX));
        (0..ticks).for_each(|_| window.tick(session));
        if ticks > 0 {
            window.view.show(session.app(), pacer.pace())?;
            desktop.take_text(session.app().is_in_menu());
        }
        let next_tick = now + Duration::from_micros(pacer.micros_to_next_tick().into());
        thread::sleep(next_tick.saturating_duration_since(Instant::now()));
    }
    Ok(())
}

struct Window<'t> {
    view: View<'t>,
    controls: Controls,
    is_open: bool,
    is_visible: bool,
}

impl Window<'_> {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Quit => self.is_open = false,
            Event::Visible(visible) => self.is_visible = visible,
            Event::KeyDown(Scancode::F11, _) => {
                self.view.set_full_screen(!self.view.is_full_screen())
            }
            _ => self.controls.push(event),
        }
    }

    /// Runs one tick, and any commands that come before it.
    fn tick(&mut self, session: &mut Session) {
        while self.is_open && !session.is_over() {
            match self.controls.next_step(session.app()) {
                Some(Step::Tick(input)) => return session.tick(input),
                Some(command) => session.interject(&command),
                None if self.view.is_full_screen() => self.view.set_full_screen(false),
                None => self.is_open = false,
            }
        }
    }

    /// A file with a mistake leaves the experiment running as it was.
    fn reload_if_saved(&mut self, file: &mut ExperimentFile, session: &mut Session) {
        if !file.has_changed() {
            return;
        }
        self.view.warning = match file.scene() {
            Ok(scene) => {
                session.interject(&Step::Command(Command::Open(scene)));
                None
            }
            Err(error) => {
                message::error(&error);
                Some(format!("Not reloaded: {}", error.root_cause()))
            }
        };
    }
}
