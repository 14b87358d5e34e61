//! The lab on the emulated board, played by its buttons or by touch, with a twin on the host.
//!
//! Real time decides which tick sees a press, so the twin cannot be scripted in advance. It is given
//! the input that the firmware passes to each tick, as a breakpoint sees them.

use embedded_graphics::prelude::Point;
use tumblebox::BodyRef;
use tumblebox_app::{
    ARENA_BYTES, App, DEFAULT_SEED, Input, Key, Keys, PALETTE, Pace, SCENES, Screen, Settings, Tilt,
};

use crate::{Board, Call, Firmware, Picture, Wiring};

/// The keys that the firmware's `Buttons` stands for, from its lowest bit up.
const KEYS_BY_BIT: [Key; 9] = [
    Key::A,
    Key::B,
    Key::X,
    Key::Y,
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::Press,
];

const OPEN_OR_CLOSE: Key = Key::A;
const UP_OR_LESS: Key = Key::B;
const DOWN_OR_MORE: Key = Key::Y;
const SELECT: Key = Key::X;

/// The menu ends with "Default settings", "Help" and "Scenes".
const ROWS_AFTER_SETTINGS: usize = 3;

/// No value is this many presses away.
const MOST_PRESSES: usize = 300;

/// The lab's firmware, running.
pub struct Lab {
    /// The board that it runs on.
    pub board: Board,
    twin: App<'static>,
    tick_function: u32,
    /// How many of the board's recorded calls the twin has been through.
    followed: usize,
}

impl Lab {
    /// Builds the firmware for a display, powers it up, and waits for the first frame.
    pub fn start(wiring: &'static Wiring) -> Self {
        Self::start_after(wiring, |_| {})
    }

    /// As [`Self::start`], with the board handed to `prepare` first.
    pub fn start_after(wiring: &'static Wiring, prepare: impl FnOnce(&mut Board)) -> Self {
        let firmware = Firmware::lab(wiring.name);
        let mut board = Board::new(&firmware, wiring);
        let tick_function = firmware.address_of("lab_tick");
        board.watch([tick_function, firmware.address_of("lab_draw")]);
        prepare(&mut board);

        let twin = App::new(
            vec![0; ARENA_BYTES].leak(),
            wiring.screen(),
            Settings::default(),
            DEFAULT_SEED,
        );
        let mut lab = Self {
            board,
            twin,
            tick_function,
            followed: 0,
        };
        lab.run_frames(1);
        lab
    }

