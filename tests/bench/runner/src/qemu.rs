//! Runs a guest program, and reads its record.

use std::process::{Command, Stdio};

use bench_common::record::{
    CALIBRATION_INSTRUCTIONS, Failure, Pose, Summary, TIMER_RESOLUTION, Tick,
};
use bench_common::scene::{Scene, TICKS};

use crate::program::Program;
use crate::{Result, overlap};

/// One engine's run of one scene.
pub struct Run {
    pub ticks: Vec<Tick>,
    /// The deepest overlap after each tick, in metres.
    pub overlaps: Vec<f64>,
    pub summary: Summary,
}

pub(crate) fn command(program: &Program, scene: &Scene) -> Command {
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args("-M mps2-an505 -display none -serial none -monitor none -nic none".split(' '));
    qemu.arg("-semihosting-config")
        .arg(format!("enable=on,arg={}", scene.name));
    qemu.arg("-kernel").arg(&program.elf).stdin(Stdio::null());
    qemu
}

pub fn run(program: &Program, scene: &Scene) -> Result<Run> {
    // Makes the machine's clock advance by exactly one nanosecond per instruction.
    let output = command(program, scene)
        .args(["-icount", "shift=0"])
        .output()?;
    if let Some(failure) = output.status.code().and_then(Failure::from_exit_code) {
        return Err(failure.reason().into());
    }
    let layout = scene.layout();
    let tick_bytes = size_of::<Tick>() + layout.pieces.len() * size_of::<Pose>();
    if !output.status.success() || output.stdout.len() != TICKS * tick_bytes + size_of::<Summary>()
    {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!("crashed: {}", message.trim().replace('\n', " ")).into());
    }

    let (records, summary) = output.stdout.split_at(TICKS * tick_bytes);
    let summary: Summary = bytemuck::pod_read_unaligned(summary);
    if summary.calibration.abs_diff(CALIBRATION_INSTRUCTIONS) > TIMER_RESOLUTION {
        let counted = summary.calibration;
        return Err(format!(
            "the timer counted {CALIBRATION_INSTRUCTIONS} instructions as {counted}"
        )
        .into());
    }

    let mut run = Run {
        ticks: Vec::new(),
        overlaps: Vec::new(),
        summary,
    };
    for record in records.chunks(tick_bytes) {
        let (tick, poses) = record.split_at(size_of::<Tick>());
        let poses: Vec<Pose> = poses
            .chunks(size_of::<Pose>())
            .map(bytemuck::pod_read_unaligned)
            .collect();
        if poses.iter().any(is_lost) {
            return Err("lost a body".into());
        }
        run.ticks.push(bytemuck::pod_read_unaligned(tick));
        run.overlaps.push(overlap::deepest(&layout, &poses));
    }
    Ok(run)
}

/// Whether a body has become NaN or fallen through the floor, where no overlap would show it.
fn is_lost(pose: &Pose) -> bool {
    !(pose.x + pose.y + pose.cos + pose.sin).is_finite() || pose.y < -0.5
}
