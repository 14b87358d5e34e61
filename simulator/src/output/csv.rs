//! The scene's measurements as comma-separated values.

use std::io::{self, Write};

use tumblebox_app::{App, Input};

use super::{Destination, Format};

pub struct Csv {
    out: Destination,
    columns: Vec<&'static str>,
    /// The scene and its tick at the last row. While they stay the same, time stands still.
    last_row: Option<(&'static str, u64)>,
}

impl Csv {
    pub fn new(out: Destination) -> Self {
        Self {
            out,
            columns: Vec::new(),
            last_row: None,
        }
    }

    fn write_row_if_new(&mut self, app: &App) -> io::Result<()> {
        let now = Some((app.settings().scene().name(), app.ticks()));
        if std::mem::replace(&mut self.last_row, now) == now {
            return Ok(());
        }
        let (mut columns, mut values) = (Vec::new(), Vec::new());
        app.report(|name, value| {
            columns.push(name);
            // The shortest digits that read back to the same f32. Adding zero turns -0 into 0.
            values.push((value + 0.0).to_string());
        });
        if columns != self.columns {
            // Another scene was picked: a new table begins, after an empty line.
            let gap = if self.columns.is_empty() { "" } else { "\n" };
            writeln!(self.out, "{gap}{}", columns.join(","))?;
            self.columns = columns;
        }
        writeln!(self.out, "{}", values.join(","))
    }
}

impl Format for Csv {
    fn start(&mut self, app: &App) -> io::Result<()> {
        self.write_row_if_new(app)
    }

    fn tick(&mut self, app: &App, _: Input) -> io::Result<()> {
        self.write_row_if_new(app)
    }

    fn finish(self: Box<Self>, _: &App) -> io::Result<Destination> {
        Ok(self.out)
    }
}