    /// The app on the host, after every tick that the board has run.
    pub fn twin(&mut self) -> &App<'static> {
        self.follow(self.board.calls().len());
        &self.twin
    }

    /// The twin's dynamic bodies.
    pub fn moving_bodies(&mut self) -> impl Iterator<Item = BodyRef<'_>> {
        self.twin()
            .world()
            .bodies()
            .filter(|body| body.is_dynamic())
    }

    /// The keys of every tick so far.
    pub fn inputs(&self) -> Vec<Keys> {
        self.ticks().map(|tick| input_of(tick).keys).collect()
    }

    /// The whole input of every tick so far.
    pub fn whole_inputs(&self) -> Vec<Input> {
        self.ticks().map(input_of).collect()
    }

    /// Every call that ran a tick, oldest first.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.board
            .calls()
            .iter()
            .filter(|call| call.function == self.tick_function)
    }

    /// Every call that painted a frame, oldest first.
    pub fn paintings(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.board
            .calls()
            .iter()
            .filter(|call| call.function != self.tick_function)
    }

    /// Lets time pass until the firmware has painted `count` more frames.
    pub fn run_frames(&mut self, count: usize) {
        let tick_function = self.tick_function;
        for _ in 0..count {
            self.run_until_call("a frame", |call| call.function != tick_function);
        }
    }

    /// Closes or opens a button's contacts, and waits for a tick to see it. On a board with no
    /// buttons, it touches the button's legend instead.
    pub fn set(&mut self, key: Key, down: bool) {
        if self.twin.screen().is_touch_only() {
            return self.set_finger(down.then(|| legend_of(key, self.twin.screen())));
        }
        self.board.set(key, down);
        let tick_function = self.tick_function;
        self.run_until_call("a tick to see the button", |call| {
            call.function == tick_function && input_of(call).keys.contains(key) == down
        });
    }

    /// Presses and releases a button.
    pub fn tap(&mut self, key: Key) {
        self.set(key, true);
        self.set(key, false);
    }

    /// Puts a finger on a pixel or lifts it, and waits for a tick to see that.
    pub fn set_finger(&mut self, finger: Option<Point>) {
        self.board.touch_screen().finger = finger;
        let tick_function = self.tick_function;
        self.run_until_call("a tick to see the finger", |call| {
            call.function == tick_function && input_of(call).pointer == finger
        });
    }

    /// Touches a pixel and lets go.
    pub fn touch(&mut self, point: Point) {
        self.set_finger(Some(point));
        self.set_finger(None);
    }

    /// Opens the menu and selects the row that is `rows` below the first, or above it if negative.
    pub fn choose(&mut self, rows: isize) {
        self.tap(OPEN_OR_CLOSE);
        for _ in 0..rows.abs() {
            self.tap(if rows < 0 { UP_OR_LESS } else { DOWN_OR_MORE });
        }
        self.tap(SELECT);
    }

    /// Starts a scene from the picker.
    pub fn open_scene(&mut self, name: &str) {
        let row_of = |name| {
            SCENES
                .iter()
                .position(|scene| scene.name() == name)
                .expect("a scene")
        };
        let (from, to) = (row_of(self.twin().settings().scene().name()), row_of(name));
        self.choose(-1);
        for _ in 0..from.abs_diff(to) {
            self.tap(if to < from { UP_OR_LESS } else { DOWN_OR_MORE });
        }
        self.tap(SELECT);
        assert_eq!(self.twin().settings().scene().name(), name);
    }

    /// The value of one of the running scene's settings, as text.
    pub fn setting(&mut self, name: &str) -> String {
        let mut settings = self.twin().settings().iter();
        settings
            .find(|(setting, _)| setting.name() == name)
            .expect("a setting")
            .1
            .to_string()
    }

    /// Changes a setting from the menu, a press at a time, until it reads `value`.
    pub fn change_setting(&mut self, name: &str, value: &str) {
        let settings = self.twin().settings().scene().settings();
        let from_last = settings
            .iter()
            .rev()
            .position(|setting| setting.name() == name);
        self.choose(-1 - (ROWS_AFTER_SETTINGS + from_last.expect("a setting")) as isize);

        let wanted = value.parse::<f32>().ok();
        let mut was_rising = None;
        for presses in 0.. {
            let present = self.setting(name);
            if present == value {
                break;
            }
            assert!(
                presses < MOST_PRESSES,
                "the menu cannot make {name} {value}"
            );
            let Some(wanted) = wanted else {
                self.tap(SELECT);
                continue;
            };
            let rising = present.parse().is_ok_and(|present: f32| present < wanted);
            if was_rising.replace(rising) == Some(!rising) {
                // It has gone past, so on to the next finer digit.
                self.tap(SELECT);
            }
            self.tap(if rising { DOWN_OR_MORE } else { UP_OR_LESS });
        }
        // A number has a page of its own, over the menu.
        let pages_open = 1 + usize::from(wanted.is_some());
        for _ in 0..pages_open {
            self.tap(OPEN_OR_CLOSE);
        }
    }

    /// Checks that the next frame reaches the panel exactly as the twin paints it, apart from the
    /// frame rate, and that no frame so far has written a pixel twice. Returns the picture, and
    /// saves it under `name`.
    pub fn assert_same_picture(&mut self, name: &str) -> Picture {
        self.run_frames(1);
        let painted = self.board.calls().len();
        // Core 0 has certainly handed that frame over once it has run another tick.
        self.run_until_call("a tick", |_| true);
        let shown = self.board.run_until_shown();
        let path = shown.save(name);

        self.follow(painted);
        let mut indices = vec![0; self.twin.screen().pixels()];
        self.twin.draw(&mut indices, Pace::default());
        let pixels = indices
            .into_iter()
            .map(|index| PALETTE[usize::from(index)])
            .collect();
        let expected = Picture {
            size: shown.size,
            pixels,
        };
        let mut wrong = shown.differences(&expected);
        wrong.retain(|&point| !self.twin.pace_area().contains(point));
        if let Some(first) = wrong.first() {
            let host = expected.save(&format!("{name}-on-the-host"));
            panic!(
                "{} pixels differ, from {first}: see {path:?} and {host:?}",
                wrong.len()
            );
        }
        assert!(
            self.board
                .panel()
                .transfers()
                .iter()
                .all(|transfer| transfer.written_twice == 0)
        );
        shown
    }

    /// Lets time pass until a call that is `wanted` has finished, without a restart.
    fn run_until_call(&mut self, what: &str, wanted: impl Fn(&Call) -> bool) {
        let (from, restarts) = (self.board.calls().len(), self.board.restarts());
        self.board.run_until(what, |board| {
            assert_eq!(board.restarts(), restarts, "{}", board.terminal());
            board.calls()[from..].iter().any(&wanted)
        });
    }

    fn follow(&mut self, calls: usize) {
        let new = &self.board.calls()[self.followed..calls];
        for call in new
            .iter()
            .filter(|call| call.function == self.tick_function)
        {
            self.twin.tick(input_of(call));
        }
        self.followed = calls;
    }
}

/// The legends are in the four corners.
fn legend_of(key: Key, screen: Screen) -> Point {
    const INSET: Point = Point::new(45, 16);
    let far = Point::new(screen.width() as i32, screen.height() as i32) - INSET;
    match key {
        Key::A => INSET,
        Key::B => Point::new(INSET.x, far.y),
        Key::X => Point::new(far.x, INSET.y),
        Key::Y => far,
        _ => panic!("{key:?} has no legend"),
    }
}

/// Reads the firmware's `Sensed`.
fn input_of(tick: &Call) -> Input {
    let [held, touched, x, y, tilted, right, up] = tick.pointed_to;
    let keys = (0..)
        .zip(KEYS_BY_BIT)
        .filter(|(bit, _)| held >> bit & 1 != 0);
    Input::from(keys.map(|(_, key)| key).collect::<Keys>())
        .with_pointer((touched == 1).then(|| Point::new(x as i32, y as i32)))
        .with_tilt((tilted == 1).then(|| Tilt::new(right as i16, up as i16)))
}
