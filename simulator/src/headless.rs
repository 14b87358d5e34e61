//! Plays a session with no window, as fast as it will go.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use tumblebox_app::{Input, TICKS_PER_SECOND};

use crate::session::Session;

const PROGRESS_STEPS: u64 = 1000;

/// Plays to the end, or until every output has closed or failed.
pub fn play(session: &mut Session) -> Result<()> {
    let interrupted = catch_interrupts()?;
    let stdout_is_taken = session.outputs().use_stdout();
    let bar = if stdout_is_taken && io::stdout().is_terminal() {
        ProgressBar::hidden()
    } else {
        progress_bar()?
    };

    while !session.is_over() {
        ensure!(
            !interrupted.load(Ordering::Relaxed),
            "interrupted; no file was changed"
        );
        if session.outputs().have_all_stopped() {
            return Ok(());
        }
        session.tick(Input::default());
        bar.set_position((session.progress() * PROGRESS_STEPS as f64) as u64);
    }

    bar.finish_and_clear();
    if !stdout_is_taken {
        print_summary(session);
    }
    Ok(())
}

/// Turns Ctrl-C into a flag, so that half-written files are cleared away. A second one ends the
/// process outright, in case it is stuck writing to a pipe.
fn catch_interrupts() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&interrupted))?;
        flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

/// A bar on standard error, drawn only if that is a terminal.
fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("[{bar:40}] {percent:>3}%, {eta} left")?;
    Ok(ProgressBar::new(PROGRESS_STEPS)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear))
}

fn print_summary(session: &Session) {
    let scene = session.app().settings().scene().name();
    let seconds = session.simulated_ticks() as f64 / f64::from(TICKS_PER_SECOND);
    let hash = session.app().state_hash();
    // A reader that has gone away loses nothing it wanted.
    let _ = writeln!(
        io::stdout(),
        "{scene}: {seconds:.2} s simulated, state hash {hash:016x}"
    );
}
