//! From what the page reports, whenever it happens, to the input of each tick.

use alloc::collections::VecDeque;

use embedded_graphics::prelude::Point;
use tumblebox_app::{Input, Keys, Tilt};

/// Every press and release gets a tick of its own, in order, so that a tap shorter than a tick is
/// not lost, nor a double tap taken for one.
#[derive(Default)]
pub struct Inputs {
    held: Input,
    waiting: VecDeque<Change>,
    pub tilt: Option<Tilt>,
}

struct Change {
    input: Input,
    /// Whether the pointer has only moved.
    is_move: bool,
}

impl Inputs {
    /// Takes all that is held from now on.
    pub fn hold(&mut self, keys: Keys, pointer: Option<Point>) {
        let input = Input::from(keys).with_pointer(pointer);
        let before = self.waiting.back().map_or(self.held, |last| last.input);
        let is_move = (keys, pointer.is_some()) == (before.keys, before.pointer.is_some());
        match self.waiting.back_mut() {
            _ if input == before => {}
            // A mouse reports far more often than the app ticks, so only its latest place counts.
            Some(last) if last.is_move && is_move => last.input = input,
            _ => self.waiting.push_back(Change { input, is_move }),
        }
    }

    pub fn for_next_tick(&mut self) -> Input {
        if let Some(change) = self.waiting.pop_front() {
            self.held = change.input;
        }
        self.held.with_tilt(self.tilt)
    }

    pub fn release_all(&mut self) {
        self.held = Input::default();
        self.waiting.clear();
    }
}

#[cfg(test)]
mod tests {
    use tumblebox_app::Key;

    use super::*;

    #[test]
    fn two_taps_within_a_tick_are_two_presses() {
        let mut inputs = Inputs::default();
        let taps = [Key::X.into(), Keys::NONE, Key::X.into(), Keys::NONE];
        taps.into_iter().for_each(|keys| inputs.hold(keys, None));
        assert_eq!(taps.map(|_| inputs.for_next_tick().keys), taps);
    }

    #[test]
    fn a_fast_drag_keeps_its_start_and_its_end() {
        let mut inputs = Inputs::default();
        let at = |x| Some(Point::new(x, 0));
        (1..=50).for_each(|x| inputs.hold(Keys::NONE, at(x)));
        inputs.hold(Keys::NONE, None);
        let seen = [(); 3].map(|()| inputs.for_next_tick().pointer);
        assert_eq!(seen, [at(1), at(50), None]);
    }
}
