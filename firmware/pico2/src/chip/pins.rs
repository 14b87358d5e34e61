//! Pins chosen by number, since a [`Board`](crate::Board) is data and not a type.

use embedded_hal::digital::{OutputPin, PinState};
use rp235x_hal::gpio::{
    self, DynBankId, DynPinId, DynPullType, Function, FunctionSioInput, FunctionSioOutput,
    FunctionSpi, OutputDriveStrength, OutputSlewRate, Pin,
};

/// A pin that the program drives.
pub type Output = Pin<DynPinId, FunctionSioOutput, DynPullType>;

/// Makes a pin an output that starts at `level`.
pub fn output(number: u8, level: PinState) -> Output {
    let mut pin = claim(number, DynPullType::None);
    set(&mut pin, level);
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
