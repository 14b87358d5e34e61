//! Pins chosen by number, since a [`Board`](crate::Board) is data and not a type.

use embedded_hal::digital::{OutputPin, PinState};
use rp235x_hal::gpio::{
    self, DynBankId, DynPinId, DynPullType, Function, FunctionI2c, FunctionSioInput,
    FunctionSioOutput, FunctionSpi, OutputDriveStrength, OutputSlewRate, Pin,
};
use rp235x_hal::pac;

use super::shorts;

/// The RP2350A's.
pub const GPIO_COUNT: usize = 30;

/// A pin that the program drives.
pub type Output = Pin<DynPinId, FunctionSioOutput, DynPullType>;

/// What is found on a pin that is driven.
pub enum Level {
    High,
    Low,
    /// Driven high, and low all the same.
    HeldDown,
}

/// What a pin does in spite of its job.
pub enum Override {
    None,
    Low,
    Floating,
}

/// Makes a pin an output that starts at `level`.
pub fn output(number: u8, level: PinState) -> Output {
    let mut pin = claim(number, DynPullType::None);
    set(&mut pin, level);
    shorts::guard(number);
    pin
}

/// Drives an output, which cannot fail.
#[inline(always)]
pub fn set(pin: &mut Output, level: PinState) {
    let Ok(()) = pin.set_state(level);
}

/// Makes a pin an input that reads high until something connects it to ground.
pub fn pull_up(number: u8) {
    claim::<FunctionSioInput>(number, DynPullType::Up);
}

/// Hands a pin to its SPI controller, with edges sharp enough for 62.5 MHz.
pub fn connect_to_spi(number: u8) {
    let mut pin = claim::<FunctionSpi>(number, DynPullType::None);
    pin.set_drive_strength(OutputDriveStrength::EightMilliAmps);
    pin.set_slew_rate(OutputSlewRate::Fast);
    shorts::guard(number);
}

/// Hands a pin to its I2C controller. The pull-up keeps the line high when no chip is there.
pub fn connect_to_i2c(number: u8) {
    claim::<FunctionI2c>(number, DynPullType::Up);
}

pub fn level(number: u8) -> Level {
    let status = bank().gpio(number.into()).gpio_status().read();
    match (status.infrompad().bit(), status.outtopad().bit()) {
        (true, _) => Level::High,
        (false, false) => Level::Low,
        (false, true) => Level::HeldDown,
    }
}

/// Acts between the pin and whatever drives it, which need not know.
pub fn overrule(number: u8, with: Override) {
    let bank = bank();
    let control = bank.gpio(number.into()).gpio_ctrl();
    critical_section::with(|_| {
        control.modify(|_, w| match with {
            Override::None => w.outover().normal().oeover().normal(),
            Override::Low => w.outover().low().oeover().enable(),
            Override::Floating => w.outover().normal().oeover().disable(),
        });
    });
}

#[expect(
    unsafe_code,
    reason = "the pins themselves belong to the SPI, the I2C or the other core"
)]
fn bank() -> pac::IO_BANK0 {
    // SAFETY: this only reads, or changes overrides, which no pin's owner touches.
    unsafe { pac::IO_BANK0::steal() }
}

#[expect(
    unsafe_code,
    reason = "the HAL cannot tell that a pin number is used only once"
)]
fn claim<F: Function>(number: u8, pull: DynPullType) -> Pin<DynPinId, F, DynPullType> {
    let id = DynPinId {
        bank: DynBankId::Bank0,
        num: number,
    };
    // SAFETY: a `Board` refuses to give a pin two jobs, and only one board is ever started.
    let mut pin = unsafe { gpio::new_pin(id) };
    pin.set_pull_type(pull);
    pin.try_into_function()
        .unwrap_or_else(|_| panic!("GPIO {number} cannot do that job"))
}
