//! One Cortex-M33: running it, waking it, guarding its stack and watching its calls.

use std::sync::Arc;

use rp2350_emu::CortexM33;
use rp2350_emu::threaded::CoreAtomics;

use super::instructions::{self, Instruction};
use super::{Bus, RAM_START};

const SP: usize = 13;
const HARD_FAULT: u32 = 3;
const EXCEPTION_NUMBER: u32 = 0x1ff;
const STACK_OVERFLOW: u32 = 1 << 20;
const TIMER_INTERRUPT: u32 = 0;

/// No instruction or exception pushes more bytes than this at once.
const LARGEST_PUSH: u32 = 128;

/// One finished call of a watched function.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The function's address.
    pub function: u32,
    /// The first four words of its arguments.
    pub arguments: [u32; 4],
    /// The words that its second argument pointed to, or zeros if that was no pointer.
    pub pointed_to: [u32; 7],
    /// The cycle at which it was entered.
    pub start: u64,
    /// How long it took, interrupts and waits for the flash included.
    pub cycles: u64,
    /// How many reads missed the flash cache in that time.
    pub cache_misses: u64,
}

pub struct Cpu {
    core: CortexM33,
    atomics: Arc<CoreAtomics>,
    /// How far this core has run. Its last instruction may have taken it ahead of the other.
    time: u64,
    /// `None` until the core is launched.
    stack_top: Option<u32>,
    lowest_stack_pointer: u32,
    /// Whether a test has stopped the core, as a debugger or a hang would.
    pub stopped: bool,
    /// Two functions whose calls are recorded. Neither may call the other.
    pub watched: [u32; 2],
    /// The call in progress, and where it returns to.
    open_call: Option<(Call, u32)>,
    pub calls: Vec<Call>,
}

impl Cpu {
    pub fn new(number: u8, bus: &Bus) -> Self {
        let atomics = bus.emulator.atomics.clone();
        Self {
            core: CortexM33::new(number, atomics.clone()),
            atomics,
            time: 0,
            stack_top: None,
            lowest_stack_pointer: u32::MAX,
            stopped: false,
            watched: [0; 2],
            open_call: None,
            calls: Vec::new(),
        }
    }

    pub fn launch(&mut self, vector_table: u32, stack: u32, entry: u32) {
        self.core.ppb.vtor = vector_table;
        self.core.regs.set_pc(entry & !1);
        self.set_stack_pointer(stack);
        self.stack_top = Some(stack);
    }

    pub fn is_launched(&self) -> bool {
        self.stack_top.is_some()
    }

    /// The addresses that the stack may use.
    pub fn stack(&self) -> std::ops::Range<u32> {
        self.core.regs.msplim..self.stack_top.unwrap_or_default()
    }

    /// The most bytes of stack that have been in use at once.
    pub fn deepest_stack(&self) -> u32 {
        self.stack().end.saturating_sub(self.lowest_stack_pointer)
    }

    pub fn set_stack_pointer(&mut self, address: u32) {
        (self.core.regs.r[SP], self.core.regs.msp) = (address, address);
    }

    /// Whether it may be holding the lock that the cores share.
    pub fn is_in_critical_section(&self) -> bool {
        self.core.regs.primask != 0
    }

    pub fn address(&self) -> u32 {
        self.core.regs.pc()
    }

    /// Also wakes the core.
    pub fn jump_to(&mut self, address: u32) {
        self.core.regs.set_pc(address);
        self.core.wake();
        self.atomics.clear_wfe_waiting(self.core.id().into());
    }

    /// Runs from cycle `start` to cycle `end`, and returns for how many cycles it was awake.
    pub fn run(&mut self, bus: &mut Bus, start: u64, end: u64) -> u64 {
        self.time = self.time.max(start);
        if self.stopped || !self.is_launched() || !self.wake(bus.timer_interrupts()) {
            return 0;
        }
        let woke = self.time;
        while self.time < end {
            let before = self.core.cycles();
            bus.now = self.time;
            self.watch(bus);
            bus.flash.touch(self.address(), self.time);
            self.step(bus);
            self.time += std::mem::take(&mut bus.flash.stall);
            match self.core.cycles().saturating_sub(before) {
                // The core has gone to sleep, or into a stack overflow.
                0 => break,
                cycles => self.time += cycles,
            }
        }
        self.time - woke
    }

