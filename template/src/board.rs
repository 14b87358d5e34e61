//! Runs the game on a Pico 2.

use static_cell::ConstStaticCell;
use tumblebox::Vec2;
use tumblebox_pico2::{Board, Button, Handheld, boards, entry};

use crate::game::{ARENA_BYTES, Controls, Game, PALETTE};

/// Or `boards::WAVESHARE`, `boards::WAVESHARE_TOUCH`, or a `Board` of your own. To add a motion
/// sensor to one, see `Board::tilt_sensor`.
const BOARD: Board = boards::PIMORONI;

static ARENA: ConstStaticCell<[u8; ARENA_BYTES]> = ConstStaticCell::new([0; ARENA_BYTES]);

#[entry]
fn main() -> ! {
    let mut handheld = Handheld::start(&BOARD);
    let mut game = Game::new(ARENA.take()).unwrap_or_else(|error| panic!("{error}"));
    loop {
        for _ in 0..handheld.wait_for_ticks() {
            game.tick(controls(&mut handheld))
                .unwrap_or_else(|error| panic!("{error}"));
        }
        handheld.draw(&PALETTE, |canvas| {
            let Ok(()) = game.draw(canvas);
        });
    }
}

fn controls(handheld: &mut Handheld) -> Controls {
    let held = handheld.buttons();
    let [a, b, x, y] =
        [Button::A, Button::B, Button::X, Button::Y].map(|button| held.contains(button));
    // The sensor reads thousandths of g, away from the ground.
    let down = |[right, up, _]: [i16; 3]| Vec2::new(right.into(), up.into()) * -0.001;
    Controls {
        a,
        b,
        x,
        y,
        down: handheld.tilt().map(down),
        touch: handheld.touch(),
    }
}
