//! Lines of text on UART0, from anywhere: start-up, the program, or a fault handler on either core.

use core::fmt::{self, Write};

use rp235x_hal::fugit::HertzU32;
use rp235x_hal::gpio::bank0::Gpio0;
use rp235x_hal::gpio::{FunctionNull, FunctionUart, Pin, PullDown};
use rp235x_hal::pac;
use rp235x_hal::uart::{DataBits, Pins, StopBits, UartConfig, UartPeripheral};

use super::clocks::PERIPHERAL_HZ;

const BAUD: u32 = 115_200;

/// Starts the UART, for sending only: eight data bits, no parity, one stop bit.
pub fn start(uart: pac::UART0, pin: Pin<Gpio0, FunctionNull, PullDown>, resets: &mut pac::RESETS) {
    let pins = Pins::default().tx(pin.into_function::<FunctionUart>());
    let format = UartConfig::new(HertzU32::Hz(BAUD), DataBits::Eight, None, StopBits::One);
    UartPeripheral::new(uart, pins, resets)
        .enable(format, HertzU32::Hz(PERIPHERAL_HZ))
        .expect("the baud rate is within the UART's range");
}

/// Writes a line. It returns at once if the line fits in the UART's 32-byte queue.
pub fn log(line: fmt::Arguments) {
    if let Some(mut port) = Port::started() {
        // A line is only cut short if a `Display` implementation fails, which nothing here can mend.
        let _ = write!(port, "{line}\r\n");
    }
}

/// Waits until the last byte has left the pin.
pub fn flush() {
    if let Some(Port(uart)) = Port::started() {
        while uart.uartfr().read().busy().bit() {}
    }
}

struct Port(pac::UART0);

#[expect(
    unsafe_code,
    reason = "a fault handler cannot borrow the UART from the program"
)]
impl Port {
    fn started() -> Option<Self> {
        // SAFETY: sharing only the queue and its flags can at worst mix two lines.
        let (resets, uart) = unsafe { (pac::RESETS::steal(), pac::UART0::steal()) };
        let started =
            resets.reset_done().read().uart0().bit() && uart.uartcr().read().uarten().bit();
        started.then_some(Self(uart))
    }

    fn send(&mut self, byte: u8) {
        while self.0.uartfr().read().txff().bit() {}
        // SAFETY: every byte is valid data.
        self.0.uartdr().write(|w| unsafe { w.data().bits(byte) });
    }
}

impl Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.send(byte));
        Ok(())
    }
}
