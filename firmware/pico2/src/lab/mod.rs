//! The physics lab on a board: buttons and time in, frames out.

use static_cell::ConstStaticCell;
use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, Key, Keys, PALETTE, Pacer, Screen, Settings};

use crate::{Board, Button, Buttons, Canvas, Handheld};

static ARENA: ConstStaticCell<[u8; ARENA_BYTES]> = ConstStaticCell::new([0; ARENA_BYTES]);

/// Starts `board` and runs the lab on it.
///
/// # Panics
///
/// If the panel is too small for the lab. The panel then says so.
pub fn run(board: &Board) -> ! {
    let mut handheld = Handheld::start(board);
    let size = handheld.size();
    let screen = Screen::new(size.width, size.height).unwrap_or_else(|error| panic!("{error}"));
    let mut app = App::new(ARENA.take(), screen, Settings::default(), DEFAULT_SEED);
    handheld.log(format_args!("lab: arena of {ARENA_BYTES} bytes"));

    let mut pacer = Pacer::new();
    let mut then = handheld.micros();
    loop {
        let now = handheld.micros();
        let ticks = pacer.advance(u32::try_from(now - then).unwrap_or(u32::MAX));
        then = now;
        if ticks == 0 {
            handheld.nap();
            continue;
        }
        for _ in 0..ticks {
            lab_tick(&mut app, handheld.buttons());
        }
        handheld.draw(&PALETTE, |canvas| lab_draw(&app, canvas, &pacer));
    }
}

// The next two keep their names and C arguments in the ELF. A breakpoint on them sees the input of
// each tick and the cost of each frame, which is how the emulated board follows the lab.

#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn lab_tick(app: &mut App, held: Buttons) {
    app.tick(held.iter().map(key_of).collect::<Keys>().into());
}

#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn lab_draw(app: &App, canvas: &mut Canvas, pacer: &Pacer) {
    app.draw(canvas.indices_mut(), pacer.pace());
}

fn key_of(button: Button) -> Key {
    match button {
        Button::A => Key::A,
        Button::B => Key::B,
        Button::X => Key::X,
        Button::Y => Key::Y,
        Button::Up => Key::Up,
        Button::Down => Key::Down,
        Button::Left => Key::Left,
        Button::Right => Key::Right,
        Button::Press => Key::Press,
    }
}
