//! What happens to the window, without the parts of SDL's events that do not matter here.

use embedded_graphics::prelude::Point;
use sdl2::event::{Event as Sdl, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;

/// Points are in the app's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    KeyDown(Scancode, Mod),
    KeyRepeat(Scancode),
    KeyUp(Scancode),
    /// It follows the key that typed it.
    Text(char),
    MouseDown(MouseButton, Point),
    MouseUp(MouseButton),
    MouseMove(Point),
    Wheel(i8),
    Visible(bool),
    Quit,
}

impl Event {
    pub fn from_sdl(event: Sdl) -> Vec<Self> {
        vec![match event {
            Sdl::TextInput { text, .. } => return text.chars().map(Self::Text).collect(),
            Sdl::KeyDown {
                scancode: Some(place),
                keymod,
                repeat,
                ..
            } => match repeat {
                true => Self::KeyRepeat(place),
                false => Self::KeyDown(place, keymod),
            },
            Sdl::KeyUp {
                scancode: Some(place),
                ..
            } => Self::KeyUp(place),
            Sdl::MouseButtonDown {
                mouse_btn, x, y, ..
            } => Self::MouseDown(mouse_btn, Point::new(x, y)),
            Sdl::MouseButtonUp { mouse_btn, .. } => Self::MouseUp(mouse_btn),
            Sdl::MouseMotion { x, y, .. } => Self::MouseMove(Point::new(x, y)),
            Sdl::MouseWheel { y, .. } if y != 0 => Self::Wheel(y.clamp(-100, 100) as i8),
            Sdl::Window { win_event, .. } => match win_event {
                WindowEvent::Hidden | WindowEvent::Minimized => Self::Visible(false),
                WindowEvent::Shown | WindowEvent::Restored | WindowEvent::Maximized => {
                    Self::Visible(true)
                }
                _ => return Vec::new(),
            },
            Sdl::Quit { .. } => Self::Quit,
            _ => return Vec::new(),
        }]
    }
}
