//! Stands in for the boot ROM, which starts both cores.

use tumblebox_uf2::FLASH_START;

use super::{Bus, Cpu};

const MAILBOX_STATUS: u32 = 0xd000_0050;
const MAILBOX_WRITE: u32 = 0xd000_0054;
const MAILBOX_READ: u32 = 0xd000_0058;
const HAS_MAIL: u32 = 1;

/// Holds core 1 until core 0 has sent it the words that launch it.
pub struct BootRom {
    received: Vec<u32>,
}

impl BootRom {
    /// Starts core 0 from the vector table at the beginning of flash.
    pub fn boot(core_0: &mut Cpu, bus: &mut Bus) -> Self {
        core_0.launch(
            FLASH_START,
            bus.read(FLASH_START, 4, 0),
            bus.read(FLASH_START + 4, 4, 0),
        );
        Self {
            received: Vec::new(),
        }
    }

    /// Echoes each word that core 0 sends, until they make up a launch.
    pub fn serve(&mut self, core_1: &mut Cpu, bus: &mut Bus) {
        if core_1.is_launched() || bus.read(MAILBOX_STATUS, 4, 1) & HAS_MAIL == 0 {
            return;
        }
        let word = bus.read(MAILBOX_READ, 4, 1);
        bus.write(MAILBOX_WRITE, 4, word, 1);
        bus.emulator.atomics.sev_both();
        self.received.push(word);
        if let [.., 0, 0, 1, vector_table, stack, entry] = self.received[..] {
            core_1.launch(vector_table, stack, entry);
        }
    }
}
