//! Tumblebox, with the memory that it is granted as its arena.

use bench_common::command::Setup;
use bench_common::record::Failure;
use bench_common::tumblebox::Tumblebox;

pub fn create<'a>(setup: &Setup, arena: &'a mut [u8]) -> Result<Tumblebox<'a>, Failure> {
    Tumblebox::new(setup, arena)
}
