//! Prints the size of the smallest arena that runs a scene with every contact cached, and then
//! how much of it the scene's bodies, shapes and joints take. Both are in bytes.

use std::process::ExitCode;

use bench_common::command::Command;
use bench_common::player::Player;
use bench_common::record::Failure;
use bench_common::tumblebox::Tumblebox;
use bench_runner::scene::Scene;
use bench_runner::script::Script;
use bench_runner::{Result, exit_code};

/// Sizes are tried in steps of this many words.
const STEP_WORDS: usize = 4;
const MAX_WORDS: usize = 1 << 19;

fn main() -> ExitCode {
    exit_code(search())
}

fn search() -> Result<()> {
    let [_, scene, seed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a scene and a seed".into());
    };
    let script = Scene::named(scene)?.script(seed.parse()?);
    let mut memory = vec![0_u32; MAX_WORDS];
    let sizes: Vec<_> = (0..MAX_WORDS).step_by(STEP_WORDS).collect();
    let first = sizes.partition_point(|&words| {
        run(&script, bytemuck::cast_slice_mut(&mut memory[..words])).is_err()
    });
    let words = sizes.get(first).ok_or(Failure::DoesNotFit.reason())?;
    let arena = bytemuck::cast_slice_mut(&mut memory[..*words]);
    let used = used_once_built(&script, arena).map_err(Failure::reason)?;
    println!("{} {used}", arena.len());
    Ok(())
}

fn run(script: &Script, arena: &mut [u8]) -> std::result::Result<(), Failure> {
    let mut player = Player::new(Tumblebox::new(&script.setup, arena)?);
    for command in script.commands() {
        player.play(command)?;
        if !player.engine.always_cached() {
            return Err(Failure::DoesNotFit);
        }
    }
    Ok(())
}

fn used_once_built(script: &Script, arena: &mut [u8]) -> std::result::Result<usize, Failure> {
    let mut player = Player::new(Tumblebox::new(&script.setup, arena)?);
    for command in script.commands() {
        if let Command::AddBody(..) | Command::AddShape(..) | Command::AddHinge(_) = command {
            player.play(command)?;
        }
    }
    Ok(player.engine.used_memory())
}
