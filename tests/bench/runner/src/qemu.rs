//! Runs a guest program, and reads its record.

use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use bench_common::record::{
    CALIBRATION_INSTRUCTIONS, Count, Failure, Pose, Summary, TIMER_RESOLUTION,
};
use bytemuck::Pod;

use crate::Result;
use crate::program::{self, Program};
use crate::script::Script;

/// One engine's run of one script.
pub struct Run {
    /// One for each counted command.
    pub counts: Vec<Count>,
    /// Where the bodies are after each counted tick.
    pub poses: Vec<Vec<Pose>>,
    pub summary: Summary,
}

impl Run {
    /// Instructions in all counted commands.
    pub fn total(&self) -> u64 {
        self.instructions().map(u64::from).sum()
    }

    /// Instructions in a counted command, on average.
    pub fn mean(&self) -> u32 {
        (self.total() / self.counts.len() as u64) as u32
    }

    /// Instructions in the dearest command.
    pub fn worst(&self) -> u32 {
        self.instructions().max().unwrap_or(0)
    }

    fn instructions(&self) -> impl Iterator<Item = u32> {
        self.counts.iter().map(|count| count.instructions)
    }
}

/// QEMU, ready to start. The script's file lasts as long as this does.
pub(crate) struct Machine {
    pub command: Command,
    script_file: PathBuf,
}

impl Machine {
    pub fn new(program: &Program, script: &Script) -> Result<Self> {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        // The guest gets a bare name, as a path might hold spaces or commas.
        let (folder, name) = (
            program::target_folder(),
            format!("{}-{serial}.script", process::id()),
        );
        let script_file = folder.join(&name);
        fs::write(&script_file, script.encode()?)?;

        let mut command = Command::new("qemu-system-arm");
        command
            .args("-M mps2-an505 -display none -serial none -monitor none -nic none".split(' '))
            .args(["-semihosting-config", &format!("enable=on,arg={name}")])
            .arg("-kernel")
            .arg(&program.elf)
            .current_dir(folder)
            .stdin(Stdio::null());
        Ok(Self {
            command,
            script_file,
        })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // A file left behind in the build folder does no harm.
        let _ = fs::remove_file(&self.script_file);
    }
}

pub fn run(program: &Program, script: &Script) -> Result<Run> {
    let mut machine = Machine::new(program, script)?;
    // Makes the machine's clock advance by exactly one nanosecond per instruction.
    let output = machine.command.args(["-icount", "shift=0"]).output()?;
    if let Some(failure) = output.status.code().and_then(Failure::from_exit_code) {
        return Err(failure.reason().into());
    }
    let (true, Ok(run)) = (output.status.success(), read_run(&output.stdout, script)) else {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!("crashed: {}", message.trim().replace('\n', " ")).into());
    };
    let counted = run.summary.calibration;
    if counted.abs_diff(CALIBRATION_INSTRUCTIONS) > TIMER_RESOLUTION {
        return Err(format!(
            "the timer counted {CALIBRATION_INSTRUCTIONS} instructions as {counted}"
        )
        .into());
    }
    Ok(run)
}

fn read_run(mut record: &[u8], script: &Script) -> io::Result<Run> {
    let (mut counts, mut poses) = (Vec::new(), Vec::new());
    for command in script.counted() {
        counts.push(read(&mut record)?);
        if let bench_common::command::Command::Tick(_) = command {
            let bodies = script.bodies().map(|_| read(&mut record));
            poses.push(bodies.collect::<io::Result<_>>()?);
        }
    }
    let summary = read(&mut record)?;
    Ok(Run {
        counts,
        poses,
        summary,
    })
}

fn read<T: Pod>(record: &mut impl io::Read) -> io::Result<T> {
    let mut value = T::zeroed();
    record.read_exact(bytemuck::bytes_of_mut(&mut value))?;
    Ok(value)
}
