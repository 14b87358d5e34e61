//! The program behind `scripts/bench`.

mod options;

use std::io::{self, Write};
use std::process::ExitCode;

use bench_runner::measure::Results;
use bench_runner::targets::Verdict;
use bench_runner::{Result, exit_code, page, table};

use crate::options::Options;

const CAPTION: &str = "Instructions per 1/60 s on QEMU's Cortex-M33; they are not cycles.\n";

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Result<()> {
    let options = Options::parse()?;
    let results = Results::measure(&options.plan)?;
    let verdict = Verdict::of(&results);
    let text = if options.csv {
        table::failures(&results).for_each(|note| eprintln!("{note}"));
        table::csv(&results)
    } else {
        let mut parts = vec![
            CAPTION.into(),
            table::engines(&results),
            table::scaling(&results),
            verdict.table(),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    };
    io::stdout().write_all(text.as_bytes())?;

    if let Some(error) = results.firmware_error {
        return Err(error.into());
    }
    if options.page {
        page::update(&results)?;
    }
    if options.check {
        verdict.check()?;
    }
    Ok(())
}
