//! Which key of the keyboard is which key of the app.

use sdl2::keyboard::{Keycode, Mod};
use tumblebox_app::Key;

/// The app's key for a keyboard key, pressed with `modifiers`.
pub fn key_for(keycode: Keycode, modifiers: Mod) -> Option<Key> {
    // Shortcuts such as Alt+Tab are meant for the desktop.
    let shortcut = Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD | Mod::LGUIMOD | Mod::RGUIMOD;
    if modifiers.intersects(shortcut) {
        return None;
    }
    let shift = modifiers.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD);
    Some(match keycode {
        Keycode::A | Keycode::NUM_1 => Key::A,
        Keycode::B | Keycode::NUM_2 => Key::B,
        Keycode::X | Keycode::NUM_3 => Key::X,
        Keycode::Y | Keycode::NUM_4 => Key::Y,
        Keycode::SPACE | Keycode::RETURN | Keycode::KP_ENTER => Key::Space,

        // The plain arrows fly the second block, so the joystick takes them with Shift.
        Keycode::UP if shift => Key::Up,
        Keycode::DOWN if shift => Key::Down,
        Keycode::LEFT if shift => Key::Left,
        Keycode::RIGHT if shift => Key::Right,
        Keycode::TAB => Key::Press,

        Keycode::E => Key::Up1,
        Keycode::D => Key::Down1,
        Keycode::S => Key::Left1,
        Keycode::F => Key::Right1,
        Keycode::I | Keycode::UP => Key::Up2,
        Keycode::K | Keycode::DOWN => Key::Down2,
        Keycode::J | Keycode::LEFT => Key::Left2,
        Keycode::L | Keycode::RIGHT => Key::Right2,
        _ => return None,
    })
}
