//! The trait through which the emulator's cores reach our [`Bus`].

use std::sync::Arc;

use rp2350_emu::core::CoreBus;
use rp2350_emu::threaded::CoreAtomics;

use super::Bus;
use super::instructions::{self, Instruction};

/// Enough that few instructions share a flag.
const FLAGS: usize = 1 << 16;

/// What the bus remembers for the core that is running.
pub struct CoreState {
    /// The address of the instruction being run.
    instruction: u32,
    last_fetch: u32,
    /// Cycles that this instruction has waited for the bus.
    pub wait_cycles: u32,
    /// Set for each address at which an instruction has been replaced, so that the rest need no
    /// second look. The emulator fetches an instruction once and then remembers it.
    replaced: Box<[bool; FLAGS]>,
}

impl CoreState {
    pub fn new() -> Self {
        Self {
            instruction: 0,
            last_fetch: 0,
            wait_cycles: 0,
            replaced: Box::new([false; FLAGS]),
        }
    }

    #[inline(always)]
    pub fn may_be_replaced(&self, address: u32) -> bool {
        self.replaced[flag_of(address)]
    }
}

#[inline(always)]
fn flag_of(address: u32) -> usize {
    address as usize / 2 % FLAGS
}

impl Bus {
    /// Half of the instruction being run, or of what the emulator is given in its place.
    #[cold]
    fn fetch(&mut self, address: u32, core: u8) -> u16 {
        let start = self.core.instruction;
        let Some(replacement) = Instruction::at(start, self).and_then(instructions::replacement)
        else {
            let halfword = self.read(address, 2, core) as u16;
            return if address == start {
                instructions::repair_short(halfword)
            } else {
                halfword
            };
        };
        self.core.replaced[flag_of(start)] = true;
        (if address == start {
            replacement >> 16
        } else {
            replacement
        }) as u16
    }
}

/// Fills in the methods for the GPIO coprocessor, which the firmware does not use.
macro_rules! not_modelled {
    ($(fn $name:ident($($argument:tt)*) $(-> $result:ty)?;)*) => {
        $(fn $name($($argument)*) $(-> $result)? { panic!("the GPIO coprocessor is not modelled") })*
    };
}

impl CoreBus for Bus {
    #[inline(always)]
    fn read8(&mut self, address: u32, core: u8) -> u8 {
        self.read(address, 1, core) as u8
    }

    #[inline(always)]
    fn read16(&mut self, address: u32, core: u8) -> u16 {
        if address.wrapping_sub(self.core.instruction) <= 2 {
            return self.fetch(address, core);
        }
        self.read(address, 2, core) as u16
    }

    #[inline(always)]
    fn read32(&mut self, address: u32, core: u8) -> u32 {
        self.read(address, 4, core)
    }

    #[inline(always)]
    fn write8(&mut self, address: u32, value: u8, core: u8) {
        self.write(address, 1, value.into(), core);
    }

    #[inline(always)]
    fn write16(&mut self, address: u32, value: u16, core: u8) {
        self.write(address, 2, value.into(), core);
    }

    #[inline(always)]
    fn write32(&mut self, address: u32, value: u32, core: u8) {
        self.write(address, 4, value, core);
    }

    fn set_active_pc(&mut self, address: u32, _: u8) {
        self.core.instruction = address;
    }

    fn last_fetch_addr(&self) -> u32 {
        self.core.last_fetch
    }

    fn set_last_fetch_addr(&mut self, address: u32) {
        self.core.last_fetch = address;
    }

    fn extra_wait_states(&self) -> u32 {
        self.core.wait_cycles
    }

    fn add_extra_wait_states(&mut self, cycles: u32) {
        self.core.wait_cycles += cycles;
    }

    fn take_extra_wait_states(&mut self) -> u32 {
        std::mem::take(&mut self.core.wait_cycles)
    }

    fn reset_extra_wait_states(&mut self) {
        self.core.wait_cycles = 0;
    }

    fn atomics(&self) -> &Arc<CoreAtomics> {
        &self.emulator.atomics
    }

    fn bus_fault(&self, core: u8) -> bool {
        self.atomics().is_bus_fault(core.into())
    }

    fn bus_fault_addr(&self, core: u8) -> u32 {
        self.atomics().bus_fault_addr(core.into())
    }

    fn clear_bus_fault(&mut self, core: u8) {
        self.atomics().clear_bus_fault(core.into());
    }

    fn set_burst_mode(&mut self, _: bool) {}

    fn mmio_trace_enabled(&self) -> bool {
        false
    }

    fn emit_mmio_trace(&mut self, _: char, _: u32, _: u32, _: u32, _: u8) {}

    not_modelled! {
        fn gpio_read_in(&self) -> u32;
        fn gpio_read_out(&self) -> u32;
        fn gpio_write_out(&mut self, _: u32);
        fn gpio_set_out(&mut self, _: u32);
        fn gpio_clear_out(&mut self, _: u32);
        fn gpio_xor_out(&mut self, _: u32);
        fn gpio_read_oe(&self) -> u32;
        fn gpio_write_oe(&mut self, _: u32);
        fn gpio_set_oe(&mut self, _: u32);
        fn gpio_clear_oe(&mut self, _: u32);
        fn gpio_xor_oe(&mut self, _: u32);
    }
}
