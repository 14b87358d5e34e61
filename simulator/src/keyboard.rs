//! The keys that work in every scene, in words. The window's `keymap` gives them effect.

/// Keys and what they stand for, as `--help` and the window list them.
pub const KEYS: &[(&str, &str)] = &[
    ("A B X Y or 1-4", "buttons"),
    ("Shift+arrows, Tab", "joystick"),
    ("F11", "full screen"),
    ("< > 0, right drag", "tilt"),
    ("Digits, wheel", "adjust a value"),
    ("Esc", "quit"),
];
