//! Runs the scene named on the command line, and writes its record to standard output.

#![no_std]
#![no_main]

mod engines;
#[cfg(feature = "heap")]
mod heap;
mod machine;

use bench_common::engine::Engine;
use bench_common::record::{Failure, Pose, Summary, Tick};
use bench_common::scene::{MAX_PIECES, Scene, TICKS};
use semihosting::io::Write;
use semihosting::{experimental::env, io, process};

#[cortex_m_rt::entry]
fn main() -> ! {
    process::exit(run().map_or_else(|failure| failure as i32, |()| 0))
}

fn run() -> Result<(), Failure> {
    let scene = requested_scene().ok_or(Failure::Refused)?;
    let calibration = machine::start_timer();
    // SAFETY: this is the only call.
    let mut engine = engines::create(&scene, unsafe { machine::spare_memory() })?;
    let bodies = engine.populate(&scene.layout())?;
    if scene.sleep {
        engine.settle()?;
    }

    let mut output = io::stdout().expect("semihosting is on");
    let mut send = |bytes: &[u8]| output.write_all(bytes).expect("the runner is listening");
    let mut poses = heapless::Vec::<Pose, MAX_PIECES>::new();
    let stack = machine::PaintedStack::new();
    for _ in 0..TICKS {
        let instructions = machine::count(|| step(&mut engine));
        send(bytemuck::bytes_of(&Tick {
            instructions,
            activity: engine.activity(),
        }));
        poses.clear();
        poses.extend(bodies.iter().map(|&body| engine.pose(body)));
        send(bytemuck::cast_slice(&poses));
    }
    let (stack, memory) = (stack.deepest_use(), engine.peak_memory() as u32);
    send(bytemuck::bytes_of(&Summary {
        calibration,
        stack,
        memory,
    }));
    Ok(())
}

/// Never inlined, so that all of the step's stack lies in the painted part.
#[inline(never)]
fn step(engine: &mut impl Engine) {
    engine.step();
}

fn requested_scene() -> Option<Scene> {
    let arguments = env::args::<64>().ok()?;
    Scene::named((&arguments).next()?.ok()?)
}

#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("hard fault at {:#x}", frame.pc())
}
