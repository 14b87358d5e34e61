//! The whole board, as a test handles it: power, buttons, time, the panel and the terminal.

use std::ops::{Range, Sub};

use tumblebox_app::Key;

use crate::chip::{BootRom, Bus, CYCLES_PER_MICRO, Cpu};
use crate::{
    CYCLES_PER_SECOND, Call, Cst816, Firmware, MissCost, Panel, Picture, PinSetup, Qmi8658,
    RAM_START, Sensors, Wiring,
};

/// The cores take turns this long, in cycles. It is also how late an interrupt or an event can be.
const TURN: u64 = 10 * CYCLES_PER_MICRO;

/// Nothing that a test waits for takes this long.
const PATIENCE: u64 = 10 * CYCLES_PER_SECOND;

/// Running totals of cycles. Subtract two readings to get those of the time between.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// All of them.
    pub elapsed: u64,
    /// Those in which each core was awake.
    pub awake: [u64; 2],
    /// Those in which the panel was selected.
    pub sending: u64,
    /// Those in which the panel was selected and core 0 was awake.
    pub sending_while_computing: u64,
}

impl Sub for Activity {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            elapsed: self.elapsed - earlier.elapsed,
            awake: [0, 1].map(|core| self.awake[core] - earlier.awake[core]),
            sending: self.sending - earlier.sending,
            sending_while_computing: self.sending_while_computing - earlier.sending_while_computing,
        }
    }
}

/// A Pico 2 with a display plugged in. Time passes only in the methods whose names begin with `run`.
pub struct Board {
    bus: Box<Bus>,
    cores: [Cpu; 2],
    boot_rom: BootRom,
    activity: Activity,
    restarts: u32,
    /// How much of the terminal's text [`Self::run_until_line`] has been through.
    text_read: usize,
}

/// Power, buttons and time.
impl Board {
    /// A board at the moment of power-up.
    pub fn new(firmware: &Firmware, wiring: &'static Wiring) -> Self {
        let mut bus = Box::new(Bus::new(firmware.image.clone(), wiring));
        let (cores, boot_rom) = boot(&mut bus);
        Self {
            bus,
            cores,
            boot_rom,
            activity: Activity::default(),
            restarts: 0,
            text_read: 0,
        }
    }

    /// Closes or opens a button's contacts.
    pub fn set(&mut self, key: Key, down: bool) {
        self.ground(self.bus.wiring.pin_of(key), down);
    }

    /// Connects any pin to ground, or frees it.
    pub fn ground(&mut self, pin: usize, down: bool) {
        self.bus.grounded = self.bus.grounded & !(1 << pin) | u32::from(down) << pin;
    }

    /// Whatever is on the I2C bus.
    pub fn sensors(&mut self) -> &mut Sensors {
        &mut self.bus.sensors
    }

    /// The motion sensor, which must be there.
    pub fn tilt_sensor(&mut self) -> &mut Qmi8658 {
        self.bus.sensors.tilt.as_mut().expect("a motion sensor")
    }

    /// The touch controller, which must be there.
    pub fn touch_screen(&mut self) -> &mut Cst816 {
        self.bus.sensors.touch.as_mut().expect("a touch screen")
    }

    /// Lets some milliseconds pass.
    pub fn run_for(&mut self, millis: u64) {
        self.run_for_micros(1000 * millis);
    }

    /// Lets some microseconds pass.
    pub fn run_for_micros(&mut self, micros: u64) {
        let end = self.activity.elapsed + micros * CYCLES_PER_MICRO;
        while self.activity.elapsed < end {
            self.take_turns();
        }
    }

    /// Lets time pass until `what` is `done`.
    pub fn run_until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let end = self.activity.elapsed + PATIENCE;
        while !done(self) {
            assert!(
                self.activity.elapsed < end,
                "waited in vain for {what}, with the cores at {:#x?}\n{}",
                self.cores.each_ref().map(Cpu::address),
                self.terminal()
            );
            self.take_turns();
        }
    }

    /// Lets time pass until a new line on the terminal begins with `start`, and returns that line.
    pub fn run_until_line(&mut self, start: &str) -> String {
        loop {
            let from = self.text_read;
            self.run_until(start, |board| board.terminal()[from..].contains('\n'));
            let line = self.terminal()[from..]
                .split_inclusive('\n')
                .next()
                .unwrap_or_default()
                .to_owned();
            self.text_read += line.len();
            if line.starts_with(start) {
                return line.trim_end().to_owned();
            }
        }
    }

    /// Stops core 0 until core 1 has sent every frame that it was given, and returns the picture.
    pub fn run_until_shown(&mut self) -> Picture {
        self.run_until_stopped(0);
        let (mut awake, restarts) = (None, self.restarts);
        self.run_until("core 1 to finish", |board| {
            assert_eq!(board.restarts, restarts, "{}", board.terminal());
            let now = board.activity.awake[1];
            awake.replace(now) == Some(now) && !board.is_sending()
        });
        self.resume(0);
        assert_eq!(
            self.pin(self.bus.wiring.backlight),
            PinSetup::Output(true),
            "the backlight is off\n{}",
            self.terminal()
        );
        self.bus.panel.picture(self.bus.wiring.glass)
    }

    fn take_turns(&mut self) {
        let (start, end) = (self.activity.elapsed, self.activity.elapsed + TURN);
        let awake = self
            .cores
            .each_mut()
            .map(|core| core.run(&mut self.bus, start, end));
        self.bus.now = end;
        self.bus.advance_wires();
        self.boot_rom.serve(&mut self.cores[1], &mut self.bus);

        self.activity.elapsed = end;
        self.activity.awake = [0, 1].map(|core| self.activity.awake[core] + awake[core]);
        if self.is_sending() {
            self.activity.sending += TURN;
            self.activity.sending_while_computing += awake[0].min(TURN);
        }
        if self.bus.watchdog.bites(end) {
            self.restarts += 1;
            self.bus.restart();
            (self.cores, self.boot_rom) = boot(&mut self.bus);
        }
    }

    fn is_sending(&self) -> bool {
        self.pin(self.bus.wiring.chip_select) == PinSetup::Output(false)
    }
}

