//! Plays the script named on the command line, and writes its record to standard output.

#![no_std]
#![no_main]

mod engines;
#[cfg(feature = "heap")]
mod heap;
mod machine;
mod script;

use bench_common::command::Command;
use bench_common::engine::Engine;
use bench_common::player::{MAX_BODIES, Player};
use bench_common::record::{Count, Failure, Pose, Summary};
use semihosting::io::Write;
use semihosting::{io, process};

use crate::script::Script;

#[cortex_m_rt::entry]
fn main() -> ! {
    process::exit(run().map_or_else(|failure| failure as i32, |()| 0))
}

fn run() -> Result<(), Failure> {
    let (setup, mut script) = Script::open();
    let calibration = machine::start_timer();
    // SAFETY: this is the only call.
    let spare = unsafe { machine::spare_memory() };
    let granted = setup.memory.unwrap_or(spare.len());
    let mut player = Player::new(engines::create(&setup, &mut spare[..granted])?);
    while let Some(command) = script.next_command() {
        player.play(&command)?;
    }

    let mut output = io::stdout().expect("semihosting is on");
    let mut send = |bytes: &[u8]| output.write_all(bytes).expect("the runner is listening");
    let mut poses = heapless::Vec::<Pose, MAX_BODIES>::new();
    let stack = machine::PaintedStack::new();
    while let Some(command) = script.next_command() {
        let (instructions, outcome) = machine::count(|| player.play(&command));
        outcome?;
        send(bytemuck::bytes_of(&Count {
            instructions,
            activity: player.engine.activity(),
        }));
        if let Command::Tick(_) = command {
            poses.clear();
            poses.extend(player.poses());
            send(bytemuck::cast_slice(&poses));
        }
    }
    let (stack, memory) = (stack.deepest_use(), player.engine.peak_memory() as u32);
    send(bytemuck::bytes_of(&Summary {
        calibration,
        stack,
        memory,
    }));
    Ok(())
}

#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("hard fault at {:#x}", frame.pc())
}
