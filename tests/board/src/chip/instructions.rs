//! Instructions that rp2350-emu 0.2.6 lacks or misreads, some of them silently.
//!
//! They are repaired as they are fetched, so the program itself is untouched. Either the emulator
//! gets an encoding that makes it do the right thing, or it gets one that does nothing and the work
//! is done here. Field names and positions are those of the Armv8-M Architecture Reference Manual.

use rp2350_emu::core::Registers;

use super::Bus;

const NOP: u32 = 0xf3af_8000;

/// `vmov.f32 s0, s0`, which unlike a `nop` marks the floating-point registers as in use.
const FLOAT_NOP: u32 = 0xeeb0_0a40;

type Execute = fn(Instruction, &mut Registers, &mut Bus);

enum Repair {
    Reencode(fn(Instruction) -> u32),
    Integer(Execute),
    Float(Execute),
}

/// A mask, the bits that it must leave, and the repair. The first match counts.
const REPAIRS: [(u32, u32, Repair); 11] = [
    (0xfff0_8010, 0xeac0_0000, Repair::Integer(pack_halfwords)),
    (0xffb0_f0b0, 0xfa80_f010, Repair::Integer(saturate_bytes)),
    (
        0xffe0_0f80,
        0xe8c0_0f80,
        Repair::Reencode(drop_memory_ordering),
    ),
    (0xffe0_0ed0, 0xec40_0a10, Repair::Float(move_register_pair)),
    (
        0xff20_0f00,
        0xed00_0b00,
        Repair::Float(load_or_store_double),
    ),
    (
        0xfe00_0f00,
        0xec00_0b00,
        Repair::Reencode(list_doubles_as_singles),
    ),
    (
        0xffc0_0fff,
        0xee00_0b10,
        Repair::Reencode(move_half_double_as_single),
    ),
    (
        0xffb0_0f50,
        0xee10_0a40,
        Repair::Float(negated_multiply_accumulate),
    ),
    (0xffba_0fd0, 0xeeba_0ac0, Repair::Float(convert_fixed_point)),
    (0xffb8_0f50, 0xfeb8_0a40, Repair::Float(round_in_direction)),
    (
        0xff00_0f10,
        0xfe00_0a00,
        Repair::Reencode(reorder_select_fields),
    ),
];

/// A 32-bit Thumb instruction, with its first halfword on top.
#[derive(Clone, Copy)]
pub struct Instruction(u32);

impl Instruction {
    /// The instruction at `address`, unless it is a 16-bit one.
    pub fn at(address: u32, bus: &Bus) -> Option<Self> {
        let first = bus.peek(address, 2).filter(|&first| first >= 0xe800)?;
        Some(Self(first << 16 | bus.peek(address + 2, 2)?))
    }

    fn repair(self) -> Option<&'static Repair> {
        REPAIRS
            .iter()
            .find(|(mask, bits, _)| self.0 & mask == *bits)
            .map(|(_, _, repair)| repair)
    }

    fn bit(self, position: u32) -> bool {
        self.field(position, 1) != 0
    }

    fn field(self, lowest: u32, width: u32) -> u32 {
        self.0 >> lowest & ((1 << width) - 1)
    }

    /// The number of the core register named from bit `lowest` up.
    fn register(self, lowest: u32) -> usize {
        self.field(lowest, 4) as usize
    }

    fn sd(self) -> usize {
        2 * self.register(12) + usize::from(self.bit(22))
    }

    fn sn(self) -> usize {
        2 * self.register(16) + usize::from(self.bit(7))
    }

    fn sm(self) -> usize {
        2 * self.register(0) + usize::from(self.bit(5))
    }

    /// Whether a transfer is a load, or goes to the core registers.
    fn is_inward(self) -> bool {
        self.bit(20)
    }
}

/// What the emulator must be given instead of `instruction`, if it cannot be given that.
pub fn replacement(instruction: Instruction) -> Option<u32> {
    Some(match instruction.repair()? {
        Repair::Reencode(reencode) => reencode(instruction),
        Repair::Integer(_) => NOP,
        Repair::Float(_) => FLOAT_NOP,
    })
}

/// Of the 16-bit instructions only CPSID and CPSIE need repair: their I and F bits are swapped.
pub fn repair_short(instruction: u16) -> u16 {
    match instruction & 0xffef {
        0xb661 | 0xb662 => instruction ^ 0b11,
        _ => instruction,
    }
}

/// Does whatever the replacement, which the emulator has just run, left undone.
pub fn complete(instruction: Instruction, registers: &mut Registers, bus: &mut Bus) {
    if let Some(Repair::Integer(execute) | Repair::Float(execute)) = instruction.repair() {
        execute(instruction, registers, bus);
    }
}

