//! Turns keyboard and mouse events into one input per tick.

use std::collections::VecDeque;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::SimulatorEvent;
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;
use tumblebox_app::{Input, Key, Keys, Screen};

use super::keymap::key_for;

/// Every press and release gets a tick of its own, in order, so that a tap shorter than a tick is
/// not lost, nor a double tap taken for one.
pub struct Controls {
    screen: Rectangle,
    /// The keyboard keys that are down. Several may stand for one key of the app.
    held: Vec<(Keycode, Key)>,
    pointer: Option<Point>,
    /// States that the app has yet to see.
    waiting: VecDeque<Input>,
    /// Whether the latest change was only the pointer moving.
    dragged_last: bool,
}

impl Controls {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen: Rectangle::new(Point::zero(), Size::new(screen.width(), screen.height())),
            held: Vec::new(),
            pointer: None,
            waiting: VecDeque::new(),
            dragged_last: false,
        }
    }

    pub fn handle(&mut self, event: SimulatorEvent) {
        let before = self.input_now();
        self.apply(event);
        let after = self.input_now();
        if after == before {
            return;
        }
        // A mouse reports far more often than the app ticks, so only its latest position waits.
        let dragged = matches!(event, SimulatorEvent::MouseMove { .. });
        if dragged && self.dragged_last {
            self.waiting.pop_back();
        }
        self.dragged_last = dragged;
        self.waiting.push_back(after);
    }

    pub fn next_input(&mut self) -> Input {
        self.waiting.pop_front().unwrap_or_else(|| self.input_now())
    }

    fn apply(&mut self, event: SimulatorEvent) {
        use SimulatorEvent::{KeyDown, KeyUp, MouseButtonDown, MouseButtonUp, MouseMove};
        match event {
            KeyDown {
                keycode,
                keymod,
                repeat: false,
            } => {
                self.held
                    .extend(key_for(keycode, keymod).map(|key| (keycode, key)));
            }
            KeyUp { keycode, .. } => self.held.retain(|&(held, _)| held != keycode),
            MouseButtonDown {
                mouse_btn: MouseButton::Left,
                point,
            } if self.screen.contains(point) => {
                self.pointer = Some(point);
            }
            MouseButtonUp {
                mouse_btn: MouseButton::Left,
                ..
            } => self.pointer = None,
            // A drag that leaves the screen carries on along its edge.
            MouseMove { point } if self.pointer.is_some() => {
                let inside = |corner| point.component_max(Point::zero()).component_min(corner);
                self.pointer = self.screen.bottom_right().map(inside);
            }
            _ => {}
        }
    }

    fn input_now(&self) -> Input {
        let keys: Keys = self.held.iter().map(|&(_, key)| key).collect();
        Input::from(keys).with_pointer(self.pointer)
    }
}

#[cfg(test)]
mod tests {
    use sdl2::keyboard::Mod;

    use super::*;

    fn down(keycode: Keycode, keymod: Mod) -> SimulatorEvent {
        SimulatorEvent::KeyDown {
            keycode,
            keymod,
            repeat: false,
        }
    }

    fn up(keycode: Keycode) -> SimulatorEvent {
        SimulatorEvent::KeyUp {
            keycode,
            keymod: Mod::NOMOD,
            repeat: false,
        }
    }

    fn click(x: i32, y: i32) -> SimulatorEvent {
        SimulatorEvent::MouseButtonDown {
            mouse_btn: MouseButton::Left,
            point: Point::new(x, y),
        }
    }

    fn pointer(x: i32, y: i32) -> Input {
        Input::default().with_pointer(Point::new(x, y))
    }

    /// The next ticks' inputs, after `events` that all came between two ticks.
    fn inputs_after<const N: usize>(
        events: impl IntoIterator<Item = SimulatorEvent>,
    ) -> [Input; N] {
        let mut controls = Controls::new(Screen::default());
        events.into_iter().for_each(|event| controls.handle(event));
        std::array::from_fn(|_| controls.next_input())
    }

    #[test]
    fn taps_within_one_tick_all_arrive_in_order() {
        let taps = [Keycode::X, Keycode::X, Keycode::A].map(|key| [down(key, Mod::NOMOD), up(key)]);
        let (x, a, none) = (Key::X.into(), Key::A.into(), Input::default());
        assert_eq!(
            inputs_after(taps.concat()),
            [x, none, x, none, a, none, none]
        );
    }

    #[test]
    fn a_key_stays_held_while_its_twin_is_down() {
        let events = [
            down(Keycode::I, Mod::NOMOD),
            down(Keycode::UP, Mod::NOMOD),
            up(Keycode::I),
        ];
        assert_eq!(inputs_after(events), [Input::from(Key::Up2); 4]);
    }

    #[test]
    fn the_joystick_is_released_even_if_shift_went_first() {
        let events = [
            down(Keycode::UP, Mod::LSHIFTMOD),
            up(Keycode::LSHIFT),
            up(Keycode::UP),
        ];
        assert_eq!(inputs_after(events), [Key::Up.into(), Input::default()]);
    }

    #[test]
    fn a_fast_drag_keeps_its_start_does_not_lag_and_stays_on_the_screen() {
        let moves = (0..500).map(|x| SimulatorEvent::MouseMove {
            point: Point::new(x, -5),
        });
        let events = [click(10, 20)].into_iter().chain(moves);
        assert_eq!(
            inputs_after(events),
            [pointer(10, 20), pointer(319, 0), pointer(319, 0)]
        );
    }

    #[test]
    fn a_click_on_the_list_of_keys_is_not_input() {
        assert_eq!(inputs_after([click(10, 245)]), [Input::default()]);
    }
}
