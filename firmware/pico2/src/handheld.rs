//! Start-up, and the running board as a program sees it.

use core::fmt;

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_hal::digital::PinState;
use rp235x_hal::multicore::Multicore;
use rp235x_hal::{Sio, Timer, Watchdog, gpio};

use crate::alerts::Alerts;
use crate::chip::clocks::{self, PERIPHERAL_HZ, SYSTEM_HZ};
use crate::chip::i2c::I2c;
use crate::chip::pins::{self, Override};
use crate::chip::time::{self, Time};
use crate::chip::uart::{self, log};
use crate::chip::{self, flash, shorts, watchdog};
use crate::input::Keypad;
use crate::power::{Gesture, Power};
use crate::screen::{Link, Panel, Screen};
use crate::{Board, Buttons, Canvas, fault, heartbeat, sensors, service_screens};

const FRAMES_PER_SECOND: u64 = 60;
const MICROS_PER_SECOND: u64 = 1_000_000;

/// Beyond this a slow frame makes the game play slower, rather than the next frame slower still.
const MOST_TICKS_PER_FRAME: u64 = 6;

/// How long the LED is on, and then off, once an output has been shorted.
const ALARM_BLINK_MICROS: u64 = 80_000;

/// The running board: its buttons and sensors, its panel and the time.
///
/// Reading the buttons, drawing and sleeping each feed the watchdog. A program that does none of
/// them for three seconds is taken to be stuck, and the board restarts.
pub struct Handheld {
    pub(crate) board: Board,
    pub(crate) keypad: Keypad,
    /// Set by a tap of the power key, for the test screen to clear.
    pub(crate) power_key_tapped: bool,
    led: Option<pins::Output>,
    power: Option<Power>,
    alerts: Alerts,
    screen: Screen,
    time: Time,
    watchdog: Watchdog,
    /// The sixtieth of a second in which [`Self::wait_for_frame`] last returned.
    last_frame: Option<u64>,
}

impl Handheld {
    /// Starts the board, with a line on the UART at each stage.
    ///
    /// Before it returns, the panel explains a fault that ended the last run or a sensor that does
    /// not answer, and shows the test screen if a button is being held.
    ///
    /// # Panics
    ///
    /// If it is called twice, or after the chip's peripherals have been taken.
    pub fn start(board: &Board) -> Self {
        let mut chip = chip::take().expect("the board can be started only once");
        let resets = &mut chip.RESETS;
        let mut sio = Sio::new(chip.SIO);
        let gpios = gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, sio.gpio_bank0, resets);
        let mut power = board.power.map(Power::latch);
        let (mut watchdog, start_cause) = watchdog::start(chip.WATCHDOG);
        let led = board.led.map(|pin| pins::output(pin, PinState::High));
        board.pins_to_pull_up().for_each(pins::pull_up);

        let flash_hz = flash::speed_up(&chip.QMI, &chip.PADS_QSPI);
        let plls = (chip.PLL_SYS, chip.PLL_USB);
        let clocks = clocks::start(chip.XOSC, chip.CLOCKS, plls, resets, &mut watchdog)
            .expect("the clock rates are within the chip's range");
        let mut time = Time(Timer::new_timer0(chip.TIMER0, resets, &clocks));
        let started = time.micros();
        uart::start(chip.UART0, gpios.gpio0, resets);
        let version = env!("CARGO_PKG_VERSION");
        log(format_args!("tumblebox-pico2 {version} on {}", board.name));
        log(format_args!(
            "clocks: cores {SYSTEM_HZ} Hz, peripherals {PERIPHERAL_HZ} Hz, flash {flash_hz} Hz"
        ));
        let last_fault = fault::explain(start_cause);
        if let Some(message) = &last_fault {
            log(format_args!("restarted after {message}"));
        }

        heartbeat::start(time.0.alarm_0().expect("the timer is new"));
        let keypad = Keypad::start(board);
        log(format_args!("buttons: {:?}", keypad.fitted()));

        let link = Link::start(board, (chip.SPI0, chip.SPI1), chip.DMA, resets);
        let (spi, spi_hz) = (board.spi(), link.hertz());
        log(format_args!("link: SPI{spi} at {spi_hz} Hz"));

