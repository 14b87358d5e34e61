//! Runs the game on a Pico 2.

use static_cell::ConstStaticCell;
use tumblebox_pico2::{Board, Button, Handheld, boards, entry};

use crate::game::{ARENA_BYTES, Controls, Game, PALETTE};

/// Or `boards::WAVESHARE`, or a `Board` of your own.
const BOARD: Board = boards::PIMORONI;

static ARENA: ConstStaticCell<[u8; ARENA_BYTES]> = ConstStaticCell::new([0; ARENA_BYTES]);

#[entry]
fn main() -> ! {
    let mut handheld = Handheld::start(&BOARD);
    let mut game = Game::new(ARENA.take()).unwrap_or_else(|error| panic!("{error}"));
    loop {
        handheld.wait_for_frame();
        let held = handheld.buttons();
        let [a, b, x, y] =
            [Button::A, Button::B, Button::X, Button::Y].map(|button| held.contains(button));
        game.tick(Controls { a, b, x, y })
            .unwrap_or_else(|error| panic!("{error}"));
        handheld.draw(&PALETTE, |canvas| {
            let Ok(()) = game.draw(canvas);
        });
    }
}
