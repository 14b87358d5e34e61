//! A scripted player, who holds keys and drags the pointer the same way on every target.

#![no_std]

use embedded_graphics::geometry::Point;
use tumblebox_app::{App, Input, Key, Keys, TICKS_PER_SECOND};

/// What the player holds, each in turn. None of it opens the menu.
const GRIPS: [&[Key]; 9] = [
    &[Key::X],
    &[Key::Y],
    &[Key::X, Key::Y],
    &[],
    &[Key::B, Key::Up1],
    &[Key::X],
    &[Key::Y, Key::Left1],
    &[Key::Space, Key::Up2],
    &[],
];
/// Coprime with the length of [`GRIPS`], so that the pointer meets every grip.
const GRIPS_PER_DRAG: u32 = 4;
const TICKS_PER_GRIP: u32 = 37;

/// Plays an app on the default screen.
#[derive(Default)]
pub struct Player {
    tick: u32,
}

impl Player {
    /// Plays one second of simulated time.
    ///
    /// # Panics
    ///
    /// If the scene has not started, or stands still, since that would prove nothing.
    pub fn play_a_second(&mut self, app: &mut App<'_>) {
        for _ in 0..TICKS_PER_SECOND {
            let advanced = app.tick(self.input());
            assert!(
                advanced && app.fault().is_none(),
                "the scene stopped at tick {}",
                self.tick
            );
            self.tick += 1;
        }
    }

    fn input(&self) -> Input {
        let (grip, held_for) = (self.tick / TICKS_PER_GRIP, self.tick % TICKS_PER_GRIP);
        // Within the middle of the screen, away from the buttons' legends.
        let pointer = Point::new(
            (60 + grip * 31 % 160 + held_for) as i32,
            (160 - grip * 17 % 50 - held_for) as i32,
        );
        let keys: Keys = GRIPS[grip as usize % GRIPS.len()].iter().copied().collect();
        let is_dragging = grip % GRIPS_PER_DRAG == GRIPS_PER_DRAG - 1;
        Input::from(keys).with_pointer(is_dragging.then_some(pointer))
    }
}
