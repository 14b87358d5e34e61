//! `tumblebox-uf2 ELF UF2`

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [elf, uf2] = paths.as_slice() else {
        eprintln!("usage: tumblebox-uf2 ELF UF2");
        return ExitCode::from(2);
    };
    if let Err(error) = tumblebox_uf2::convert(elf, uf2) {
        eprintln!("tumblebox-uf2: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