        // The sensors are found and set up while the panel wakes.
        if let Some(fitting) = board.sensors {
            let bus = I2c::start(fitting.pins, (chip.I2C0, chip.I2C1), chip.RESETS);
            sensors::start(bus, fitting, board.size);
        }
        let panel = Panel::wake(board, link, &mut time);
        let Size { width, height } = board.size;
        log(format_args!("panel: ST7789, {width} x {height}"));
        let alerts = Alerts::start();

        let cores = Multicore::new(&mut chip.PSM, &mut chip.PPB, &mut sio.fifo);
        let screen = Screen::start(panel, board.size, cores);
        log(format_args!("core 1: waiting for frames"));

        if let Some(power) = &mut power {
            power.notice_first_press(started);
        }
        let mut handheld = Self {
            board: *board,
            keypad,
            power_key_tapped: false,
            led,
            power,
            alerts,
            screen,
            time,
            watchdog,
            last_frame: None,
        };
        service_screens::show(&mut handheld, last_fault.as_deref());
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

    /// What the motion sensor reads, in thousandths of g: to the right of the picture, to its top,
    /// and out of the glass. At rest that is 1 g *away* from the ground, so an upright board gives
    /// `[0, 1000, 0]`, and gravity is the opposite of the reading.
    ///
    /// It never waits. It is `None` if the board has no sensor, or while that does not answer.
    pub fn tilt(&self) -> Option<[i16; 3]> {
        sensors::tilt()
    }

    /// The pixel that is being touched, on a board with a touch screen. Call it once for each tick
    /// of the game: as with the buttons, a tap that came and went since the last call is not lost.
    pub fn touch(&mut self) -> Option<Point> {
        sensors::touch()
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
        self.look_after_board();
        self.screen.draw(palette, paint);
    }

    /// Microseconds since start-up.
    pub fn micros(&self) -> u64 {
        self.time.micros()
    }

    /// Sleeps for up to a millisecond.
    pub fn nap(&mut self) {
        self.look_after_board();
        time::nap();
    }

    /// Sleeps until the next sixtieth of a second begins, unless one has begun since the last call.
    /// A loop that calls this runs 60 times a second, or as fast as it can if that is slower.
    pub fn wait_for_frame(&mut self) {
        self.wait_for_ticks();
    }

    /// As [`Self::wait_for_frame`], and returns how many ticks of 1/60 s to run before drawing: one
    /// for each that has begun since the last call, but at most six. A game that does so keeps its
    /// speed when its frames are slow.
    pub fn wait_for_ticks(&mut self) -> u32 {
        while Some(self.frame_now()) == self.last_frame {
            self.nap();
        }
        let now = self.frame_now();
        let begun = self.last_frame.replace(now).map_or(1, |last| now - last);
        begun.min(MOST_TICKS_PER_FRAME) as u32
    }

    /// Writes a line on the UART: GPIO 0, at 115,200 baud.
    pub fn log(&mut self, line: fmt::Arguments) {
        log(line);
    }

    pub(crate) fn light_led(&mut self, lit: bool) {
        if let Some(led) = &mut self.led {
            pins::set(led, lit.into());
        }
    }

    /// All that must be done now and then, whatever the program is doing.
    fn look_after_board(&mut self) {
        self.watchdog.feed();
        self.alerts.update();
        if shorts::found() != 0 {
            self.light_led((self.micros() / ALARM_BLINK_MICROS).is_multiple_of(2));
        }
        let time = self.time;
        match self
            .power
            .as_mut()
            .and_then(|key| key.gesture(time.micros()))
        {
            Some(Gesture::HeldFromPowerUp) => service_screens::show_test_screen(self),
            Some(Gesture::Tap) => self.power_key_tapped = true,
            Some(Gesture::Hold) => self.switch_off(),
            None => {}
        }
    }

    /// Returns only on USB, when the power key is pressed again.
    fn switch_off(&mut self) {
        let (Some(power), Some(backlight)) = (&mut self.power, self.board.pins.backlight) else {
            return;
        };
        // The dark tells the owner to let go of the key.
        pins::overrule(backlight, Override::Low);
        power.switch_off(|| {
            self.watchdog.feed();
            time::nap();
        });
        pins::overrule(backlight, Override::None);
        sensors::forget_taps();
    }

    fn frame_now(&self) -> u64 {
        self.micros() * FRAMES_PER_SECOND / MICROS_PER_SECOND
    }
}