/// What can be seen from outside.
impl Board {
    /// Everything that the UART has sent.
    pub fn terminal(&self) -> &str {
        &self.bus.terminal
    }

    /// The panel's controller.
    pub fn panel(&self) -> &Panel {
        &self.bus.panel
    }

    /// Where the time has gone since power-up.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// How often the watchdog has restarted the chip.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// The job that a GPIO has been given.
    pub fn pin(&self, pin: usize) -> PinSetup {
        self.bus.peripherals.gpio.setup(pin)
    }

    /// Whether an output is driving high into a pin that is grounded.
    pub fn is_shorted(&self, pin: usize) -> bool {
        self.bus.drives_high(pin) && self.bus.grounded >> pin & 1 != 0
    }

    /// What a miss of the flash cache costs, as the registers have it.
    pub fn miss_cost(&self) -> MissCost {
        self.bus.flash.miss_cost()
    }

    /// The I2C's clock, as the registers have it.
    pub fn i2c_hz(&self) -> u64 {
        self.bus.peripherals.i2c.hertz()
    }

    /// The cores' clock, as the registers have it.
    pub fn system_hz(&self) -> u64 {
        self.bus.emulator.sys_clk_hz().into()
    }

    /// The SPI's clock, as the registers have it.
    pub fn spi_hz(&self) -> u64 {
        self.bus.peripherals.spi.hertz
    }

    /// The UART's rate, as the registers have it.
    pub fn baud(&self) -> u64 {
        self.bus.peripherals.uart.baud
    }
}

/// What a debugger could do.
impl Board {
    /// Reads a word of memory, or a register.
    pub fn read(&mut self, address: u32) -> u32 {
        self.bus.read(address, 4, 0)
    }

    /// Some of RAM.
    pub fn ram(&self, addresses: Range<u32>) -> &[u8] {
        &self.bus.ram[(addresses.start - RAM_START) as usize..(addresses.end - RAM_START) as usize]
    }

    /// Records the calls that core 0 makes of two functions, until the chip restarts.
    pub fn watch(&mut self, functions: [u32; 2]) {
        self.cores[0].watched = functions;
    }

    /// The finished calls of the watched functions, oldest first.
    pub fn calls(&self) -> &[Call] {
        &self.cores[0].calls
    }

    /// The addresses that a core's stack may use, from its limit to its top.
    pub fn stack(&self, core: usize) -> Range<u32> {
        self.cores[core].stack()
    }

    /// The most bytes of its stack that a core has had in use.
    pub fn deepest_stack(&self, core: usize) -> u32 {
        self.cores[core].deepest_stack()
    }

    /// Moves a core's stack pointer.
    pub fn set_stack_pointer(&mut self, core: usize, address: u32) {
        self.cores[core].set_stack_pointer(address);
    }

    /// Sends a core to another address.
    pub fn jump(&mut self, core: usize, address: u32) {
        self.cores[core].jump_to(address);
    }

    /// Stops a core, as soon as it holds no lock. Everything else keeps running.
    pub fn run_until_stopped(&mut self, core: usize) {
        self.run_until("the lock", |board| {
            !board.cores[core].is_in_critical_section()
        });
        self.cores[core].stopped = true;
    }

    /// Lets a stopped core go on.
    pub fn resume(&mut self, core: usize) {
        self.cores[core].stopped = false;
    }

    /// Makes the timer count from `micros` at power-up instead of from zero.
    pub fn give_timer_a_head_start(&mut self, micros: u64) {
        self.bus.timer_head_start = micros;
    }
}

fn boot(bus: &mut Bus) -> ([Cpu; 2], BootRom) {
    let mut cores = [0, 1].map(|number| Cpu::new(number, bus));
    let boot_rom = BootRom::boot(&mut cores[0], bus);
    (cores, boot_rom)
}
