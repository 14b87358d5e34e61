//! From what is held to what was just pressed.

use embedded_graphics::geometry::Point;

use super::{Input, Key, Keys};

/// Ticks for which a key is held before it repeats.
const REPEAT_DELAY: u8 = 21;
/// Ticks between repeats.
const REPEAT_PERIOD: u8 = 5;
/// Pixels. A pointer further out than this is taken to be here, which keeps sums in range.
const POINTER_REACH: i32 = 8192;

/// One tick's input as scenes and menus see it. Each question is about any of the keys given.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    held: Keys,
    pressed: Keys,
    repeated: Keys,
    pointer: Option<Point>,
    clicked: bool,
}

impl Controls {
    pub fn held(&self, keys: impl Into<Keys>) -> bool {
        self.held.shared_with(keys.into()) != Keys::NONE
    }

    /// True on the tick on which a key goes down.
    pub fn pressed(&self, keys: impl Into<Keys>) -> bool {
        self.pressed.shared_with(keys.into()) != Keys::NONE
    }

    /// True when a key goes down, and then over and over while it is held.
    pub fn repeated(&self, keys: impl Into<Keys>) -> bool {
        self.repeated.shared_with(keys.into()) != Keys::NONE
    }

    /// -1, 0 or 1, by which of two opposite keys is held.
    pub fn axis(&self, negative: impl Into<Keys>, positive: impl Into<Keys>) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// -1, 0 or 1, by which of two opposite keys was pressed or repeats.
    pub fn steps(&self, negative: impl Into<Keys>, positive: impl Into<Keys>) -> i32 {
        i32::from(self.repeated(positive)) - i32::from(self.repeated(negative))
    }

    /// The pixel under the pointer, while it is pressed.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    /// The pixel under the pointer, on the tick on which it is pressed.
    pub fn click(&self) -> Option<Point> {
        self.pointer.filter(|_| self.clicked)
    }

    /// These controls as if `keys` were not touched.
    pub fn except(self, keys: Keys) -> Self {
        Self {
            held: self.held.except(keys),
            pressed: self.pressed.except(keys),
            repeated: self.repeated.except(keys),
            ..self
        }
    }

    /// Two ticks as one, so that a tap between two steps of slow motion is not lost.
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            held: self.pressed | next.held,
            pressed: self.pressed | next.pressed,
            repeated: self.repeated | next.repeated,
            pointer: next.pointer.or(self.click()),
            clicked: self.clicked || next.clicked,
        }
    }
}

/// What a press of the pointer stands for, from when it goes down until it is let go.
#[derive(Clone, Copy, Default, PartialEq)]
enum Touch {
    #[default]
    Released,
    Pointing,
    /// It came down on this button's legend.
    Button(Key),
    Ignored,
}

/// Remembers enough of earlier input to tell presses from holds.
#[derive(Default)]
pub struct Tracker {
    down: Keys,
    ignored: Keys,
    /// Only the latest press repeats, so a stuck button cannot take over a menu.
    repeating: Keys,
    ticks_to_repeat: u8,
    touch: Touch,
}

impl Tracker {
    /// Reads one tick's input. `legend_at` names the button whose legend covers a pixel.
    pub fn read(&mut self, input: Input, legend_at: impl Fn(Point) -> Option<Key>) -> Controls {
        let reach = Point::new_equal(POINTER_REACH);
        let pointer = (input.pointer).map(|at| at.component_min(reach).component_max(-reach));
        let was_released = self.touch == Touch::Released;
        self.touch = match pointer {
            None => Touch::Released,
            Some(at) if was_released => legend_at(at).map_or(Touch::Pointing, Touch::Button),
            Some(_) => self.touch,
        };

        let down = match self.touch {
            Touch::Button(key) => input.keys.with(key),
            _ => input.keys,
        };
        let pressed = down.except(self.down);
        self.down = down;
        self.ignored = self.ignored.shared_with(down);
        let held = down.except(self.ignored);
        let pointing = self.touch == Touch::Pointing;
        Controls {
            held,
            pressed,
            repeated: self.repeat(pressed).shared_with(held),
            pointer: pointer.filter(|_| pointing),
            clicked: pointing && was_released,
        }
    }

    /// Ignores whatever is held until it is let go, so that one press never acts on two pages.
    pub fn ignore_held(&mut self) {
        self.ignored = self.down;
        if self.touch == Touch::Pointing {
            self.touch = Touch::Ignored;
        }
    }

    fn repeat(&mut self, pressed: Keys) -> Keys {
        if pressed != Keys::NONE {
            self.repeating = pressed;
            self.ticks_to_repeat = REPEAT_DELAY;
        } else if self.ticks_to_repeat > 1 {
            self.ticks_to_repeat -= 1;
            return Keys::NONE;
        } else {
            self.ticks_to_repeat = REPEAT_PERIOD;
        }
        self.repeating
    }
}
