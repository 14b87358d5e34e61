//! Reads the script that the runner has written on the host.

use core::ffi::CStr;

use bench_common::command::{Command, FRAME_BYTES, Setup};
use semihosting::experimental::env;
use semihosting::fs::File;
use semihosting::io::Read;
use serde::de::DeserializeOwned;

/// Room for the file's name, with the zero that ends it.
const NAME_BYTES: usize = 64;

pub struct Script(File);

impl Script {
    /// Opens the file that the command line names.
    pub fn open() -> (Setup, Self) {
        let mut script = Self(named_file().expect("the runner names a script"));
        (script.read(), script)
    }

    /// Gives `None` once where counting starts, and once at the end.
    pub fn next_command(&mut self) -> Option<Command> {
        self.read()
    }

    fn read<T: DeserializeOwned>(&mut self) -> T {
        let mut frame = [0; FRAME_BYTES];
        self.0.read_exact(&mut frame).expect("the script is whole");
        postcard::from_bytes(&frame).expect("the runner encoded it")
    }
}

fn named_file() -> Option<File> {
    let arguments = env::args::<NAME_BYTES>().ok()?;
    let name = (&arguments).next()?.ok()?.as_bytes();
    let mut padded = [0; NAME_BYTES];
    padded[..name.len()].copy_from_slice(name);
    File::open(CStr::from_bytes_until_nul(&padded).ok()?).ok()
}
