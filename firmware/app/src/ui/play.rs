//! The page on which the buttons belong to the scene.

use tumblebox::Error;

use super::{Caption, Menu, Page, notice};
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::Legends;
use crate::session::Session;
use crate::{Key, Keys};

pub fn tick(controls: Controls, session: &mut Session) -> Option<Page> {
    if controls.pressed(Key::A) {
        return Some(Page::Menu(Menu::default()));
    }
    if session.paused && controls.pressed(Key::Y) {
        session.paused = false;
        // Turning to the same page keeps this press from reaching the scene.
        return Some(Page::Scene);
    }
    if session.paused && controls.repeated(Keys::ACTION) {
        session.step(controls.except(Keys::ACTION));
    }
    session.play(controls);
    None
}

pub fn draw(canvas: &mut Canvas, session: &Session) -> Caption {
    draw_scene(canvas, session);
    if let Some(message) = session.lab.message() {
        notice::draw_message(canvas, &session.lab, message);
    }
    let only = |x, y| Legends { b: "", x, y };
    let legends = match session.scene() {
        Err(_) => only("", ""),
        Ok(_) if session.paused => only("Step", "Play"),
        Ok(scene) => scene.legends(&session.lab),
    };
    caption(session, "Menu", legends)
}

/// The caption of a page that shows the scene running.
pub fn caption(session: &Session, a: &'static str, legends: Legends) -> Caption {
    let title = match (session.paused, session.slow_motion) {
        (true, _) => "Paused",
        (false, true) => "Slow motion",
        (false, false) => session.info().title,
    };
    Caption {
        alert: session.paused || session.slow_motion,
        ..Caption::new(title, a, legends)
    }
}

/// Paints the scene, or why there is none.
pub fn draw_scene(canvas: &mut Canvas, session: &Session) {
    let lab = &session.lab;
    let (title, reason) = match session.scene() {
        Ok(scene) => return scene.draw(canvas, lab),
        Err(Error::OutOfMemory { missing }) => (
            "Not enough memory",
            text!("This scene needs at least {missing} more bytes."),
        ),
        Err(error) => ("The scene has stopped", text!("{error}")),
    };
    notice::draw_page(canvas, lab.stage, &lab.style, title, &reason);
}
