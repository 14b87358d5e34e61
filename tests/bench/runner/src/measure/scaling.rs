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
}

pub(super) fn measure(program: &Program, cases: &[Case]) -> Vec<Growth> {
    let growth = |&case: &Case| {
        eprintln!("Running {}", case.name);
        let [small, large] = SIZES.map(|size| cost(program, case, size));
        let costs = small.and_then(|small| Ok([small, large?]));
        Growth { case, costs }
    };
    cases.par_iter().map(growth).collect()
}

fn cost(program: &Program, case: Case, size: usize) -> Outcome<f64> {
    let run = qemu::run(program, &case.script(size)).map_err(|error| error.to_string())?;
    Ok(run.total() as f64 / case.unit.count(size, run.counts.len()) as f64)
}
