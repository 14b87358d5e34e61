//! The RP2350: rp2350-emu 0.2.6, and a shim for what that version lacks or has wrong.
//!
//! The emulator supplies the two cores, the clock tree, the resets, and the cores' mailboxes and
//! spinlocks. The shim sits between the cores and the emulator's bus:
//!
//! | module | why the emulator's own will not do |
//! | --- | --- |
//! | `instructions` | it lacks or misreads some that the compiler uses |
//! | `cpu` | it checks the stack limit only when an exception is entered |
//! | `boot_rom` | it has none to start core 1 |
//! | `clocks` | it forgets the source of the peripheral clock |
//! | `flash` | it has no cache, and reads flash in no time |
//! | `gpio` | it has no pull-ups, and ignores what a pin is connected to |
//! | `i2c` | it refuses every address |
//! | `spi`, `uart` | their bytes cannot be observed, and DMA into them is slow to emulate |
//! | `timer`, `watchdog` | they count at the wrong rate, and nothing restarts |
//!
//! Time is counted in cycles of 150 MHz, from power-up.

mod boot_rom;
mod bus;
mod clocks;
mod core_bus;
mod cpu;
mod flash;
mod gpio;
mod i2c;
mod instructions;
mod outside;
mod registers;
mod spi;
mod timer;
mod uart;
mod watchdog;

pub use boot_rom::BootRom;
pub use bus::{Bus, RAM_START};
pub use cpu::{Call, Cpu};
pub use flash::MissCost;
pub use gpio::PinSetup;

/// The rate of the cores' clock.
pub const CYCLES_PER_SECOND: u64 = 150_000_000;

pub const CYCLES_PER_MICRO: u64 = CYCLES_PER_SECOND / 1_000_000;
