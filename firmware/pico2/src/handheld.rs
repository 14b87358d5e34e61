//! Start-up, and the running board as a program sees it.

use core::fmt;

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_hal::digital::PinState;
use rp235x_hal::multicore::Multicore;
use rp235x_hal::{Sio, Timer, Watchdog, gpio};

use crate::chip::clocks::{self, PERIPHERAL_HZ, SYSTEM_HZ};
use crate::chip::time::{self, Time};
use crate::chip::uart::{self, log};
use crate::chip::{self, LED_PIN, pins, watchdog};
use crate::input::Keypad;
use crate::screen::{Link, Panel, Screen};
use crate::{Board, Buttons, Canvas, fault, service_screens};

const FRAMES_PER_SECOND: u64 = 60;
const MICROS_PER_SECOND: u64 = 1_000_000;

/// The running board: its buttons, its panel and the time.
///
/// Reading the buttons, drawing and sleeping each feed the watchdog. A program that does none of
/// them for three seconds is taken to be stuck, and the board restarts.
pub struct Handheld {
    pub(crate) keypad: Keypad,
    pub(crate) led: pins::Output,
    screen: Screen,
    time: Time,
    watchdog: Watchdog,
    /// The sixtieth of a second in which [`Self::wait_for_frame`] last returned.
    last_frame: u64,
}

impl Handheld {
    /// Starts the board, with a line on the UART at each stage.
    ///
    /// Before it returns, the panel explains a fault that ended the last run, and shows the test
    /// screen if a button is being held.
    ///
    /// # Panics
    ///
    /// If it is called twice, or after the chip's peripherals have been taken.
    pub fn start(board: &Board) -> Self {
        let mut chip = chip::take().expect("the board can be started only once");
        let resets = &mut chip.RESETS;
        let (mut watchdog, start_cause) = watchdog::start(chip.WATCHDOG);
        let mut sio = Sio::new(chip.SIO);
        let gpios = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, sio.gpio_bank0, resets);
        let led = pins::output(LED_PIN, PinState::High);

        let plls = (chip.PLL_SYS, chip.PLL_USB);
        let clocks = clocks::start(chip.XOSC, chip.CLOCKS, plls, resets, &mut watchdog)
            .expect("the clock rates are within the chip's range");
        let mut time = Time(Timer::new_timer0(chip.TIMER0, resets, &clocks));
        uart::start(chip.UART0, gpios.gpio0, resets);
        log(format_args!(
            "tumblebox-pico2 {} on {}",
            env!("CARGO_PKG_VERSION"),
            board.name
        ));
        log(format_args!(
            "clocks: cores {SYSTEM_HZ} Hz, peripherals {PERIPHERAL_HZ} Hz"
        ));
        let last_fault = fault::explain(start_cause);
        if let Some(message) = &last_fault {
            log(format_args!("restarted after {message}"));
        }

        let keypad = Keypad::start(board, time.0.alarm_0().expect("the timer is new"));
        log(format_args!("buttons: {:?}", keypad.fitted()));

        let link = Link::start(board, (chip.SPI0, chip.SPI1), chip.DMA, resets);
        log(format_args!(
            "link: SPI{} at {} Hz",
            board.spi(),
            link.hertz()
        ));

        let panel = Panel::wake(board, link, &mut time);
        log(format_args!(
            "panel: ST7789, {} x {}",
            board.size.width, board.size.height
        ));

        let cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut sio.fifo);
        let screen = Screen::start(panel, board.size, cores);
        log(format_args!("core 1: waiting for frames"));

        let mut handheld = Self {
            keypad,
            led,
            screen,
            time,
            watchdog,
            last_frame: 0,
        };
        service_screens::show(&mut handheld, board, last_fault.as_deref());
        log(format_args!("ready"));
        handheld
    }

    /// The size of the picture, in pixels.
    pub fn size(&self) -> Size {
        self.screen.size()
    }

    /// The buttons that are held, debounced. Call it once for each tick of the game.
    ///
    /// No press is lost: a tap that came and went since the last call shows as held in this one and
    /// as released in the next. A button that was down at start-up is ignored until it comes up,
    /// so a stuck one does no harm.
    pub fn buttons(&mut self) -> Buttons {
        self.watchdog.feed();
        self.keypad.read()
    }

    /// Has `paint` paint a frame in the colours of `palette`, and returns while it is being sent.
    ///
    /// Paint everything every time, background first: only the finished frame reaches the panel,
    /// and only where it differs from the last. If frames come faster than the wire can carry them,
    /// this waits.
    ///
    /// # Panics
    ///
    /// If the palette is empty or has more than 256 colours.
    pub fn draw(&mut self, palette: &'static [Rgb565], paint: impl FnOnce(&mut Canvas)) {
        self.watchdog.feed();
        self.screen.draw(palette, paint);
    }

    /// Microseconds since start-up.
    pub fn micros(&self) -> u64 {
        self.time.micros()
    }

    /// Sleeps for up to a millisecond.
    pub fn nap(&mut self) {
        self.watchdog.feed();
        time::nap();
    }

    /// Sleeps until the next sixtieth of a second begins, unless one has begun since the last call.
    /// A loop that calls this runs 60 times a second, or as fast as it can if that is slower.
    pub fn wait_for_frame(&mut self) {
        while self.frame_now() == self.last_frame {
            self.nap();
        }
        self.last_frame = self.frame_now();
    }

    /// Writes a line on the UART: GPIO 0, at 115,200 baud.
    pub fn log(&mut self, line: fmt::Arguments) {
        log(line);
    }

    fn frame_now(&self) -> u64 {
        self.micros() * FRAMES_PER_SECOND / MICROS_PER_SECOND
    }
}
