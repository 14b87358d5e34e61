//! The real firmware's figures, as the emulated Pico 2 measures them.

use std::process::Command;

use crate::reading::{Limit, Reading};
use crate::{Result, output_of, program};

pub fn measure() -> Result<Vec<Reading>> {
    eprintln!("Running the firmware on the emulated board");
    let mut cargo = Command::new("cargo");
    cargo.current_dir(program::root().join("../.."));
    let lines = output_of(cargo.args([
        "run",
        "--quiet",
        "--bin",
        "firmware-speed",
        "--package",
        "tumblebox-board-tests",
    ]))?;
    lines.lines().map(reading).collect()
}

/// Reads `name,value,unit,relation,limit`.
fn reading(line: &str) -> Result<Reading> {
    let [name, value, unit, relation, limit] = line.split(',').collect::<Vec<_>>()[..] else {
        return Err(format!("cannot read the firmware's figure: {line}").into());
    };
    let limit = match relation {
        "<=" => Some(Limit::AtMost(limit.parse()?)),
        ">=" => Some(Limit::AtLeast(limit.parse()?)),
        _ => None,
    };
    let decimals = value.split_once('.').map_or(0, |(_, digits)| digits.len());
    let reading = Reading::new(format!("firmware, {name}"), value.parse()?, decimals, unit);
    Ok(reading.limited(limit))
}
