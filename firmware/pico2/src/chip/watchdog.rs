//! The watchdog, which restarts the chip and remembers why.

use rp235x_hal::fugit::MicrosDurationU32;
use rp235x_hal::watchdog::ScratchRegister;
use rp235x_hal::{Watchdog, pac};

/// How long the program may go without a call to its [`Handheld`](crate::Handheld). Far longer than
/// a tick of the fullest arena, and short enough that a player would still be waiting.
pub const TIMEOUT_SECONDS: u32 = 3;

/// A register that keeps its value through a restart, and is zero after a power cut.
const NOTE: ScratchRegister = ScratchRegister::Scratch0;

/// The boot ROM also restarts through the watchdog, after flashing, but leaves neither note.
const NOTE_RUNNING: u32 = u32::from_be_bytes(*b"runs");
const NOTE_FAULTED: u32 = u32::from_be_bytes(*b"died");

/// Why the chip started.
pub enum StartCause {
    /// Power, the RUN pin, flashing or a debugger.
    Ordinary,
    /// The watchdog was not fed in time.
    Timeout,
    /// A call of [`restart_after_fault`].
    Fault,
}

/// Starts the watchdog, and reads what the last run left in it.
pub fn start(registers: pac::WATCHDOG) -> (Watchdog, StartCause) {
    let timed_out = registers.reason().read().timer().bit();
    let mut watchdog = Watchdog::new(registers);
    let cause = match watchdog.read_scratch(NOTE) {
        NOTE_FAULTED => StartCause::Fault,
        NOTE_RUNNING if timed_out => StartCause::Timeout,
        _ => StartCause::Ordinary,
    };
    watchdog.write_scratch(NOTE, NOTE_RUNNING);
    arm(&mut watchdog);
    (watchdog, cause)
}

/// The watchdog resets the clocks, and the glitch of that can upset the power manager. So that is
/// first moved to its own oscillator, as the description of SYSCFG's AUXCTRL register demands.
#[expect(
    unsafe_code,
    reason = "a fault handler cannot borrow these from the program"
)]
fn arm(watchdog: &mut Watchdog) {
    const POWER_MANAGER_ON_OWN_CLOCK: u32 = 1;
    // SAFETY: nothing else uses SYSCFG, and this sets one bit of it that has no other effect.
    unsafe {
        let (resets, system) = (pac::RESETS::steal(), pac::SYSCFG::steal());
        resets.reset().modify(|_, w| w.syscfg().clear_bit());
        while !resets.reset_done().read().syscfg().bit() {}
        system
            .auxctrl()
            .modify(|r, w| w.bits(r.bits() | POWER_MANAGER_ON_OWN_CLOCK));
    }
    watchdog.start(MicrosDurationU32::secs(TIMEOUT_SECONDS));
}

/// Resets both cores and every peripheral. RAM keeps its contents.
#[expect(
    unsafe_code,
    reason = "a fault handler cannot borrow the watchdog from the program"
)]
pub fn restart_after_fault() -> ! {
    // SAFETY: the watchdog's owner never runs again.
    let [shared, registers] = unsafe { [pac::WATCHDOG::steal(), pac::WATCHDOG::steal()] };
    let mut watchdog = Watchdog::new(shared);
    watchdog.write_scratch(NOTE, NOTE_FAULTED);
    // Arming it also chooses what it resets, in case the fault came before `start`.
    arm(&mut watchdog);
    registers.ctrl().write(|w| w.trigger().set_bit());
    loop {
        cortex_m::asm::wfi();
    }
}
