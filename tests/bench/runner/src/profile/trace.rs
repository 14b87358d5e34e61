//! Counts how often each instruction runs.
//!
//! QEMU lists the instructions of a block when it first translates it, and then logs one line each
//! time it enters the block.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::Result;
use crate::program::Program;
use crate::qemu::Machine;
use crate::script::Script;

/// The guest calls this function just before and just after each counted command.
const BOUNDARY: &str = " count_boundary";

pub(super) struct Instruction {
    pub bytes: u32,
    pub text: String,
    pub runs: u64,
}

#[derive(Default)]
struct Block {
    addresses: Vec<u32>,
    runs: u64,
}

/// The instructions run in a range of ticks, by address.
#[derive(Default)]
pub struct Trace {
    pub(super) instructions: BTreeMap<u32, Instruction>,
    pub(super) ticks: usize,
}

impl Trace {
    pub fn record(program: &Program, script: &Script, ticks: Range<usize>) -> Result<Self> {
        let mut machine = Machine::new(program, script)?;
        machine
            .command
            .args(["-d", "in_asm,exec,nochain"])
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut qemu = machine.command.spawn()?;
        let log = qemu.stderr.take().expect("it was piped");
        let trace = Self::read(BufReader::with_capacity(1 << 16, Unhurried(log)), ticks);
        qemu.kill()?;
        qemu.wait()?;
        trace
    }

    fn read(mut log: impl BufRead, ticks: Range<usize>) -> Result<Self> {
        let mut trace = Self::default();
        let mut blocks = HashMap::<u64, Block>::new();
        let mut translated = Vec::new();
        let (mut boundaries, mut in_boundary) = (0, false);
        let mut line = String::new();
        while boundaries / 2 < ticks.end && log.read_line(&mut line)? > 0 {
            if let Some(block) = entered_block(&line) {
                let block = blocks.entry(block).or_default();
                if !translated.is_empty() {
                    block.addresses = std::mem::take(&mut translated);
                }
                let was_in_boundary =
                    std::mem::replace(&mut in_boundary, line.trim_end().ends_with(BOUNDARY));
                boundaries += usize::from(in_boundary && !was_in_boundary);
                block.runs += u64::from(boundaries % 2 == 1 && boundaries / 2 >= ticks.start);
            } else if let Some((address, instruction)) = listed_instruction(&line) {
                translated.push(address);
                trace.instructions.insert(address, instruction);
            }
            line.clear();
        }

        for block in blocks.values() {
            for &address in &block.addresses {
                trace
                    .instructions
                    .entry(address)
                    .and_modify(|instruction| instruction.runs += block.runs);
            }
        }
        trace
            .instructions
            .retain(|_, instruction| instruction.runs > 0);
        trace.ticks = (boundaries / 2).saturating_sub(ticks.start);
        if trace.instructions.is_empty() {
            return Err("QEMU traced no instruction in those ticks".into());
        }
        Ok(trace)
    }

    pub(super) fn total(&self) -> u64 {
        self.instructions
            .values()
            .map(|instruction| instruction.runs)
            .sum()
    }

    /// The fewest bytes of code that account for that `share` of all instructions run.
    pub fn hottest_bytes(&self, share: f64) -> u32 {
        let mut instructions: Vec<_> = self.instructions.values().collect();
        instructions.sort_by_key(|instruction| Reverse(instruction.runs));
        let mut left = self.total() as f64 * share;
        let needed = instructions.into_iter().take_while(|instruction| {
            let more_needed = left > 0.0;
            left -= instruction.runs as f64;
            more_needed
        });
        needed.map(|instruction| instruction.bytes).sum()
    }
}

/// A pipe that is left to fill between reads. QEMU writes each line on its own, and waking the
/// reader for each takes longer than all else.
struct Unhurried<R>(R);

impl<R: Read> Read for Unhurried<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Too short for QEMU to fill a pipe of 64 kB.
        thread::sleep(Duration::from_micros(200));
        self.0.read(buffer)
    }
}

/// Reads the block's identity from `Trace 0: 0x7f3c84000100 [...] symbol`.
fn entered_block(line: &str) -> Option<u64> {
    let (identity, _) = line.strip_prefix("Trace 0: 0x")?.split_once(' ')?;
    u64::from_str_radix(identity, 16).ok()
}

/// Reads `0x10000a3c:  ee30 0a20  vadd.f32 s0, s0, s1`.
fn listed_instruction(line: &str) -> Option<(u32, Instruction)> {
    let (address, rest) = line.strip_prefix("0x")?.split_once(":  ")?;
    let (halfwords, text) = rest.split_once("  ")?;
    let bytes = 2 * halfwords.split(' ').count() as u32;
    Some((
        u32::from_str_radix(address, 16).ok()?,
        Instruction {
            bytes,
            text: text.trim().into(),
            runs: 0,
        },
    ))
}
