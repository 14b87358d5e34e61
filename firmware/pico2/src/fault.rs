//! What happens after a panic or a hard fault: a line on the UART, then a restart.
//!
//! The line is also kept in RAM, for the next run to put on the panel. The handlers do not draw it
//! themselves, because the fault may have struck in the middle of a transfer to the panel.

#![expect(
    unsafe_code,
    reason = "exception entry, and RAM that start-up leaves alone"
)]

use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use cortex_m::peripheral::SCB;
use heapless::String;
use rp235x_hal::Sio;

use crate::chip::uart;
use crate::chip::watchdog::{self, StartCause, TIMEOUT_SECONDS};

const MESSAGE_BYTES: usize = 240;

/// The stack that the hard fault handler takes for itself, in bytes above the core's stack limit.
pub const HANDLER_STACK_BYTES: usize = 2048;

/// The bit of the fault status register that says the stack pointer hit its limit.
const STACK_OVERFLOW: u32 = 1 << 20;

/// Printable ASCII, padded with zeros.
#[unsafe(link_section = ".uninit.LAST_WORDS")]
static mut LAST_WORDS: MaybeUninit<[u8; MESSAGE_BYTES]> = MaybeUninit::uninit();

/// Why the last run ended, if it ended badly.
pub fn explain(cause: StartCause) -> Option<String<MESSAGE_BYTES>> {
    match cause {
        StartCause::Ordinary => None,
        StartCause::Timeout => {
            heapless::format!("watchdog: the program was stuck for {TIMEOUT_SECONDS} s").ok()
        }
        StartCause::Fault => {
            // SAFETY: `die` wrote the bytes before it restarted the chip.
            let bytes = unsafe { (&raw const LAST_WORDS).read_volatile().assume_init() };
            let text = bytes
                .into_iter()
                .take_while(|byte| (b' '..=b'~').contains(byte));
            Some(text.map(char::from).collect())
        }
    }
}

#[panic_handler]
fn panicked(info: &PanicInfo) -> ! {
    let (core, message) = (Sio::core() as u8, info.message());
    match info.location() {
        Some(place) => die(format_args!("panic on core {core}: {message} ({place})")),
        None => die(format_args!("panic on core {core}: {message}")),
    }
}

// After an overflow there is no stack left to report it with, so this moves the stack pointer back
// up before any Rust runs. What it overwrites no longer matters.
core::arch::global_asm!(
    ".section .HardFault.user, \"ax\"",
    ".global HardFault",
    ".type HardFault, %function",
    ".thumb_func",
    "HardFault:",
    "ldr r0, [sp, #24]", // The program counter that the exception saved.
    "mrs r1, msplim",
    "add r1, r1, #{stack}",
    "mov sp, r1",
    "b {report}",
    stack = const HANDLER_STACK_BYTES,
    report = sym hard_faulted,
);

extern "C" fn hard_faulted(address: u32) -> ! {
    let core = Sio::core() as u8;
    // SAFETY: reading this core's fault status changes nothing.
    let status = unsafe { (*SCB::PTR).cfsr.read() };
    if status & STACK_OVERFLOW != 0 {
        // There was no room to save the program counter, so `address` means nothing.
        die(format_args!("stack overflow on core {core}"))
    }
    die(format_args!(
        "hard fault on core {core} at {address:#010x} (CFSR {status:#010x})"
    ))
}

fn die(message: fmt::Arguments) -> ! {
    cortex_m::interrupt::disable();
    let mut words = LastWords {
        bytes: [0; MESSAGE_BYTES],
        length: 0,
    };
    // Of a message that is too long, the panel gets the beginning and the UART all.
    let _ = words.write_fmt(message);
    // SAFETY: nothing reads it before the restart, and a mixture of both cores' words is still text.
    unsafe { (&raw mut LAST_WORDS).write_volatile(MaybeUninit::new(words.bytes)) };
    uart::log_last_words(message);
    watchdog::restart_after_fault()
}

struct LastWords {
    bytes: [u8; MESSAGE_BYTES],
    length: usize,
}

impl Write for LastWords {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let byte = if character.is_ascii_graphic() {
                character as u8
            } else {
                b' '
            };
            *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = byte;
            self.length += 1;
        }
        Ok(())
    }
}