/// PKHBT and PKHTB.
fn pack_halfwords(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    let (kept, shifted) = (registers.r[op.register(16)], registers.r[op.register(0)]);
    let shift = op.field(12, 3) << 2 | op.field(6, 2);
    let (bottom, top) = match (op.bit(5), shift) {
        (false, _) => (kept, shifted << shift),
        (true, 0) => ((shifted as i32 >> 31) as u32, kept),
        (true, _) => ((shifted as i32 >> shift) as u32, kept),
    };
    registers.r[op.register(8)] = top & 0xffff_0000 | bottom & 0xffff;
}

/// QADD8, QSUB8, UQADD8 and UQSUB8.
fn saturate_bytes(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    let combine: fn(u8, u8) -> u8 = match (op.bit(6), op.bit(22)) {
        (true, false) => u8::saturating_add,
        (true, true) => u8::saturating_sub,
        (false, false) => |a, b| (a as i8).saturating_add(b as i8) as u8,
        (false, true) => |a, b| (a as i8).saturating_sub(b as i8) as u8,
    };
    let [a, b] = [16, 0].map(|lowest| registers.r[op.register(lowest)].to_le_bytes());
    registers.r[op.register(8)] =
        u32::from_le_bytes([0, 1, 2, 3].map(|lane| combine(a[lane], b[lane])));
}

/// The LDA and STL families, as their plain forms: the emulator never reorders memory anyway.
fn drop_memory_ordering(op: Instruction) -> u32 {
    const WORD: u32 = 2;
    let direction_and_registers = op.0 & 0x001f_f000;
    match (op.bit(6), op.field(4, 2)) {
        (false, size) => 0xf880_0000 | size << 21 | direction_and_registers,
        (true, WORD) => 0xe840_0000 | direction_and_registers | op.field(0, 4) << 8,
        (true, _) => op.0 & !(1 << 7),
    }
}

/// VMOV between two core registers and a double or two singles.
fn move_register_pair(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    for (core, single) in [op.register(12), op.register(16)]
        .into_iter()
        .zip(op.sm()..)
    {
        if op.is_inward() {
            registers.r[core] = registers.s[single].to_bits();
        } else {
            registers.s[single] = f32::from_bits(registers.r[core]);
        }
    }
}

/// VLDR and VSTR of a double.
fn load_or_store_double(op: Instruction, registers: &mut Registers, bus: &mut Bus) {
    const PC: usize = 15;
    let base = if op.register(16) == PC {
        registers.pc() & !3
    } else {
        registers.r[op.register(16)]
    };
    let offset = 4 * op.field(0, 8);
    let start = if op.bit(23) {
        base + offset
    } else {
        base - offset
    };
    for (address, single) in [start, start + 4].into_iter().zip(op.sd()..) {
        if op.is_inward() {
            registers.s[single] = f32::from_bits(bus.read(address, 4, 0));
        } else {
            bus.write(address, 4, registers.s[single].to_bits(), 0);
        }
    }
}

/// VLDM, VSTM, VPUSH and VPOP of doubles. The count is in words either way.
fn list_doubles_as_singles(op: Instruction) -> u32 {
    op.0 & !(1 << 8)
}

/// VMOV between a core register and one half of a double.
fn move_half_double_as_single(op: Instruction) -> u32 {
    op.0 & !(1 << 21 | 1 << 8) | op.field(21, 1) << 7
}

/// VNMLA, to which the emulator gives the wrong sign of zero.
fn negated_multiply_accumulate(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    let singles = &mut registers.s;
    singles[op.sd()] = -singles[op.sd()] - singles[op.sn()] * singles[op.sm()];
}

/// VCVT between a float and 32-bit fixed point.
fn convert_fixed_point(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    // The field that elsewhere names Sm holds the number of whole bits.
    let one = (1u64 << (32 - op.sm())) as f64;
    let (value, signed) = (&mut registers.s[op.sd()], !op.bit(16));
    *value = match (op.bit(18), signed) {
        (true, _) => integer_bits(f64::from(*value) * one, signed),
        (false, true) => (f64::from(value.to_bits() as i32) / one) as f32,
        (false, false) => (f64::from(value.to_bits()) / one) as f32,
    };
}

/// VRINT and VCVT with the rounding modes A, N, P and M.
fn round_in_direction(op: Instruction, registers: &mut Registers, _: &mut Bus) {
    let round = [f32::round, f32::round_ties_even, f32::ceil, f32::floor][op.field(16, 2) as usize];
    let rounded = round(registers.s[op.sm()]);
    registers.s[op.sd()] = if op.bit(18) {
        integer_bits(rounded.into(), op.bit(7))
    } else {
        rounded
    };
}

/// VSEL, VMAXNM and VMINNM. The emulator looks for D below the condition, and it is above.
fn reorder_select_fields(op: Instruction) -> u32 {
    op.0 & !(7 << 20) | op.field(20, 2) << 21 | op.field(22, 1) << 20
}

/// An integer as a floating-point register holds it. Like the hardware, `as` saturates.
fn integer_bits(value: f64, signed: bool) -> f32 {
    f32::from_bits(if signed {
        value as i32 as u32
    } else {
        value as u32
    })
}
