//! A folder with a table for each run.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tumblebox_app::App;
use tumblebox_notebook::Tables;

use super::{Destination, Format};

pub struct Data {
    tables: Tables,
    folder: Folder,
}

impl Data {
    /// Makes the folder if need be. Runs are numbered on from any that are there, so none is lost.
    pub fn new(path: &Path, tables: Tables) -> io::Result<Self> {
        if path.is_file() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(path)?;
        // Finds out now whether files can be made there.
        tempfile::tempfile_in(path)?;
        let mut last = 0;
        for entry in fs::read_dir(path)? {
            last = last.max(run_number(&entry?.file_name().to_string_lossy()).unwrap_or(0));
        }
        Ok(Self {
            tables: tables.numbered_from(last + 1),
            folder: Folder {
                path: path.to_owned(),
                open: Vec::new(),
            },
        })
    }
}

impl Format for Data {
    fn observe(&mut self, app: &App) -> io::Result<()> {
        (self.folder).write(|mut append| self.tables.observe(app, &mut append))
    }

    fn finish(self: Box<Self>, _: &App) -> io::Result<()> {
        let Self { tables, mut folder } = *self;
        folder.write(|mut append| tables.finish(&mut append))?;
        folder.commit()
    }
}

fn run_number(file_name: &str) -> Option<u64> {
    let (number, _) = file_name.strip_suffix(".csv")?.split_once('-')?;
    number.parse::<u32>().ok().map(u64::from)
}

struct Folder {
    path: PathBuf,
    /// The files of the current run, by name.
    open: Vec<(String, Destination)>,
}

impl Folder {
    /// Lets `writer` append to files by name, and returns the first error.
    fn write(&mut self, writer: impl FnOnce(&mut dyn FnMut(&str, &str))) -> io::Result<()> {
        let mut outcome = Ok(());
        writer(&mut |name, text| {
            if outcome.is_ok() {
                outcome = self.append(name, text);
            }
        });
        outcome
    }

    fn append(&mut self, name: &str, text: &str) -> io::Result<()> {
        if let Some((_, file)) = self.open.iter_mut().find(|(open, _)| open == name) {
            return file.write_all(text.as_bytes());
        }
        if (self.open.iter()).any(|(open, _)| run_number(open) != run_number(name)) {
            self.commit()?;
        }
        let mut file = Destination::open(&self.path.join(name))?;
        file.write_all(text.as_bytes())?;
        self.open.push((name.to_owned(), file));
        Ok(())
    }

    fn commit(&mut self) -> io::Result<()> {
        self.open.drain(..).try_for_each(|(_, file)| file.commit())
    }
}
