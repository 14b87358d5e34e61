//! The page on which the buttons belong to the scene.

use tumblebox::Error;

use super::{Caption, Menu, Page, notice};
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::Legends;
use crate::session::{Halt, Session};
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
    } else {
        session.play(controls);
    }
    None
}

pub fn draw(canvas: &mut Canvas, session: &Session) -> Caption {
    draw_scene(canvas, session);
    if let Some(message) = session.lab.message() {
        notice::draw_message(canvas, &session.lab, message);
    }
    let legends = |b, x, y| Legends { b, x, y };
    let legends = match session.scene() {
        Err(_) => legends("", "", ""),
        Ok(scene) if session.paused => legends(scene.legend_while_paused(), "Step", "Play"),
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
    let mut notice =
        |title, text: &str| notice::draw_page(canvas, lab.stage, &lab.style, title, text);
    match (session.scene(), lab.settings.check()) {
        (Ok(scene), _) => scene.draw(canvas, lab),
        (Err(Halt::Engine(Error::OutOfMemory { missing })), _) => notice(
            "Not enough memory",
            &text!("This scene needs at least {missing} more bytes."),
        ),
        (Err(Halt::Engine(error)), _) => notice("The scene has stopped", &text!("{error}")),
        (Err(Halt::Impossible), checked) => {
            let reason = checked.err().map(|error| error.for_the_screen());
            notice("Impossible settings", &reason.unwrap_or_default());
        }
    }
}
