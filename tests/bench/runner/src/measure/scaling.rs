//! Runs the scaling cases at both sizes.

use rayon::prelude::*;

use super::Outcome;
use crate::program::Program;
use crate::qemu;
use crate::scene::scaling::{Case, SIZES};

pub struct Growth {
    pub case: Case,
    /// Instructions per unit of the case, at each of the sizes.
    pub costs: Outcome<[f64; 2]>,
    /// The dearest counted command, at either size.
    pub worst: u32,
}

pub(super) fn measure(program: &Program, cases: &[Case]) -> Vec<Growth> {
    let growth = |&case: &Case| {
        eprintln!("Running {}", case.name);
        let [small, large] = SIZES.map(|size| cost(program, case, size));
        let worst = [&small, &large]
            .into_iter()
            .flatten()
            .map(|cost| cost.1)
            .max()
            .unwrap_or(0);
        let costs = small.and_then(|small| Ok([small.0, large?.0]));
        Growth { case, costs, worst }
    };
    cases.par_iter().map(growth).collect()
}

/// The instructions per unit, and those of the dearest command.
fn cost(program: &Program, case: Case, size: usize) -> Outcome<(f64, u32)> {
    let run = qemu::run(program, &case.script(size)).map_err(|error| error.to_string())?;
    let per_unit = run.total() as f64 / case.unit.count(size, run.counts.len()) as f64;
    Ok((per_unit, run.worst()))
}
