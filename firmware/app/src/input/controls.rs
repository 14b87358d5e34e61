//! From what is held to what was just pressed.

use embedded_graphics::geometry::Point;

use super::{Input, Key, Keys};

/// Ticks for which a key is held before it repeats.
const REPEAT_DELAY: u8 = 21;
/// Ticks between repeats.
const REPEAT_PERIOD: u8 = 5;
/// Pixels. A pointer further out than this is taken to be here, which keeps sums in range.
const POINTER_REACH: i32 = 8192;
/// Pixels that a pointer may wander from where it came down, and still be tapping.
const TAP_SLACK: i32 = 5;

/// One tick's input as scenes and menus see it. Each question is about any of the keys given.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    held: Keys,
    pressed: Keys,
    repeated: Keys,
    pointer: Option<Point>,
    clicked: bool,
    click_repeats: bool,
    /// Once the pointer has left the place where it came down: how far it went in this tick.
    moved: Option<Point>,
    tap: Option<Point>,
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

    /// The pixel under the pointer when it is pressed, and then over and over while it is held.
    pub fn repeated_click(&self) -> Option<Point> {
        self.pointer.filter(|_| self.click_repeats)
    }

    /// The pixel under the pointer, on the tick on which it is let go without having moved.
    pub fn tap(&self) -> Option<Point> {
        self.tap
    }

    /// Whether the pointer has left the place where it came down.
    pub fn has_moved(&self) -> bool {
        self.moved.is_some()
    }

    /// How many pixels the pointer has been dragged down the screen in this tick.
    pub fn swipe(&self) -> i32 {
        self.moved.map_or(0, |by| by.y)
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
            ..next
        }
    }
}

/// What a press of the pointer stands for, from when it goes down until it is let go.
#[derive(Clone, Copy, Default, PartialEq)]
enum Touch {
    #[default]
    Released,
    /// It came down on this pixel, and is still there or close by.
    Resting(Point),
    /// It has moved, and was last on this pixel.
    Moving(Point),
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
        let before = self.touch;
        let mut moved = None;
        self.touch = match (before, pointer) {
            (_, None) => Touch::Released,
            (Touch::Released, Some(at)) => legend_at(at).map_or(Touch::Resting(at), Touch::Button),
            (Touch::Resting(from), Some(at)) if is_close(from, at) => before,
            (Touch::Resting(from) | Touch::Moving(from), Some(at)) => {
                moved = Some(at - from);
                Touch::Moving(at)
            }
            _ => before,
        };

        let down = match self.touch {
            Touch::Button(key) => input.keys.with(key),
            _ => input.keys,
        };
        let pressed = down.except(self.down);
        self.down = down;
        self.ignored = self.ignored.shared_with(down);
        let held = down.except(self.ignored);
        let clicked = self.is_pointing() && before == Touch::Released;
        let repeats = self.repeat(pressed, clicked);
        Controls {
            held,
            pressed,
            repeated: held.shared_with(if repeats { self.repeating } else { Keys::NONE }),
            pointer: pointer.filter(|_| self.is_pointing()),
            clicked,
            click_repeats: repeats && (clicked || self.repeating == Keys::NONE),
            moved,
            tap: match (before, pointer) {
                (Touch::Resting(at), None) => Some(at),
                _ => None,
            },
        }
    }

    /// Ignores whatever is held until it is let go, so that one press never acts on two pages.
    pub fn ignore_held(&mut self) {
        self.ignored = self.down;
        if self.is_pointing() {
            self.touch = Touch::Ignored;
        }
    }

    fn is_pointing(&self) -> bool {
        matches!(self.touch, Touch::Resting(_) | Touch::Moving(_))
    }

    /// Whether the latest press, of keys or else of the pointer, counts in this tick.
    fn repeat(&mut self, pressed: Keys, clicked: bool) -> bool {
        if pressed != Keys::NONE || clicked {
            self.repeating = pressed;
            self.ticks_to_repeat = REPEAT_DELAY;
        } else if self.ticks_to_repeat > 1 {
            self.ticks_to_repeat -= 1;
            return false;
        } else {
            self.ticks_to_repeat = REPEAT_PERIOD;
        }
        true
    }
}

fn is_close(one: Point, other: Point) -> bool {
    let apart = (one - other).abs();
    apart.x.max(apart.y) <= TAP_SLACK
}
