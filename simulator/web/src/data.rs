//! The folder that `--data` would write, kept in memory for as long as the page is open.

use alloc::string::String;
use alloc::vec::Vec;

use tumblebox_app::App;
use tumblebox_notebook::{Setup, Tables};

/// The most text that is kept: over an hour of `boxes`.
pub const MAX_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    pub text: String,
}

impl Sheet {
    /// What the names of all its run's files start with.
    fn stem(&self) -> &str {
        stem_of(&self.name)
    }
}

fn stem_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The files of each run, oldest first. When it is full, the oldest runs make way.
#[derive(Default)]
pub struct Folder {
    sheets: Vec<Sheet>,
    bytes: usize,
    runs: u64,
    /// Whether the latest run fills it alone, and so takes no more rows.
    is_full: bool,
    /// Whether anything has been left out since the page was opened.
    pub has_overflowed: bool,
}

impl Folder {
    /// Tables whose runs are numbered on from those that are here.
    pub fn tables_for(&self, setup: &Setup) -> Tables {
        Tables::new(setup).numbered_from(self.runs + 1)
    }

    pub fn append(&mut self, name: &str, text: &str) {
        if self.sheets.last().map(Sheet::stem) != Some(stem_of(name)) {
            self.runs += 1;
            self.is_full = false;
        }
        self.make_room(text.len(), stem_of(name));
        if self.is_full {
            return;
        }
        self.bytes += text.len();
        match self.sheets.iter_mut().rfind(|sheet| sheet.name == name) {
            Some(sheet) => sheet.text += text,
            None => self.sheets.push(Sheet {
                name: name.into(),
                text: text.into(),
            }),
        }
    }

    /// The files of the run that `app` is in, with its table of measurements first.
    pub fn current(&self, setup: &Setup, app: &App) -> Vec<Sheet> {
        if app.ticks() > 0 {
            let mut runs = self.sheets.chunk_by(|one, next| one.stem() == next.stem());
            return runs.next_back().unwrap_or_default().to_vec();
        }
        // A run has no files until it leaves time 0.
        let (mut opening, mut tables) = (Self::default(), self.tables_for(setup));
        let mut append = |name: &str, text: &str| opening.append(name, text);
        tables.observe(app, &mut append);
        tables.finish(&mut append);
        opening.sheets
    }

    pub fn all(&self) -> &[Sheet] {
        &self.sheets
    }

    fn make_room(&mut self, wanted: usize, current_stem: &str) {
        while self.bytes + wanted > MAX_BYTES && !self.is_full {
            self.has_overflowed = true;
            let oldest = String::from(self.sheets.first().map_or(current_stem, Sheet::stem));
            self.is_full = oldest == current_stem;
            if !self.is_full {
                self.sheets.retain(|sheet| sheet.stem() != oldest);
                self.bytes = self.sheets.iter().map(|sheet| sheet.text.len()).sum();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_runs_make_way_whole_and_a_run_that_fills_it_has_no_gap() {
        let (mut folder, half) = (Folder::default(), "x".repeat(MAX_BYTES / 2));
        folder.append("001-a.csv", &half);
        folder.append("001-a.units.csv", "units");
        assert!(!folder.has_overflowed);
        folder.append("002-a.csv", &half);
        assert!(folder.has_overflowed);
        for rows in ["row", &half, "a row after the gap"] {
            folder.append("002-a.csv", rows);
        }
        let [sheet] = folder.all() else {
            panic!("expected one file")
        };
        assert_eq!((sheet.stem(), sheet.text.len()), ("002-a", half.len() + 3));
    }
}
