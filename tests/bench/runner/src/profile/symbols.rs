//! Names the functions and source lines behind an address.

use std::process::Command;

use crate::program::Program;
use crate::{Result, output_of};

/// A function, and the line in it.
pub(super) struct Frame {
    pub function: String,
    pub line: String,
}

impl Frame {
    /// Whether the line is arithmetic or library code, which says less than its caller does.
    pub fn is_plumbing(&self) -> bool {
        ["/rustc/", "/library/", "/registry/", "/math/"]
            .iter()
            .any(|part| self.line.contains(part))
    }

    pub fn short_line(&self) -> &str {
        self.line.rsplit("/src/").next().unwrap_or_default()
    }
}

/// For each address, the function that holds it and then those inlined there, outermost first.
pub(super) fn inline_stacks(program: &Program, addresses: &[u32]) -> Result<Vec<Vec<Frame>>> {
    let mut stacks: Vec<Vec<Frame>> = Vec::new();
    // Few enough at a time for any system's command line.
    for batch in addresses.chunks(10_000) {
        let mut addr2line = Command::new("arm-none-eabi-addr2line");
        addr2line
            .args([
                "--addresses",
                "--functions",
                "--inlines",
                "--demangle",
                "--exe",
            ])
            .arg(&program.elf);
        let answer = output_of(addr2line.args(batch.iter().map(|address| format!("{address:x}"))))?;
        let mut lines = answer.lines();
        while let Some(function) = lines.next() {
            if function.starts_with("0x") {
                stacks.push(Vec::new());
            } else if let (Some(stack), Some(line)) = (stacks.last_mut(), lines.next()) {
                let line = line.split(" (").next().unwrap_or_default().into();
                stack.insert(
                    0,
                    Frame {
                        function: function.replace("tumblebox::", ""),
                        line,
                    },
                );
            }
        }
    }
    Ok(stacks)
}
