//! `tumblebox-uf2 ELF [UF2]` writes the UF2 file, beside the ELF unless told where, and prints its path.

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (elf, uf2) = match paths.as_slice() {
        [elf] => (elf, &elf.with_extension("uf2")),
        [elf, uf2] => (elf, uf2),
        _ => {
            eprintln!("usage: tumblebox-uf2 ELF [UF2]");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = tumblebox_uf2::convert(elf, uf2) {
        eprintln!("tumblebox-uf2: {error}");
        return ExitCode::FAILURE;
    }
    eprintln!("Hold BOOTSEL while you plug in the board, then copy this file to its RP2350 drive:");
    println!("{}", uf2.display());
    ExitCode::SUCCESS
}
