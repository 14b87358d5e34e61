//! A trace summed by function, by inlined function and by source line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::symbols::{self, Frame};
use super::trace::{Instruction, Trace};
use crate::Result;
use crate::program::Program;

pub struct Profile {
    trace: Trace,
    /// One for each instruction of the trace.
    stacks: Vec<Vec<Frame>>,
}

/// What was spent under one name, and under each name inside it.
#[derive(Default)]
struct Tally<'a> {
    runs: u64,
    bytes: u32,
    /// The runs of its first instruction: for a function that was not inlined, its calls.
    entries: u64,
    inside: BTreeMap<&'a str, Tally<'a>>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, instruction: &Instruction, mut path: impl Iterator<Item = &'a str>) {
        if self.runs == 0 {
            self.entries = instruction.runs;
        }
        self.runs += instruction.runs;
        self.bytes += instruction.bytes;
        if let Some(name) = path.next() {
            self.inside.entry(name).or_default().add(instruction, path);
        }
    }
}

impl Profile {
    pub fn new(program: &Program, trace: Trace) -> Result<Self> {
        let addresses: Vec<_> = trace.instructions.keys().copied().collect();
        Ok(Self {
            stacks: symbols::inline_stacks(program, &addresses)?,
            trace,
        })
    }

    pub fn summary(&self) -> String {
        let [most, nearly_all, all] = [0.9, 0.99, 1.0].map(|share| self.trace.hottest_bytes(share));
        let (ticks, mean) = (self.trace.ticks, self.per_tick(self.trace.total()));
        format!(
            "{mean:.0} instructions per tick over {ticks} ticks.\n\
             90 % of them lie in {most} bytes of code, 99 % in {nearly_all}, and all in {all}.\n"
        )
    }

    /// Each function with at least `percent` of the instructions, and under it those inlined in it.
    pub fn functions(&self, percent: f64) -> String {
        self.tallied(percent, |stack| {
            let inlined = stack[1..].iter().filter(|frame| !frame.is_plumbing());
            stack[..1]
                .iter()
                .chain(inlined)
                .map(|frame| frame.function.as_str())
                .collect()
        })
    }

    /// Each source line with at least `percent` of the instructions.
    pub fn lines(&self, percent: f64) -> String {
        self.tallied(percent, |stack| vec![telling_line(stack)])
    }

    /// The instructions that ran in any function, inlined or not, whose name contains `name`.
    pub fn disassembly(&self, name: &str) -> String {
        let instructions = self.trace.instructions.iter().zip(&self.stacks);
        instructions
            .filter(|(_, stack)| stack.iter().any(|frame| frame.function.contains(name)))
            .map(|((address, instruction), stack)| {
                let (runs, text) = (self.per_tick(instruction.runs), &instruction.text);
                format!(
                    "{runs:9.1}  {address:08x}  {text:<44} {}\n",
                    telling_line(stack)
                )
            })
            .collect()
    }

    fn tallied(&self, percent: f64, path: fn(&[Frame]) -> Vec<&str>) -> String {
        let mut root = Tally::default();
        for (instruction, stack) in self.trace.instructions.values().zip(&self.stacks) {
            root.add(instruction, path(stack).into_iter());
        }
        let mut text = String::from(" per tick       %  entries   bytes\n");
        self.describe(&root, 0, (root.runs, percent), &mut text);
        text
    }

    fn describe(
        &self,
        parent: &Tally,
        depth: usize,
        (total, least): (u64, f64),
        text: &mut String,
    ) {
        let mut children: Vec<_> = parent.inside.iter().collect();
        children.sort_by_key(|(_, tally)| Reverse(tally.runs));
        for (name, tally) in children {
            let percent = 100.0 * tally.runs as f64 / total as f64;
            if percent >= least {
                let (runs, entries) = (self.per_tick(tally.runs), self.per_tick(tally.entries));
                let (bytes, indent) = (tally.bytes, "  ".repeat(depth));
                *text +=
                    &format!("{runs:9.0} {percent:7.2} {entries:8.1} {bytes:7}  {indent}{name}\n");
                self.describe(tally, depth + 1, (total, least), text);
            }
        }
    }

    fn per_tick(&self, runs: u64) -> f64 {
        runs as f64 / self.trace.ticks as f64
    }
}

fn telling_line(stack: &[Frame]) -> &str {
    stack
        .iter()
        .rfind(|frame| !frame.is_plumbing())
        .unwrap_or(&stack[0])
        .short_line()
}
