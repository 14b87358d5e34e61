//! The timer, the stack and the spare RAM of QEMU's mps2-an505.

use core::arch::asm;

use bench_common::record::{CALIBRATION_INSTRUCTIONS, TIMER_RESOLUTION};

const TIMER_CONTROL: *mut u32 = 0x5000_0000 as _;
const TIMER_VALUE: *mut u32 = 0x5000_0004 as _;
const TIMER_RELOAD: *mut u32 = 0x5000_0008 as _;

const RAM_END: usize = 0x3820_0000;
const STACK_BYTES: usize = 160 * 1024;
const STACK_LIMIT: *mut u32 = (RAM_END - STACK_BYTES) as _;
const PAINT: u32 = 0xC5AC_CE55;

/// Starts the timer, and returns what it makes of a loop of known length.
pub fn start_timer() -> u32 {
    // SAFETY: these are the registers of the machine's first CMSDK timer, which counts down.
    unsafe {
        TIMER_RELOAD.write_volatile(u32::MAX);
        TIMER_CONTROL.write_volatile(1);
    }
    let turns = CALIBRATION_INSTRUCTIONS / 2;
    let start = read_timer();
    // SAFETY: the loop only counts a scratch register down to zero.
    unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) turns => _) };
    start.wrapping_sub(read_timer()) * TIMER_RESOLUTION
}

fn read_timer() -> u32 {
    // SAFETY: reading the timer has no side effect.
    unsafe { TIMER_VALUE.read_volatile() }
}

/// How many instructions `work` takes, and what it returns.
#[inline(always)]
pub fn count<T>(work: impl FnOnce() -> T) -> (u32, T) {
    let start = count_boundary();
    let outcome = work();
    (
        start.wrapping_sub(count_boundary()) * TIMER_RESOLUTION,
        outcome,
    )
}

/// The profiler finds each counted stretch between two calls of this name.
#[inline(never)]
#[unsafe(no_mangle)]
extern "C" fn count_boundary() -> u32 {
    read_timer()
}

/// The unused stack, filled with a pattern that shows how deep later calls reach.
pub struct PaintedStack {
    top: *mut u32,
}

impl PaintedStack {
    #[inline(always)]
    pub fn new() -> Self {
        // The Cortex-M0+ has no limit register.
        #[cfg(target_abi = "eabihf")]
        // SAFETY: the stack pointer is above the limit. An overflow now faults.
        unsafe {
            asm!("msr msplim, {}", in(reg) STACK_LIMIT);
        }
        let top;
        // SAFETY: nothing lives below the stack pointer, as no interrupt is enabled.
        unsafe {
            asm!(
                "mov r0, sp",
                "2: stmia r1!, {{r2}}",
                "cmp r1, r0",
                "blo 2b",
                out("r0") top,
                inout("r1") STACK_LIMIT => _,
                in("r2") PAINT,
            );
        }
        Self { top }
    }

    /// In bytes.
    pub fn deepest_use(&self) -> u32 {
        let mut word = STACK_LIMIT;
        // SAFETY: every word from the limit to the top was painted.
        while word < self.top && unsafe { word.read_volatile() } == PAINT {
            word = word.wrapping_add(1);
        }
        (self.top.addr() - word.addr()) as u32
    }
}

/// All RAM between the static data and the stack.
///
/// # Safety
///
/// Must be called only once.
pub unsafe fn spare_memory() -> &'static mut [u8] {
    let start = cortex_m_rt::heap_start();
    // SAFETY: the linker puts nothing there, and QEMU starts with zeroed RAM.
    unsafe { core::slice::from_raw_parts_mut(start.cast(), STACK_LIMIT.addr() - start.addr()) }
}