    /// Delivers the timer's interrupt and any event, and returns whether the core is now awake.
    fn wake(&mut self, timer_interrupts: bool) -> bool {
        let number = self.core.id().into();
        let listening = self.core.ppb.any_pending_enabled(1 << TIMER_INTERRUPT);
        let in_handler = self.core.regs.in_handler_mode();
        if timer_interrupts && listening && !in_handler {
            self.atomics.assert_irq(number, TIMER_INTERRUPT);
            self.atomics.set_event_flag(number);
            self.core.wake();
        }
        if self.core.is_wfe_waiting() && self.atomics.event_flag_consume(number) {
            self.atomics.clear_wfe_waiting(number);
        }
        !self.core.is_halted() && !self.core.is_wfe_waiting()
    }

    #[inline(always)]
    fn watch(&mut self, bus: &Bus) {
        let cache_misses = bus.flash.misses;
        let registers = &self.core.regs;
        let address = registers.pc();
        if let Some((call, returns_to)) = self.open_call {
            if address == returns_to {
                self.calls.push(Call {
                    cycles: self.time - call.start,
                    cache_misses: cache_misses - call.cache_misses,
                    ..call
                });
                self.open_call = None;
            }
        } else if address == self.watched[0] || address == self.watched[1] {
            let arguments = [0, 1, 2, 3].map(|register| registers.r[register]);
            let word = |index| {
                bus.peek(arguments[1].wrapping_add(4 * index as u32), 4)
                    .unwrap_or(0)
            };
            let call = Call {
                function: address,
                arguments,
                pointed_to: std::array::from_fn(word),
                start: self.time,
                cycles: 0,
                cache_misses,
            };
            self.open_call = Some((call, registers.lr() & !1));
        }
    }

    /// Runs an instruction or enters an exception, and faults if that crosses the stack limit.
    #[inline(always)]
    fn step(&mut self, bus: &mut Bus) {
        if self.core.regs.r[SP] < self.core.regs.msplim + LARGEST_PUSH {
            return self.step_near_stack_limit(bus);
        }
        self.step_repaired(bus);
        if self.core.regs.r[SP] < self.lowest_stack_pointer {
            self.lowest_stack_pointer = self.core.regs.r[SP];
            if self.lowest_stack_pointer < self.core.regs.msplim {
                self.overflow_stack(bus);
            }
        }
    }

    /// The hardware writes nothing below the limit, so what the emulator wrote there is put back.
    #[cold]
    fn step_near_stack_limit(&mut self, bus: &mut Bus) {
        let limit = self.core.regs.msplim;
        let below = (limit - LARGEST_PUSH - RAM_START) as usize..(limit - RAM_START) as usize;
        let saved = bus.ram[below.clone()].to_vec();
        self.step_repaired(bus);
        self.lowest_stack_pointer = self.lowest_stack_pointer.min(self.core.regs.r[SP]);
        let in_hard_fault = self.core.regs.xpsr & EXCEPTION_NUMBER == HARD_FAULT;
        let could_not_enter_exception = self.core.ppb.cfsr & STACK_OVERFLOW != 0 && !in_hard_fault;
        if self.core.regs.r[SP] < limit || could_not_enter_exception {
            bus.ram[below].copy_from_slice(&saved);
            self.overflow_stack(bus);
        }
    }

    /// Enters the hard fault handler as the hardware does, with the stack pointer at its limit.
    #[cold]
    fn overflow_stack(&mut self, bus: &mut Bus) {
        let xpsr = self.core.regs.xpsr;
        assert_ne!(
            xpsr & EXCEPTION_NUMBER,
            HARD_FAULT,
            "lock-up: the fault handler had no stack"
        );
        // A fresh core is the only way to drop a pending fault and a half-run IT block.
        let fresh = CortexM33::new(self.core.id(), self.atomics.clone());
        let old = std::mem::replace(&mut self.core, fresh);
        (self.core.regs, self.core.ppb) = (old.regs, old.ppb);
        self.core.ppb.cfsr |= STACK_OVERFLOW;
        self.core.regs.xpsr = xpsr & !EXCEPTION_NUMBER | HARD_FAULT;
        self.set_stack_pointer(self.core.regs.msplim);
        self.jump_to(bus.read(self.core.ppb.vtor + 4 * HARD_FAULT, 4, 0) & !1);
    }

    #[inline(always)]
    fn step_repaired(&mut self, bus: &mut Bus) {
        let (address, it_state) = (self.core.regs.pc(), self.core.it_state());
        self.core.step(bus);
        if bus.core.may_be_replaced(address) && self.core.regs.pc() == address + 4 {
            // No replacement sets the flags, so its condition can still be tested.
            let ran = it_state & 0xf == 0 || self.core.regs.condition_passed(it_state >> 4);
            if ran && let Some(instruction) = Instruction::at(address, bus) {
                instructions::complete(instruction, &mut self.core.regs, bus);
            }
        }
    }
}
