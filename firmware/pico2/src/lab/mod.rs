//! The physics lab on a board: buttons, touch, tilt and time in; frames and CSV out.

mod banner;
mod csv_stream;

use embedded_graphics::geometry::Point;
use static_cell::ConstStaticCell;
use tumblebox_app::{
    ARENA_BYTES, App, DEFAULT_SEED, Input, Key, Keys, PALETTE, Pacer, Screen, Settings, Tilt,
};

use crate::{Board, Button, Buttons, Canvas, Handheld};
use banner::Banner;
use csv_stream::CsvStream;

static ARENA: ConstStaticCell<[u8; ARENA_BYTES]> = ConstStaticCell::new([0; ARENA_BYTES]);

/// Starts `board` and runs the lab on it. The scene's measurements go to the UART as CSV.
///
/// # Panics
///
/// If the panel is too small for the lab. The panel then says so.
pub fn run(board: &Board) -> ! {
    let mut handheld = Handheld::start(board);
    let screen = screen_of(board);
    let mut app = App::new(ARENA.take(), screen, Settings::default(), DEFAULT_SEED);
    handheld.log(format_args!("lab: arena of {ARENA_BYTES} bytes"));

    let (mut pacer, mut csv, mut banner) = (Pacer::new(), CsvStream::new(&app), Banner::new());
    // The row of time zero. No tick is due yet.
    csv.send(&app, &handheld, u64::MAX, 0);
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
            lab_tick(&mut app, &Sensed::by(&mut handheld));
            csv.follow(&app);
        }
        let tick_micros = (handheld.micros() - now) / u64::from(ticks);
        banner.follow(now);
        handheld.draw(&PALETTE, |canvas| {
            lab_draw(&app, canvas, &pacer);
            banner.paint(canvas);
        });
        let next_tick = now + u64::from(pacer.micros_to_next_tick());
        csv.send(&app, &handheld, next_tick, tick_micros);
    }
}

fn screen_of(board: &Board) -> Screen {
    let screen = Screen::new(board.size.width, board.size.height)
        .unwrap_or_else(|error| panic!("{error}"))
        .with_corner_radius(board.corner_radius);
    let has_touch = (board.sensors).is_some_and(|fitting| fitting.touch_reset.is_some());
    if has_touch && board.button_pins.iter().all(Option::is_none) {
        screen.with_touch_only()
    } else {
        screen
    }
}

// What follows keeps its names and its C layout in the ELF. A breakpoint on the two functions sees
// the input of each tick and the cost of each frame, which is how the emulated board follows the lab.

#[repr(C)]
struct Sensed {
    held: Buttons,
    touch: Pair,
    tilt: Pair,
}

/// A tag word, which is 1 for `Some`, and then two numbers.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Pair {
    None,
    Some(i32, i32),
}

impl Pair {
    fn map<T>(self, make: impl FnOnce(i32, i32) -> T) -> Option<T> {
        match self {
            Self::None => None,
            Self::Some(x, y) => Some(make(x, y)),
        }
    }
}

impl Sensed {
    fn by(handheld: &mut Handheld) -> Self {
        let (touch, tilt) = (handheld.touch(), handheld.tilt());
        Self {
            held: handheld.buttons(),
            touch: touch.map_or(Pair::None, |Point { x, y }| Pair::Some(x, y)),
            tilt: tilt.map_or(Pair::None, |[x, y, _]| Pair::Some(x.into(), y.into())),
        }
    }
}

#[expect(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn lab_tick(app: &mut App, sensed: &Sensed) {
    let input = Input::from(sensed.held.iter().map(key_of).collect::<Keys>())
        .with_pointer(sensed.touch.map(Point::new))
        .with_tilt(sensed.tilt.map(|x, y| Tilt::new(x as i16, y as i16)));
    app.tick(input);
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
