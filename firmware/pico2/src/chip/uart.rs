//! Lines of text on UART0: those that are waited for, and those that must cost no time.

use core::fmt::{self, Write};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

use rp235x_hal::fugit::HertzU32;
use rp235x_hal::gpio::bank0::Gpio0;
use rp235x_hal::gpio::{FunctionNull, FunctionUart, Pin, PullDown};
use rp235x_hal::pac;
use rp235x_hal::uart::{DataBits, Pins, StopBits, UartConfig, UartPeripheral};

use super::clocks::PERIPHERAL_HZ;

const BAUD: u32 = 115_200;

/// A power of two, so that the counts below can wrap.
const BACKLOG_BYTES: usize = 1024;

/// Text that is waiting for the wire. It takes no lock, so a fault handler can always send it.
static BACKLOG: [AtomicU8; BACKLOG_BYTES] = [const { AtomicU8::new(0) }; BACKLOG_BYTES];
/// How many bytes have ever gone into the backlog, and how many have come out.
static ACCEPTED: AtomicUsize = AtomicUsize::new(0);
static SENT: AtomicUsize = AtomicUsize::new(0);

/// Set while a line is being waited for. The backlog is then left to whoever writes that line.
static RESERVED: AtomicBool = AtomicBool::new(false);

/// Starts the UART, for sending only: eight data bits, no parity, one stop bit.
pub fn start(uart: pac::UART0, pin: Pin<Gpio0, FunctionNull, PullDown>, resets: &mut pac::RESETS) {
    let pins = Pins::default().tx(pin.into_function::<FunctionUart>());
    let format = UartConfig::new(HertzU32::Hz(BAUD), DataBits::Eight, None, StopBits::One);
    UartPeripheral::new(uart, pins, resets)
        .enable(format, HertzU32::Hz(PERIPHERAL_HZ))
        .expect("the baud rate is within the UART's range");
}

/// Writes a line, after the backlog. It returns at once if all fits in the UART's 32-byte queue.
pub fn log(line: fmt::Arguments) {
    reserve_and_write(line);
    RESERVED.store(false, Release);
}

/// Writes a line from a fault handler on either core, and waits until it has left the pin.
pub fn log_last_words(line: fmt::Arguments) {
    if let Some(Port(uart)) = reserve_and_write(line) {
        while uart.uartfr().read().busy().bit() {}
    }
}

/// Adds all that `write` writes to the backlog or, if that does not fit, none of it. It never waits.
/// Returns whether the text was taken. Only the program on core 0 may call it.
pub fn offer(write: impl FnOnce(&mut Draft) -> fmt::Result) -> bool {
    let mut draft = Draft {
        end: ACCEPTED.load(Relaxed),
    };
    let taken = !RESERVED.load(Acquire) && write(&mut draft).is_ok();
    if taken {
        ACCEPTED.store(draft.end, Release);
    }
    taken
}

/// Tops up the UART's queue from the backlog. The queue lasts 2.8 ms, so call it every millisecond.
pub fn pump() {
    if has_backlog()
        && !RESERVED.load(Acquire)
        && let Some(mut port) = Port::started()
    {
        port.top_up();
    }
}

fn has_backlog() -> bool {
    SENT.load(Relaxed) != ACCEPTED.load(Acquire)
}

fn reserve_and_write(line: fmt::Arguments) -> Option<Port> {
    RESERVED.swap(true, Acquire);
    let mut port = Port::started()?;
    while has_backlog() {
        port.top_up();
    }
    // A line is only cut short if a `Display` implementation fails, which nothing here can mend.
    let _ = write!(port, "{line}\r\n");
    Some(port)
}

/// Text in the backlog's free room, which does not count until [`offer`] takes it.
pub struct Draft {
    end: usize,
}

impl Draft {
    fn push(&mut self, byte: u8) -> fmt::Result {
        if self.end.wrapping_sub(SENT.load(Acquire)) >= BACKLOG_BYTES {
            return Err(fmt::Error);
        }
        BACKLOG[self.end % BACKLOG_BYTES].store(byte, Relaxed);
        self.end = self.end.wrapping_add(1);
        Ok(())
    }
}

impl Write for Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // A terminal needs both halves of a line end.
            if byte == b'\n' {
                self.push(b'\r')?;
            }
            self.push(byte)?;
        }
        Ok(())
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

    fn top_up(&mut self) {
        let (mut sent, accepted) = (SENT.load(Relaxed), ACCEPTED.load(Acquire));
        while sent != accepted && !self.is_full() {
            self.push(BACKLOG[sent % BACKLOG_BYTES].load(Relaxed));
            sent = sent.wrapping_add(1);
            SENT.store(sent, Release);
        }
    }

    fn is_full(&self) -> bool {
        self.0.uartfr().read().txff().bit()
    }

    fn push(&mut self, byte: u8) {
        // SAFETY: every byte is valid data.
        self.0.uartdr().write(|w| unsafe { w.data().bits(byte) });
    }
}

impl Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            while self.is_full() {}
            self.push(byte);
        }
        Ok(())
    }
}
