//! Prints the size of the smallest arena that runs a scene with every contact cached.

use std::process::ExitCode;

use bench_common::engine::Engine;
use bench_common::record::Failure;
use bench_common::scene::{Scene, TICKS};
use bench_common::tumblebox::Tumblebox;
use bench_runner::{Result, exit_code, parse_scene};

/// Sizes are tried in steps of this many words.
const STEP_WORDS: usize = 4;
const MAX_WORDS: usize = 1 << 19;

fn main() -> ExitCode {
    exit_code(search())
}

fn search() -> Result<()> {
    let scene = parse_scene(&std::env::args().nth(1).unwrap_or_default())?;
    let mut memory = vec![0_u32; MAX_WORDS];
    let sizes: Vec<_> = (0..MAX_WORDS).step_by(STEP_WORDS).collect();
    let first = sizes.partition_point(|&words| {
        run(&scene, bytemuck::cast_slice_mut(&mut memory[..words])).is_err()
    });
    println!(
        "{}",
        sizes.get(first).ok_or(Failure::DoesNotFit.reason())? * size_of::<u32>()
    );
    Ok(())
}

fn run(scene: &Scene, arena: &mut [u8]) -> std::result::Result<(), Failure> {
    let mut engine = Tumblebox::new(scene, arena)?;
    engine.populate(&scene.layout())?;
    if scene.sleep {
        engine.settle()?;
    }
    for _ in 0..TICKS {
        engine.step();
        if !engine.always_cached() {
            return Err(Failure::DoesNotFit);
        }
    }
    Ok(())
}
