//! Where an output goes, and how an existing file is kept safe until the new one is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// An open output. Dropped without [`commit`](Self::commit), it leaves files as they were.
pub enum Destination {
    /// Written to `draft`, beside `target`, and renamed over it at the end.
    File {
        file: BufWriter<File>,
        draft: TempPath,
        target: PathBuf,
    },
    /// A device or a named pipe, which has nothing to lose and must not be replaced.
    Device(BufWriter<File>),
    /// Passed on line by line, so that a plotter downstream keeps up with the window.
    Stdout(Stdout),
}

impl Destination {
    /// Opens `path`, where `-` is standard output. Fails now if writing there is not allowed.
    pub fn open(path: &Path) -> io::Result<Self> {
        if is_stdout(path) {
            return Ok(Self::Stdout(io::stdout()));
        }
        let permissions = match File::options().append(true).open(path) {
            Ok(file) if file.metadata()?.is_file() => Some(file.metadata()?.permissions()),
            Ok(device) => return Ok(Self::Device(BufWriter::new(device))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = resolve(path)?;
        let (file, draft) = tempfile::Builder::new()
            .prefix(".tumblebox-")
            // Made by hand to get a file's usual permissions; a temporary one is private.
            .make_in(target.parent().unwrap_or(&target), |path| {
                File::create_new(path)
            })?
            .into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        let file = BufWriter::new(file);
        Ok(Self::File {
            file,
            draft,
            target,
        })
    }

    /// What no other output may share: the file's absolute path, or `-`.
    pub fn claim(&self) -> Option<&Path> {
        match self {
            Self::File { target, .. } => Some(target),
            Self::Device(_) => None,
            Self::Stdout(_) => Some(Path::new("-")),
        }
    }

    /// Puts the finished output in place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::File {
            file,
            draft,
            target,
        } = self
        {
            file.into_inner()?.sync_all()?;
            draft.persist(target)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::File { file, .. } | Self::Device(file) => file,
            Self::Stdout(stdout) => stdout,
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Whether `path` stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    // Left to the system, /dev/stdout would lead to a file that the shell has open, and replace it.
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

/// The absolute path of the file that `path` names, through any links. The file need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if let Ok(existing) = fs::canonicalize(path) {
        return Ok(existing);
    }
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let absolute = std::path::absolute(path)?;
    match (absolute.parent(), absolute.file_name()) {
        (Some(folder), Some(name)) if !names_folder => Ok(fs::canonicalize(folder)?.join(name)),
        _ => Err(io::ErrorKind::IsADirectory.into()),
    }
}
