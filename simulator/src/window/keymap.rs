//! Which key of the keyboard does what. Keys go by their place, so they work in any layout; the
//! names here are those of a US keyboard.

use sdl2::keyboard::{Mod, Scancode};
use tumblebox_app::Key;

/// What a key does for as long as it is held.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Key(Key),
    /// Swings gravity to the left (-1) or the right (1).
    Turn(i8),
    /// Stands the screen upright again.
    Level,
}

/// The effect of the key in this `place`, pressed with `modifiers`.
pub fn effect_of(place: Scancode, modifiers: Mod) -> Option<Effect> {
    // Shortcuts such as Alt+Tab are meant for the desktop.
    let shortcut = Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD | Mod::LGUIMOD | Mod::RGUIMOD;
    if modifiers.intersects(shortcut) {
        return None;
    }
    let shift = modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
    Some(Effect::Key(match place {
        Scancode::Comma => return Some(Effect::Turn(-1)),
        Scancode::Period => return Some(Effect::Turn(1)),
        Scancode::Num0 => return Some(Effect::Level),

        Scancode::A | Scancode::Num1 => Key::A,
        Scancode::B | Scancode::Num2 => Key::B,
        Scancode::X | Scancode::Num3 => Key::X,
        Scancode::Y | Scancode::Num4 => Key::Y,
        Scancode::Space | Scancode::Return | Scancode::KpEnter => Key::Space,

        // The plain arrows fly the second block, so the joystick takes them with Shift.
        Scancode::Up if shift => Key::Up,
        Scancode::Down if shift => Key::Down,
        Scancode::Left if shift => Key::Left,
        Scancode::Right if shift => Key::Right,
        Scancode::Tab => Key::Press,

        Scancode::E => Key::Up1,
        Scancode::D => Key::Down1,
        Scancode::S => Key::Left1,
        Scancode::F => Key::Right1,
        Scancode::I | Scancode::Up => Key::Up2,
        Scancode::K | Scancode::Down => Key::Down2,
        Scancode::J | Scancode::Left => Key::Left2,
        Scancode::L | Scancode::Right => Key::Right2,
        _ => return None,
    }))
}

/// The character of a key that edits a typed value, and gives no text of its own.
pub fn editing_character(place: Scancode) -> Option<char> {
    match place {
        Scancode::Return | Scancode::KpEnter => Some('\n'),
        Scancode::Backspace => Some('\x08'),
        Scancode::Escape => Some('\x1b'),
        _ => None,
    }
}
