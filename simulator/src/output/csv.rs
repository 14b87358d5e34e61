//! The scene's measurements as one stream of comma-separated values.

use std::io::{self, Write};

use tumblebox_app::{App, SceneInfo};

use super::{Destination, Format};
use crate::message;

pub struct Csv {
    out: Destination,
    header: String,
    /// The scene and its tick at the last row. While they stay the same, time stands still.
    last_row: Option<(&'static SceneInfo, u64)>,
    has_warned: bool,
}

impl Csv {
    pub fn new(out: Destination) -> Self {
        Self {
            out,
            header: String::new(),
            last_row: None,
            has_warned: false,
        }
    }

    fn begin_table(&mut self, header: String) -> io::Result<()> {
        if !self.header.is_empty() {
            writeln!(self.out)?;
            if !std::mem::replace(&mut self.has_warned, true) {
                message::warn(
                    "--csv: the columns have changed, so a second header follows, which pandas \
                     and spreadsheets misread; --data FOLDER writes one clean table for each run",
                );
            }
        }
        self.header = header;
        self.out.write_all(self.header.as_bytes())
    }
}

impl Format for Csv {
    fn observe(&mut self, app: &App) -> io::Result<()> {
        let now = Some((app.settings().scene(), app.ticks()));
        if std::mem::replace(&mut self.last_row, now) == now {
            return Ok(());
        }
        let (mut header, mut row) = (String::new(), String::new());
        (app.write_csv_header(&mut header)
            .and(app.write_csv_row(&mut row)))
        .map_err(io::Error::other)?;
        if header != self.header {
            self.begin_table(header)?;
        }
        self.out.write_all(row.as_bytes())
    }

    fn finish(self: Box<Self>, _: &App) -> io::Result<()> {
        self.out.commit()
    }
}
