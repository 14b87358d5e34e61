//! The flash, its interface, and the 16 kB cache in front of them: how long a read keeps a core waiting.
//!
//! A miss is charged the time that its line takes on the wires, in the mode that the registers give.

use tumblebox_uf2::FLASH_START;

/// The start of the flash's second set of addresses, which go round the cache.
pub const UNCACHED_START: u32 = 0x1400_0000;

const LINE_BYTES: u32 = 8;

/// Each set has two lines.
const SETS: usize = 1024;

const DIRECT_MODE: u32 = 0x00;
const TIMING: u32 = 0x0c;
const FORMAT: u32 = 0x10;
const COMMANDS: u32 = 0x14;

/// As the boot ROM leaves them for a Pico 2: a third of the cores' clock, and quad reads that each
/// begin with the command EBh.
const AT_BOOT: [u32; 6] = [3 << 22, 0, 0, 0x6000_7203, 0x0004_92a8, 0xeb];

const SENDS_COMMAND: u32 = 1 << 12;

/// In clocks of the flash: a command on one wire; then, on four, the address, the mode byte and the
/// turnaround; and a line.
const COMMAND_CLOCKS: u64 = 8;
const ADDRESS_CLOCKS: u64 = 6 + 2 + 4;
const LINE_CLOCKS: u64 = 2 * LINE_BYTES as u64;

/// An allowance for selecting the chip and for the way through the cache, in cycles.
const LATENCY: u64 = 4;

/// For this many cycles after a read the chip stays selected, and the next line needs no address.
const COOLDOWN: u64 = 64;

/// What a miss of the cache costs, in cycles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissCost {
    /// For a line anywhere.
    pub anywhere: u64,
    /// For the line after the one that has just been read.
    pub following_on: u64,
}

pub struct Flash {
    registers: [u32; 6],
    /// Whether the chip has been told to expect no command before the next address.
    continuous: bool,
    /// The lines in each set, the more recently used first.
    sets: Box<[[u32; 2]; SETS]>,
    /// The last line that was read from the chip, and when that ended.
    last_read: (u32, u64),
    pub misses: u64,
    /// Cycles that the running instruction has waited.
    pub stall: u64,
}

impl Flash {
    pub fn new() -> Self {
        Self {
            registers: AT_BOOT,
            continuous: false,
            sets: Box::new([[0; 2]; SETS]),
            last_read: (0, 0),
            misses: 0,
            stall: 0,
        }
    }

    /// One of the interface's registers. It is never busy, since a read is over when it is charged.
    pub fn register(&mut self, offset: u32) -> &mut u32 {
        &mut self.registers[offset as usize / 4]
    }

    pub fn miss_cost(&self) -> MissCost {
        let [timing, format] = [TIMING, FORMAT].map(|offset| self.registers[offset as usize / 4]);
        let (divisor, deselected) = (u64::from(timing & 0xff), u64::from(timing >> 12 & 0x1f));
        let command = COMMAND_CLOCKS * u64::from(format & SENDS_COMMAND != 0);
        MissCost {
            anywhere: divisor * (command + ADDRESS_CLOCKS + LINE_CLOCKS) + deselected + LATENCY,
            following_on: divisor * LINE_CLOCKS,
        }
    }

    /// Notes a read of `address`, if that is in flash.
    #[inline(always)]
    pub fn touch(&mut self, address: u32, now: u64) {
        let line = address / LINE_BYTES;
        let set = &mut self.sets[line as usize % SETS];
        if (FLASH_START..UNCACHED_START).contains(&address) && set[0] != line {
            let missed = set[1] != line;
            *set = [line, set[0]];
            if missed {
                self.misses += 1;
                self.read_chip(line, now);
            }
        }
    }

    /// A read that goes round the cache.
    pub fn read_uncached(&mut self, address: u32, now: u64) {
        self.read_chip(address / LINE_BYTES, now);
    }

    #[cold]
    fn read_chip(&mut self, line: u32, now: u64) {
        assert!(
            *self.register(DIRECT_MODE) & 1 == 0,
            "the flash was read while its interface was in direct mode"
        );
        let format = *self.register(FORMAT);
        assert!(
            format | SENDS_COMMAND == AT_BOOT[FORMAT as usize / 4]
                && (format & SENDS_COMMAND == 0) == self.continuous,
            "the flash cannot answer a read of format {format:#x}"
        );
        // Two bits of the mode byte say whether the next read has a command.
        self.continuous = *self.register(COMMANDS) >> 8 & 0x30 == 0x20;

        let (start, (last_line, last_end)) = (now + self.stall, self.last_read);
        let cost = self.miss_cost();
        let follows_on = line == last_line + 1 && start <= last_end + COOLDOWN;
        let cycles = if follows_on {
            cost.following_on
        } else {
            cost.anywhere
        };
        self.stall += cycles;
        self.last_read = (line, start + cycles);
    }
}
