//! The running scene's measurements on the UART, a row for each tick that there is room for.
//!
//! A row needs two kinds of room: time before the next tick is due, and bytes on the wire. One that
//! lacks either is left out whole, and a line that begins with `#` says how many were.

use core::fmt::{self, Write};

use tumblebox_app::{App, TICKS_PER_SECOND};

use crate::Handheld;
use crate::chip::uart::{self, Draft};

/// What a row is taken to cost beyond a tick, until one has been timed, in microseconds.
const FORMATTING_MICROS: u64 = 2000;

pub struct CsvStream {
    /// What the app had when it was last followed.
    runs: u64,
    ticks: u64,
    owes_header: bool,
    owes_row: bool,
    /// Rows that have been left out and not yet counted on the wire: of this table, and of those
    /// before it.
    skipped: u32,
    skipped_earlier: u32,
    /// How long the last line of this table took to make.
    line_micros: Option<u64>,
}

impl CsvStream {
    pub fn new(app: &App) -> Self {
        Self {
            runs: app.runs(),
            ticks: app.ticks(),
            owes_header: true,
            owes_row: true,
            skipped: 0,
            skipped_earlier: 0,
            line_micros: None,
        }
    }

    /// Call it after every tick.
    pub fn follow(&mut self, app: &App) {
        let is_new_table = app.runs() != self.runs;
        if is_new_table || app.ticks() != self.ticks {
            self.skipped += u32::from(self.owes_row);
            (self.ticks, self.owes_row) = (app.ticks(), true);
        }
        if is_new_table {
            self.skipped_earlier += core::mem::take(&mut self.skipped);
            (self.runs, self.owes_header, self.line_micros) = (app.runs(), true, None);
        }
    }

    /// Sends what is owed, if that can be done by the time `deadline`. Measuring a scene takes no
    /// longer than a tick of it, which has just taken `tick_micros`.
    pub fn send(&mut self, app: &App, clock: &Handheld, deadline: u64, tick_micros: u64) {
        while self.owes_row {
            let start = clock.micros();
            let expected = self.line_micros.unwrap_or(tick_micros + FORMATTING_MICROS);
            if start + expected + expected / 2 > deadline {
                break;
            }
            let sent = self.send_line(app);
            self.line_micros = Some(clock.micros() - start);
            if !sent {
                break;
            }
        }
        // A scene that leaves no room at all still has its rows counted, once a second.
        if self.skipped + self.skipped_earlier >= TICKS_PER_SECOND {
            self.skipped += core::mem::take(&mut self.skipped_earlier);
            offer_after_count(&mut self.skipped, |_| Ok(()));
        }
    }

    fn send_line(&mut self, app: &App) -> bool {
        if self.owes_header {
            self.owes_header = !offer_after_count(&mut self.skipped_earlier, |text| {
                writeln!(text)?;
                app.write_csv_header(text)
            });
            !self.owes_header
        } else {
            self.owes_row = !offer_after_count(&mut self.skipped, |text| app.write_csv_row(text));
            !self.owes_row
        }
    }
}

/// Offers the UART some text, after the count of the rows that are missing before it.
fn offer_after_count(skipped: &mut u32, write: impl FnOnce(&mut Draft) -> fmt::Result) -> bool {
    let taken = uart::offer(|text| {
        if *skipped > 0 {
            writeln!(text, "# rows skipped: {skipped}")?;
        }
        write(text)
    });
    if taken {
        *skipped = 0;
    }
    taken
}
